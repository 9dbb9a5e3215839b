/** The capability test, and its transcript. */
package dev.joulebox.shell.capability;
