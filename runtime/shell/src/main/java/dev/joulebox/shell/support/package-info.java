/** What the shell shares with its callers: threads, lines of JSON, and the helper process. */
package dev.joulebox.shell.support;
