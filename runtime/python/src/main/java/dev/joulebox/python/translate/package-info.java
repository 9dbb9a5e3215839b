/**
 * Turns Python into Go. This is the only package that sees the parser, and it needs nothing else but the JDK, since it
 * runs confined.
 */
package dev.joulebox.python.translate;
