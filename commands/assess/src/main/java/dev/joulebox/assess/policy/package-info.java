/**
 * The {@code policy} commands, and the options that describe a policy's subject.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess.policy;
