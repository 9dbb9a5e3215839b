package dev.joulebox.shell.policy;

import static dev.joulebox.policy.LandlockRight.MAKE_FIFO;
import static dev.joulebox.policy.LandlockRight.READ_DIR;
import static dev.joulebox.policy.LandlockRight.READ_FILE;
import static dev.joulebox.policy.LandlockRight.REMOVE_DIR;
import static dev.joulebox.policy.LandlockRight.REMOVE_FILE;
import static dev.joulebox.policy.LandlockRight.WRITE_FILE;
import static dev.joulebox.policy.Mount.Flag.NODEV;
import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.NOSUID;
import static dev.joulebox.policy.Mount.Flag.RO;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.ShippedBundles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The shell's bundles. They name no file of any host, and need neither Go nor Linux. Each takes the Landlock ABI of the
 * kernel that it is for, or 0 for none; a newer ABI than Joulebox uses counts as the newest that it does.
 */
public final class ShellPolicy {
    public static final String ROOT = "shell-root";
    public static final String HOME = "home";
    public static final String TMP = Guest.TMP_CONTENT;
    public static final String CHANNEL = "channel";
    public static final String TOOL = "tool";
    public static final String CHANNEL_PATH = "/run/joulebox";
    public static final String GOFMT_PATH = "/tools/gofmt";
    public static final String PROC = "/.proc";
    public static final List<String> DEVICES = List.of("/dev/null", "/dev/urandom", "/dev/zero");

    private static final Bundle.Broker DISPATCHER = new Bundle.Broker(
            "dispatcher", "Builds Go and Python programs, and launches each as a guest under its own policy.");

    private ShellPolicy() {}

    /** On pipes, at the default limits. */
    public static Bundle bundle(Arch arch, int landlockAbi) {
        return bundle(arch, landlockAbi, ShellLimits.DEFAULT.forTools(), true);
    }

    /** On a terminal. */
    public static Bundle interactive(Arch arch, int landlockAbi) {
        return bundle(arch, landlockAbi, ShellLimits.DEFAULT.forTools().without(Limit.OUTPUT_SIZE), true)
                .withDescriptors(IntStream.rangeClosed(0, 2)
                        .mapToObj(fd -> Descriptor.of(fd, Descriptor.Kind.TERMINAL))
                        .toList());
    }

    /** A shell that may not write can still remove files, which is how a home gets back under a disk limit. */
    public static Bundle bundle(Arch arch, int landlockAbi, Limits limits, boolean writes) {
        Set<LandlockRight> work = new HashSet<>(Set.of(READ_FILE, READ_DIR, REMOVE_FILE, REMOVE_DIR));
        if (writes) {
            work.addAll(Confinement.READ_WRITE);
            work.add(MAKE_FIFO);
        }
        Bundle.Stage stage = new Bundle.Stage(Bundle.Stage.FINAL, List.of(ShellFilter.of(arch)));
        Bundle bundle = Confinement.standard(arch, Confinement.usableAbi(landlockAbi), List.of(stage), limits)
                .withBrokers(List.of(DISPATCHER))
                .withMounts(List.of());
        // A right on "/" would hold in the home too, so execution is granted on /usr, where all programs are.
        bundle = Confinement.mount(bundle, Confinement.bind("/", ROOT, RO), Set.of(READ_DIR));
        bundle = Confinement.grant(bundle, "/usr", Confinement.READ_EXECUTE);
        bundle = Confinement.grant(bundle, "/etc", Confinement.READ);
        bundle = Confinement.mount(bundle, Confinement.bind(HomePaths.HOME, HOME, NOEXEC), work);
        bundle = Confinement.mount(bundle, Confinement.bind(HomePaths.TMP, TMP, NOEXEC), work);
        // The mount is read-only, so the only thing to write to is the dispatcher's FIFO.
        bundle = Confinement.mount(
                bundle, Confinement.bind(CHANNEL_PATH, CHANNEL, NOEXEC, RO), Set.of(READ_FILE, WRITE_FILE));
        for (String device : DEVICES) {
            Set<LandlockRight> access = device.equals("/dev/null") ? Set.of(READ_FILE, WRITE_FILE) : Set.of(READ_FILE);
            bundle = Confinement.mount(bundle, Mount.device(device, device, NOEXEC, NOSUID, RO), access);
        }
        // For /dev/fd and /dev/stdin, which are links into it. Landlock lets none of its files be opened.
        Mount proc = Mount.of(PROC, "proc", NODEV, NOEXEC, NOSUID, RO).withOptions("subset=pid");
        return Confinement.mount(bundle, proc, Set.of());
    }

    /** Go's own gofmt runs under the compiler's filter, and sees the shell's files. */
    public static Bundle gofmt(Arch arch, int landlockAbi, Limits limits) {
        Bundle bundle = Confinement.standard(
                arch, landlockAbi, ShippedBundles.compiler(arch, landlockAbi).stages(), limits);
        bundle = Confinement.mount(
                bundle, Confinement.bind(GOFMT_PATH, TOOL, RO), Set.of(READ_FILE, LandlockRight.EXECUTE));
        bundle = Confinement.mount(bundle, Confinement.bind(HomePaths.HOME, HOME, NOEXEC), Confinement.READ_WRITE);
        return Confinement.mount(bundle, Confinement.bind(HomePaths.TMP, TMP, NOEXEC), Confinement.READ_WRITE);
    }
}
