/** Internal: what container runtimes make of a container's settings, in whichever format those were written. */
package dev.joulebox.policy.format.container;
