/** Describes and compares policies, for people and as JSON. Internal. */
package dev.joulebox.analyzer.policy;
