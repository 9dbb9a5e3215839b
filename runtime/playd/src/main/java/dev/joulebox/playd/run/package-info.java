/** A session's {@code Activity} admits its runs, and an {@code Execution} takes each to the {@code RunLog}. */
package dev.joulebox.playd.run;
