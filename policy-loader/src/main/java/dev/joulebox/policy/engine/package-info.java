/** Answers questions about a policy: exactly for seccomp, and never with a wrong "excluded". */
package dev.joulebox.policy.engine;
