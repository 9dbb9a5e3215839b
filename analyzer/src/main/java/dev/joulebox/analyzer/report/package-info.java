/**
 * Renders an assessment in each format.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.report;
