/** The playd command, and the sizes and times that the joulebox command reads in the same way. */
package dev.joulebox.playd.cli;
