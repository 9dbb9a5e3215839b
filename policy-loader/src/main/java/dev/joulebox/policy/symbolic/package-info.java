/** Internal: evaluates a stack of filters for all inputs at once, as binary decision diagrams. */
package dev.joulebox.policy.symbolic;
