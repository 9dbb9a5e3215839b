/** Internal: reads a file within its limits, as JSON, YAML or TOML whose values know their place. */
package dev.joulebox.policy.document;
