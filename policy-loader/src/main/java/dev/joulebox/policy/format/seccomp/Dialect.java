package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.format.ReadOptions;
import java.util.List;

/** The keys of a seccomp profile that one engine reads. It ignores the others without a word. */
public enum Dialect {
    /** Every key that some engine reads, which is what a profile seems to say. */
    EVERY_KEY("defaultErrnoRet defaultErrno archMap", "name errno includes excludes", "minKernel"),

    DOCKER("defaultErrnoRet archMap", "name includes excludes", "minKernel"),

    /** Its default is always EPERM, so the runtime drops other rules as equal to the default. */
    DOCKER_20_10("archMap", "name includes excludes", "minKernel"),

    /** Podman and CRI-O share one library. */
    CONTAINERS_COMMON("defaultErrnoRet defaultErrno archMap", "name errno includes excludes", ""),

    /** The OCI specification's keys: all that containerd passes on, and that runc and crun read. */
    OCI("defaultErrnoRet", "", ""),

    /** Kubernetes prunes what the operator's schema lacks, and the operator leaves out an {@code errnoRet} of 0. */
    OPERATOR("", "", "");

    private final String profile;
    private final String entry;
    private final String gate;

    Dialect(String profile, String entry, String gate) {
        this.profile = profile;
        this.entry = entry;
        this.gate = gate;
    }

    /** Those in which a profile file may be read. The first gives the warnings, and the errno where they differ. */
    public static List<Dialect> of(ReadOptions options) {
        List<Dialect> all = options.runtime()
                .map(runtime -> switch (runtime) {
                    case DOCKER -> List.of(DOCKER, DOCKER_20_10);
                    case PODMAN, CRI_O -> List.of(CONTAINERS_COMMON);
                    case CONTAINERD -> List.of(OCI);
                })
                .orElse(List.of(EVERY_KEY, DOCKER, DOCKER_20_10, CONTAINERS_COMMON, OCI));
        return options.nominal() ? all.subList(0, 1) : all;
    }

    String[] profileKeys() {
        return keys("defaultAction architectures syscalls flags listenerPath listenerMetadata", profile);
    }

    String[] entryKeys() {
        return keys("names action errnoRet args comment", entry);
    }

    String[] gateKeys() {
        return keys("arches caps", gate);
    }

    private static String[] keys(String common, String own) {
        return (common + " " + own).strip().split(" ", -1);
    }
}
