/** Internal: a container's {@code config.json}. */
package dev.joulebox.policy.format.oci;
