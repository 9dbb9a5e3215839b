/** Several playd as one: finding a session's replica, speaking to it, placing new sessions, and draining. */
package dev.joulebox.playd.replica;
