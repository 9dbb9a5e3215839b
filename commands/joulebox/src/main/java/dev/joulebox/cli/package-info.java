/** The joulebox command. */
package dev.joulebox.cli;
