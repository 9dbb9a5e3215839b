/** Finds or installs Go, and builds the trusted Go programs that ship as source. */
package dev.joulebox.golang;
