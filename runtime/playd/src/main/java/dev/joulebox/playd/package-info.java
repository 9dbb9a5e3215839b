/** playd keeps sessions that work in the shell. Here is what all of them share. */
package dev.joulebox.playd;
