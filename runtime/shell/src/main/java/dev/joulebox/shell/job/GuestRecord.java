package dev.joulebox.shell.job;

import java.util.Optional;

/**
 * One program that the dispatcher built or launched for a shell.
 *
 * @param policyRevision empty if nothing was launched
 */
public record GuestRecord(
        String command, Ending ending, int exitStatus, Optional<String> message, Optional<String> policyRevision) {}
