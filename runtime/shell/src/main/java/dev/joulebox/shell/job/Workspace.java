package dev.joulebox.shell.job;

import dev.joulebox.shell.policy.ShellLimits;
import java.nio.file.Path;

/**
 * Where a job works. No part of these paths is under a sandbox's control.
 *
 * @param scratch for the supervisor's own files
 */
public record Workspace(Path home, Path tmp, Path scratch, ShellLimits limits) {}
