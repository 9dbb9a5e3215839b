/** Internal: playd's HTTP server. Its routes are the contract, not these classes. */
package dev.joulebox.playd.http;
