/** Internal: the text of a module, and the refusals that point into it. It runs confined, with the translator. */
package dev.joulebox.python.translate.source;
