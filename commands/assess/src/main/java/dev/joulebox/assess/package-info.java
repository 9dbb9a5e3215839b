/**
 * The {@code joulebox-assess} command.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess;
