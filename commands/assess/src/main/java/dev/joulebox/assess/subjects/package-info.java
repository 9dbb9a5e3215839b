/**
 * The analyzer's edge to the runtime, where it gets the bundles of Joulebox's own programs.
 *
 * <p>Internal: any release may change it.
 */
package dev.joulebox.assess.subjects;
