/** The launcher, which enforces a policy bundle on one process. */
package dev.joulebox.sandbox;
