/**
 * The {@code triage} and {@code review} commands.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess.review;
