/** Internal: the policy of a running process. */
package dev.joulebox.policy.format.live;
