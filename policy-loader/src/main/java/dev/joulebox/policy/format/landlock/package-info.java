/** Internal: landlockconfig files. */
package dev.joulebox.policy.format.landlock;
