/**
 * The confined shell. {@link dev.joulebox.shell.Shell} runs bash as a {@code job}, in the {@code ShellRoot} and under its
 * {@code policy}, and has {@code dispatch} build and launch the programs that it asks for.
 */
package dev.joulebox.shell;
