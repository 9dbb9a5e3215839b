/**
 * Reads a scanner's list of vulnerabilities, and narrows an assessment to it.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.scan;
