package dev.joulebox.analyzer.site;

import java.util.List;

/**
 * A capability test that passed under today's policy, or an earlier release's. The release of the kernel that it ran on is left out: the page
 * vouches for one kernel, and this may be another.
 *
 * @param machine that of the ELF file that the guest wrote, as are {@code size} and {@code mode}
 * @param controls each tried alone
 */
public record CapabilityResult(
        String date,
        String arch,
        int landlockAbi,
        String shellRevision,
        String guestRevision,
        boolean ofEarlierRelease,
        String machine,
        long size,
        String mode,
        List<Step> steps,
        List<Control> controls) {
    public static final String CLAIM = "a file that a guest writes cannot be run";

    public record Step(String command, String output, int exitStatus) {}

    public record Control(String name, String setting, Step attempt, boolean held) {}
}
