/** The commands that fill the store. */
package dev.joulebox.analyzer.cli.corpus;
