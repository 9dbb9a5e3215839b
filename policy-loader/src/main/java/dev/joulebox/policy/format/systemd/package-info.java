/** Internal: systemd's service units, read as each release of systemd would read them. */
package dev.joulebox.policy.format.systemd;
