/**
 * Orders the CVEs that nobody has reviewed.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.triage;
