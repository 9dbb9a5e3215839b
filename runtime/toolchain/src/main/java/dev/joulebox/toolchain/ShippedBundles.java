package dev.joulebox.toolchain;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The bundles that need neither Go nor Linux. Each takes the Landlock ABI of the kernel that it is for, or 0 for none;
 * a newer ABI than Joulebox uses counts as the newest that it does.
 */
public final class ShippedBundles {
    /** The programs in {@code fixtures/}. */
    public static final List<String> REFERENCE_PROGRAMS = List.of("hello", "goroutines", "clock", "files");

    private static final Set<Grant> PROBE_GRANTS = Set.of(
            Grant.EXIT,
            Grant.WRITE_STREAMS,
            Grant.OPEN,
            Grant.OPEN_TO_WRITE,
            Grant.WRITE,
            Grant.CLOSE,
            Grant.STAT_PATH);

    private ShippedBundles() {}

    /** What a fresh compile of a reference program gives with the default options, less the binary's hash. */
    public static Bundle reference(String name, Arch arch, int landlockAbi) {
        if (!REFERENCE_PROGRAMS.contains(name)) {
            throw new IllegalArgumentException("no reference program is named " + name);
        }
        String resource = "bundles/" + arch + "/" + name + ".json";
        try {
            Bundle bundle = BundleJson.read(resource, Resources.bytes(resource));
            return bundle.withLandlock(lower(bundle.landlock().orElseThrow(), Confinement.usableAbi(landlockAbi)));
        } catch (PolicyException e) {
            throw new IllegalStateException("a shipped bundle is damaged", e);
        }
    }

    /** What a compile of the capability test's program gives, less the binary's hash. */
    public static Bundle capabilityProbe(Arch arch, int landlockAbi, BuildOptions options) {
        return new GuestPolicy(arch, PROBE_GRANTS).bundle(Confinement.usableAbi(landlockAbi), options);
    }

    /** The bundle of the API check, the compiler and the linker, on a host of this architecture. */
    public static Bundle compiler(Arch arch, int landlockAbi) {
        return CompilerPolicy.bundle(arch, Confinement.usableAbi(landlockAbi));
    }

    /**
     * The launch stage of a guest that is granted everything. It is all that any output of the compiler can reach,
     * even one that never installs its own filter.
     */
    public static Bundle widestLaunchStage(Arch arch, int landlockAbi) {
        Bundle bundle = new GuestPolicy(arch, EnumSet.allOf(Grant.class))
                .bundle(Confinement.usableAbi(landlockAbi), BuildOptions.DEFAULT);
        return bundle.withStages(bundle.stages().subList(0, 1));
    }

    private static Landlock lower(Landlock landlock, int abi) {
        if (abi == 0) {
            return new Landlock(0, List.of());
        }
        Set<LandlockRight> known = LandlockRight.ofAbi(abi);
        List<Landlock.Layer> layers = landlock.layers().stream()
                .map(layer -> new Landlock.Layer(
                        both(layer.handled(), known),
                        layer.paths().stream()
                                .map(rule -> new Landlock.PathRule(rule.path(), both(rule.access(), known)))
                                .toList(),
                        layer.ports()))
                .toList();
        return new Landlock(abi, layers);
    }

    private static Set<LandlockRight> both(Set<LandlockRight> some, Set<LandlockRight> others) {
        return Set.copyOf(some.stream().filter(others::contains).toList());
    }
}
