/** Internal: finds the changes that close most, by assessing again with each. */
package dev.joulebox.analyzer.advice;
