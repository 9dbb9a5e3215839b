package dev.joulebox.analyzer;

import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.build.KernelArch;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of the machine under assessment, or of several that are alike.
 *
 * @param arch only when it was stated, or the config or the kernel's name tells it
 * @param build what the config compiles
 * @param names of the machines; none where only a kernel was named
 */
public record Host(
        KernelRelease kernel,
        Optional<Arch> arch,
        Optional<KernelConfig> config,
        Optional<KernelBuild> build,
        Machine machine,
        List<String> names) {
    /** It comes with the patch that gives perf_event_paranoid a level above 2, whether or not it is set. */
    private static final String PERF_PATCH = "CONFIG_SECURITY_PERF_EVENTS_RESTRICT";

    /** Facts that contradict each other are an {@link IllegalArgumentException}, with a message for the user. */
    public Host {
        config.ifPresent(file -> requireSameBranch(file, kernel));
        arch = HostArchitecture.of(kernel, arch, config);
        machine.settings().keySet().forEach(setting -> requireExists(setting, kernel));
        names = List.copyOf(names);
    }

    public Host(KernelRelease kernel, Optional<Arch> arch, Optional<KernelConfig> config, Optional<KernelBuild> build) {
        this(kernel, arch, config, build, Machine.UNKNOWN, List.of());
    }

    /** With the bundled build indexes. */
    public Host(KernelRelease kernel, Optional<Arch> arch, Optional<KernelConfig> config) {
        this(kernel, arch, config, config.map(file -> KernelBuild.bundled(kernel, file)));
    }

    public static Host of(String kernel) {
        return new Host(KernelRelease.parse(kernel), Optional.empty(), Optional.empty());
    }

    /** The same machine and config under another release, which must be of the config's branch. */
    public Host withKernel(KernelRelease other) {
        return new Host(other, arch, config, build.map(known -> known.of(kernel, other)), machine, names);
    }

    public Host withConfig(KernelConfig other) {
        KernelBuild rebuilt = build.map(known -> known.with(other)).orElseGet(() -> KernelBuild.bundled(kernel, other));
        return new Host(kernel, arch, Optional.of(other), Optional.of(rebuilt), machine, names);
    }

    public Host withMachine(Machine other) {
        return new Host(kernel, arch, config, build, other, names);
    }

    public Host withSetting(Setting setting, long value) {
        return withMachine(machine.with(setting, value));
    }

    /** The same host, once the module is unloaded and blocked. */
    public Host withBlocked(String module) {
        return withMachine(machine.with(machine.modules().blocking(module)));
    }

    public Host named(List<String> machines) {
        return new Host(kernel, arch, config, build, machine, machines);
    }

    /** "web-1" or "web-1 and 11 more"; empty where only a kernel was named. */
    public String label() {
        return names.isEmpty() ? "" : names.get(0) + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "");
    }

    /** Empty where it is not known. */
    public Optional<Boolean> isLoaded(String module) {
        return machine.modules().isLoaded(module);
    }

    /** Whether this kernel is known to have the setting, and its closing value would be a change. */
    public boolean offers(Setting setting) {
        Long stated = machine.settings().get(setting);
        boolean exists = stated != null
                || setting.since().filter(kernel.numbers()::contains).isPresent();
        return exists
                && setting != Setting.IO_URING_GROUP
                && !Long.valueOf(setting.closingValue()).equals(stated);
    }

    /** The settings that could refuse this call. */
    public static List<Setting> settingsAgainst(Term.Call call) {
        return Stream.of(Setting.values())
                .filter(setting -> MachineLayers.refuses(setting, call))
                .toList();
    }

    /** {@link #architectures}, as a build names them. */
    public List<KernelArch> kernelArchitectures() {
        return BuildJudge.kernels(architectures());
    }

    /** The architectures that the machine may have. */
    public List<Arch> architectures() {
        return arch.map(List::of).orElse(List.of(Arch.values()));
    }

    /** For a host with a config, a sentence that says which build index is used, or why none is. It names no path. */
    public Optional<String> buildNote() {
        return build.map(KernelBuild::note);
    }

    /** The Landlock ABI that may be credited; 0 for none. */
    public int landlockAbi() {
        return new KernelLayers(this).landlockAbi();
    }

    /** The bundle without the layers that this kernel lacks or disables. */
    public Bundle enforced(Bundle bundle) {
        return new KernelLayers(this).enforced(bundle);
    }

    /** Whether perf_event_paranoid at this level refuses the call outright: from 3 in Debian's patch, and 4 in Ubuntu's. */
    boolean refusesPerfAt(long level) {
        return config.filter(file -> file.isOn(PERF_PATCH) || file.isOff(PERF_PATCH))
                        .isPresent()
                && level >= (KernelBuild.isDebians(kernel) ? 3 : 4);
    }

    /** Another kernel's config would clear flaws that this one has. */
    private static void requireSameBranch(KernelConfig file, KernelRelease kernel) {
        KernelVersion numbers = kernel.numbers();
        for (KernelConfig.Header header : file.headers()) {
            if (!header.release().matches("[vV]?" + numbers.major() + "\\." + numbers.minor() + "(\\D.*)?")) {
                throw new IllegalArgumentException(file.file() + ": line " + header.line()
                        + ": this is the config of Linux " + header.release() + ", and the kernel is " + kernel
                        + ". Options differ between branches: give that kernel's own config");
            }
        }
    }

    /** Only a vendor's kernel can have a setting before upstream did. */
    private static void requireExists(Setting setting, KernelRelease kernel) {
        Optional<KernelVersion> since = setting.since();
        if (kernel.kind() == KernelRelease.Kind.UPSTREAM
                && since.isPresent()
                && !kernel.numbers().contains(since.get())) {
            throw new IllegalArgumentException(
                    setting + " came with Linux " + since.get() + ", and the kernel is " + kernel);
        }
    }
}
