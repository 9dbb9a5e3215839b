/**
 * The confined shell, and the sessions that work in it.
 *
 * <p>{@link dev.joulebox.playd.Shell} runs bash as a {@code Job}, in the {@code ShellRoot} and under the {@code
 * ShellPolicy}. Its {@code Channel} carries each {@code Request} to the {@code Dispatcher}, which has {@code Guests}
 * build and launch the program. {@code joulebox shell} and the capability test need no more than that.
 *
 * <p>{@link dev.joulebox.playd.Supervisor} keeps each {@code Session} in the {@code Store}. A session's {@code Activity}
 * admits its runs and keeps a {@code Watch} on its totals; an {@code Execution} takes a run to its {@code RunLog}.
 */
package dev.joulebox.playd;
