/** Builds guests from Python. Start at {@link dev.joulebox.python.PythonCompiler}. */
package dev.joulebox.python;
