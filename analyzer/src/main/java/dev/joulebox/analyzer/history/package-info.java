/**
 * Keeps past assessments in the store, and compares them.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.history;
