/**
 * Passes or fails an assessment, by rules, a baseline and waivers.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.gate;
