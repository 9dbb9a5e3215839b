/** Internal: the team's HTML report, and the templates that it shares with the public site. */
package dev.joulebox.analyzer.html;
