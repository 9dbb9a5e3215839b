package dev.joulebox.policy;

import java.util.List;
import java.util.Set;

/**
 * A Landlock domain. An access must pass every layer; a layer denies only what it handles, and its grants add up.
 *
 * @param abi the ABI that a launch requires
 */
public record Landlock(int abi, List<Layer> layers) {
    /** The kernel's {@code LANDLOCK_MAX_NUM_LAYERS}. */
    public static final int MAX_LAYERS = 16;

    /** The first release, as major and minor, with each ABI from 1 on. {@link LandlockRight} has the rights. */
    private static final int[][] FIRST_RELEASE = {
        {5, 13}, {5, 19}, {6, 2}, {6, 7}, {6, 10}, {6, 12}, {6, 15}, {7, 0}, {7, 1}, {7, 2}, {7, 3}
    };

    public static final int LATEST_ABI = FIRST_RELEASE.length;

    /** One ruleset. {@code handled} holds its file rights, network rights and scopes together. */
    public record Layer(Set<LandlockRight> handled, List<PathRule> paths, List<PortRule> ports) {
        public Layer {
            handled = Sets.sorted(handled);
            paths = List.copyOf(paths);
            ports = List.copyOf(ports);
        }
    }

    /** Grants access to a file, or to a directory and all beneath it. A relative path may be any. */
    public record PathRule(String path, Set<LandlockRight> access) {
        public PathRule {
            access = Sets.sorted(access);
        }
    }

    public record PortRule(int port, Set<LandlockRight> access) {
        public PortRule {
            access = Sets.sorted(access);
        }
    }

    public Landlock {
        layers = List.copyOf(layers);
    }

    /** The ABI of an upstream kernel release, or 0 before Landlock. A running kernel should be asked instead. */
    public static int abiOfKernel(int major, int minor) {
        int abi = 0;
        for (int[] first : FIRST_RELEASE) {
            if (major > first[0] || (major == first[0] && minor >= first[1])) {
                abi++;
            }
        }
        return abi;
    }
}
