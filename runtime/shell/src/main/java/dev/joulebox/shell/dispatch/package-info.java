/**
 * The way out of the shell. Its {@code Channel} carries each {@code ShellRequest} to the {@code Dispatcher}, which has
 * {@code Guests} build and launch the program.
 */
package dev.joulebox.shell.dispatch;
