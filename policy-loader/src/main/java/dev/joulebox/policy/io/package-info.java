/**
 * Reads policies of every format into bundles, and writes bundles.
 *
 * <p>Supported: what docs/api.txt lists. The rest is internal.
 */
package dev.joulebox.policy.io;
