package dev.joulebox.analyzer;

import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Namespace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The layers of confinement that a kernel lacks or disables, by its release and its config. Most launchers carry on
 * without a layer that they cannot have, so a policy gets no credit for one.
 */
final class KernelLayers {
    private static final Pattern BOOT_LSMS = Pattern.compile("(?<!\\S)lsm=(\\S*)");

    private final Host host;

    KernelLayers(Host host) {
        this.host = host;
    }

    int landlockAbi() {
        KernelVersion version = host.kernel().effective().numbers();
        return whyNoLandlock().isPresent() ? 0 : Landlock.abiOfKernel(version.major(), version.minor());
    }

    Bundle enforced(Bundle stated) {
        Bundle bundle = stated;
        if (whyNoSeccomp().isPresent()) {
            bundle = bundle.withStages(bundle.stages().stream()
                    .map(stage -> new Bundle.Stage(stage.name(), List.of()))
                    .toList());
        }
        if (bundle.landlock().isPresent() && whyNoLandlock().isPresent()) {
            bundle = bundle.withLandlock(new Landlock(0, List.of()));
        }
        if (bundle.namespaces().isPresent()) {
            bundle = bundle.withNamespaces(Set.copyOf(bundle.namespaces().get().stream()
                    .filter(kind -> whyNo(kind).isEmpty())
                    .toList()));
        }
        return whyNoCapabilities().isPresent() ? bundle.withCapabilities(EnumSet.allOf(Capability.class)) : bundle;
    }

    /** A sentence for each layer that the bundle has and this kernel would not enforce. */
    List<String> withheld(Bundle bundle) {
        List<String> sentences = new ArrayList<>();
        if (!bundle.stack().filters().isEmpty()) {
            whyNoSeccomp().ifPresent(why -> sentences.add("No seccomp filter is credited: " + why + "."));
        }
        if (bundle.landlock().isPresent()) {
            whyNoLandlock().ifPresent(why -> sentences.add("No Landlock rule is credited: " + why + "."));
        }
        for (Namespace kind : bundle.namespaces().orElse(Set.of())) {
            whyNo(kind).ifPresent(why -> sentences.add("No " + kind + " namespace is credited: " + why + "."));
        }
        if (bundle.capabilities().isPresent()) {
            whyNoCapabilities().ifPresent(why -> sentences.add("Every process holds every capability: " + why + "."));
        }
        return sentences;
    }

    private Optional<String> whyNoSeccomp() {
        // x86-64 has had filters since 3.5, and AArch64 since 3.19.
        boolean x86 = !host.architectures().contains(Arch.AARCH64);
        return before(x86 ? "3.5" : "3.19").or(() -> off("CONFIG_SECCOMP", "CONFIG_SECCOMP_FILTER"));
    }

    /** A security module that is built stays inert unless the list of active ones names it (security/security.c). */
    private Optional<String> whyNoLandlock() {
        return before("5.13")
                .or(() -> off("CONFIG_SECURITY", "CONFIG_SECURITY_LANDLOCK"))
                .or(this::whyLandlockIsInert);
    }

    private Optional<String> whyLandlockIsInert() {
        Optional<Set<String>> active = host.machine().securityModules();
        if (active.isPresent()) {
            return active.filter(names -> !names.contains("landlock"))
                    .map(names -> "it is not among the host's active security modules");
        }
        return host.config()
                .filter(file -> activeModules(file)
                        .anyMatch(list -> !List.of(list.split(",", -1)).contains("landlock")))
                .map(file -> "the kernel's config leaves it out of the active security modules");
    }

    private static Stream<String> activeModules(KernelConfig file) {
        return Stream.concat(
                file.texts("CONFIG_LSM").stream(),
                file.texts("CONFIG_CMDLINE").stream()
                        .flatMap(line -> BOOT_LSMS.matcher(line).results())
                        .map(match -> match.group(1)));
    }

    private Optional<String> whyNo(Namespace kind) {
        return switch (kind) {
            case MOUNT -> Optional.empty();
            case CGROUP -> before("4.6").or(() -> off("CONFIG_CGROUPS"));
            case IPC -> off("CONFIG_NAMESPACES", "CONFIG_IPC_NS");
            case NET -> off("CONFIG_NAMESPACES", "CONFIG_NET_NS");
            case PID -> off("CONFIG_NAMESPACES", "CONFIG_PID_NS");
            case TIME -> before("5.6").or(() -> off("CONFIG_NAMESPACES", "CONFIG_TIME_NS"));
            case USER ->
                before("3.8")
                        .or(() -> off("CONFIG_NAMESPACES", "CONFIG_USER_NS"))
                        .or(() -> host.machine()
                                .closing(Setting.MAX_USER_NAMESPACES)
                                .map(none -> "the host has " + Setting.MAX_USER_NAMESPACES.line()));
            case UTS -> off("CONFIG_NAMESPACES", "CONFIG_UTS_NS");
        };
    }

    /** Without it capable() is always true (include/linux/capability.h). The option came in 4.1. */
    private Optional<String> whyNoCapabilities() {
        return host.config()
                .filter(file -> file.isOff("CONFIG_MULTIUSER"))
                .map(file -> "the kernel's config turns CONFIG_MULTIUSER off");
    }

    private Optional<String> before(String first) {
        return host.kernel().effective().numbers().contains(KernelVersion.parse(first))
                ? Optional.empty()
                : Optional.of("kernels before " + first + " lack it");
    }

    private Optional<String> off(String... options) {
        return host.config()
                .flatMap(file -> Stream.of(options).filter(file::seemsToLack).findFirst())
                .map(option -> "the kernel's config does not turn " + option + " on");
    }
}
