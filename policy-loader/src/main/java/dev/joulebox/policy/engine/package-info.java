/**
 * Answers questions about a policy: exactly for seccomp, and never with a wrong "excluded".
 *
 * <p>Supported: what docs/api.txt lists. The rest is internal.
 */
package dev.joulebox.policy.engine;
