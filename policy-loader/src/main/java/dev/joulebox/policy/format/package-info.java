/** Internal: what the reader of a policy format is given, and what it gives. Each format has a package below. */
package dev.joulebox.policy.format;
