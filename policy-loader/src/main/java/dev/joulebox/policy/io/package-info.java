/** Reads policies of every format into bundles, and writes bundles. */
package dev.joulebox.policy.io;
