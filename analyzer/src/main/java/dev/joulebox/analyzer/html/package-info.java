/**
 * The team's HTML report, and the templates that it shares with the public site.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.html;
