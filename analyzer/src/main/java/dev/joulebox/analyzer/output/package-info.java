/** Internal: chooses the renderer for a format. */
package dev.joulebox.analyzer.output;
