/** The {@code policy} commands, and the options that describe a policy's subject. */
package dev.joulebox.analyzer.cli.policy;
