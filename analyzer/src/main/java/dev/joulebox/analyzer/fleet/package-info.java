/** Internal: which hosts of a fleet are alike, and what their assessments come to. */
@NullMarked
package dev.joulebox.analyzer.fleet;

import org.jspecify.annotations.NullMarked;
