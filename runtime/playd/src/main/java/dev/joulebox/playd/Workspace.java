package dev.joulebox.playd;

import java.nio.file.Path;

/**
 * Where a job works. No part of these paths is under a sandbox's control.
 *
 * @param scratch for the supervisor's own files
 */
record Workspace(Path home, Path tmp, Path scratch, SessionLimits limits) {}
