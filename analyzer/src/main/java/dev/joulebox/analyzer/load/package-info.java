/**
 * Reads what a program that embeds the analyzer passes to the classifier.
 *
 * <p>Supported: what docs/api.txt lists. The rest is internal.
 */
package dev.joulebox.analyzer.load;
