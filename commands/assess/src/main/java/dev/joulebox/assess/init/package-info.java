/**
 * What {@code init} finds in a folder, and the files that it writes.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess.init;
