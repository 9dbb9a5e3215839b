/** The benchmarks. Each runs Joulebox as a user would, in turns with a baseline. */
package dev.joulebox.bench;
