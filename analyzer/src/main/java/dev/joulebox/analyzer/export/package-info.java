/**
 * Renders an assessment for other tools: scanners, code scanning and test reports.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.export;
