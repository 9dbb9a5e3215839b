/** A {@code Supervisor} keeps each {@code Session}, and through it the files of its home. */
package dev.joulebox.playd.session;
