/** Internal: Compose files, and what {@code docker inspect} and {@code podman inspect} print. */
package dev.joulebox.policy.format.docker;
