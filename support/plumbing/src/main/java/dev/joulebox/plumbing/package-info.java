/** What every module needs and none owns. It knows nothing of kernels, policies or guests. */
package dev.joulebox.plumbing;
