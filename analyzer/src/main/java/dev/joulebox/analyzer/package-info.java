/** Classifies CVEs against policies, and renders the result. */
package dev.joulebox.analyzer;
