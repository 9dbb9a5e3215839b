/** The options, streams and errors that the commands share. */
package dev.joulebox.assess.options;
