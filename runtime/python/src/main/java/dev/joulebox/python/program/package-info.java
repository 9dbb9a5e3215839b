/** The confined translator: it finds the modules of a program, and gives their Go. It needs nothing but the JDK. */
package dev.joulebox.python.program;
