/**
 * The commands that fill the store.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess.corpus;
