/** What the shell shares with its callers: lines of JSON, excerpts for logs, and the helper process. */
package dev.joulebox.shell.support;
