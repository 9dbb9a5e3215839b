/** The policy model, its readers, and the exact seccomp and Landlock engine. */
package dev.joulebox.policy;
