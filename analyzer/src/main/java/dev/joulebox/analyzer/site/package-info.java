/**
 * The public site's content and claims, and the checks that stand before it is written.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.analyzer.site;
