/** Chooses the renderer for a format. Internal. */
package dev.joulebox.analyzer.output;
