/** The analyzer's edge to the runtime, where it gets the bundles of Joulebox's own programs. */
package dev.joulebox.analyzer.subjects;
