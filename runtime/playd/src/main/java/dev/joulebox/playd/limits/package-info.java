/** Holds each session, and all together, to their totals. */
package dev.joulebox.playd.limits;
