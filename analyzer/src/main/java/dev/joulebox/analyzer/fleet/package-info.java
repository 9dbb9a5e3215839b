/** Several hosts: which are alike, and what their assessments come to. */
@NullMarked
package dev.joulebox.analyzer.fleet;

import org.jspecify.annotations.NullMarked;
