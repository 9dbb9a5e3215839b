/** Confirms on the running kernel that a policy's filters refuse the calls that the analyzer says they do. */
package dev.joulebox.sandbox.probe;
