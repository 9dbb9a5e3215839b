/** The supervisor: sessions, the shell and its dispatcher. */
package dev.joulebox.playd;
