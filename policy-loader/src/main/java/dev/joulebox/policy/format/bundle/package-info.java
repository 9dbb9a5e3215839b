/** Internal: Joulebox's own bundles. */
package dev.joulebox.policy.format.bundle;
