/** Internal: playd's MCP server. Its tools are the contract, not these classes. */
package dev.joulebox.playd.mcp;
