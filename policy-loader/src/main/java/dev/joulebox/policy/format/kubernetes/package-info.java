/** Internal: Kubernetes objects. */
package dev.joulebox.policy.format.kubernetes;
