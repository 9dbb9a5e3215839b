/**
 * Python's library: our modules, CPython's with our edits, and the analysis that chooses what a program links. It
 * parses only the text that ships with Joulebox, and so runs unconfined.
 */
package dev.joulebox.python.library;
