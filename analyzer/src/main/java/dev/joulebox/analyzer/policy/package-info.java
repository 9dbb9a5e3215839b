/** Internal: describes and compares policies, for people and as JSON. */
package dev.joulebox.analyzer.policy;
