/** Compiles Go to a sealed guest, and derives its policy. */
package dev.joulebox.toolchain;
