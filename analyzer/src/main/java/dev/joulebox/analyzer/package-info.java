/**
 * Classifies CVEs against policies, and renders the result.
 *
 * <p>Supported: what docs/api.txt lists. The rest is internal.
 */
package dev.joulebox.analyzer;
