/** Internal: sandboxes that are started ahead of the build that will use them. */
package dev.joulebox.toolchain.spare;
