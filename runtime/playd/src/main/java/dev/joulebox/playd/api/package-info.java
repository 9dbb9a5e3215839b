/** Internal: what playd's HTTP API and MCP tools share, which is their operations and their JSON. */
package dev.joulebox.playd.api;
