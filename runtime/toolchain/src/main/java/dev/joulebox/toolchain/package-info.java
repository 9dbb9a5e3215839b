/** Compiles Go to a guest, and derives its policy. */
package dev.joulebox.toolchain;
