/** What a shell may see and do: its bundles, filter, limits and paths. */
package dev.joulebox.shell.policy;
