/** Internal: raw cBPF. */
package dev.joulebox.policy.format.bpf;
