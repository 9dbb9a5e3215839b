/**
 * The policy model, its readers, and the exact seccomp and Landlock engine.
 *
 * <p>Supported: what docs/api.txt lists. The rest is internal.
 */
package dev.joulebox.policy;
