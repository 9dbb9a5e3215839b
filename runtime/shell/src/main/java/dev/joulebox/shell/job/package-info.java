/** One run of a shell with all the sandboxes that it starts, and how each of them ends. */
package dev.joulebox.shell.job;
