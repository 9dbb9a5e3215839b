package dev.joulebox.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One confined process: the document that the launcher enforces and the analyzer reads. An absent section is unknown,
 * which is never the same as empty. Start from {@link #of}, and add sections with the {@code with} methods.
 *
 * @param namespaces the kinds of which the process has its own, not the host's
 * @param capabilities all that it holds or can gain by exec, in its own user namespace
 * @param devices the usual paths of the only devices that its device cgroup lets it open, under any name; a path may
 *     end in {@code *}. It is stated only if the process has no way out of that cgroup but what the other sections show
 * @param tasks how many threads and processes the sandbox holds when the first stage begins
 */
public record Bundle(
        Optional<Arch> arch,
        Optional<Program> program,
        List<Stage> stages,
        Optional<Set<Namespace>> namespaces,
        Optional<Set<Capability>> capabilities,
        Optional<Boolean> noNewPrivileges,
        Optional<List<Mount>> mounts,
        Optional<Set<String>> devices,
        Optional<Landlock> landlock,
        Optional<List<Descriptor>> descriptors,
        Optional<Map<String, Long>> limits,
        Optional<List<Broker>> brokers,
        Optional<Integer> tasks) {
    /** The binary that the policy was made for; no part of the policy's revision. */
    public record Program(String sha256, String toolchain) {}

    /** A period of the process's life, with the filters that it adds to those of earlier stages, oldest first. */
    public record Stage(String name, List<BpfProgram> seccomp) {
        public static final String LAUNCH = "launch";
        public static final String FINAL = "final";

        public Stage {
            seccomp = List.copyOf(seccomp);
        }
    }

    /** A process outside the sandbox that acts on this one's requests. */
    public record Broker(String name, String description) {}

    public Bundle {
        stages = List.copyOf(stages);
        if (stages.isEmpty()) {
            throw new IllegalArgumentException("a bundle needs at least one stage");
        }
        if (stages.stream().map(Stage::name).distinct().count() != stages.size()) {
            throw new IllegalArgumentException("two stages have the same name");
        }
        stackOf(stages);
        namespaces = namespaces.map(Sets::sorted);
        capabilities = capabilities.map(Sets::sorted);
        mounts = mounts.map(List::copyOf);
        devices = devices.map(Sets::sorted);
        descriptors = descriptors.map(list ->
                list.stream().sorted(Comparator.comparingInt(Descriptor::fd)).toList());
        limits = limits.map(map -> Collections.unmodifiableMap(new TreeMap<>(map)));
        brokers = brokers.map(List::copyOf);
    }

    /** A bundle of which only the filters are known. */
    public static Bundle of(List<Stage> stages) {
        return new Bundle(
                Optional.empty(),
                Optional.empty(),
                stages,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** A bundle of one final stage, of which only the filters are known. */
    public static Bundle of(FilterStack stack) {
        return of(List.of(new Stage(Stage.FINAL, stack.filters())));
    }

    /** Whether it was read from a running process, whose mounts show it. */
    public boolean isLive() {
        return mounts.filter(list -> !list.isEmpty())
                .filter(list -> list.stream().allMatch(mount -> mount.content().equals(Optional.of(Mount.EXISTING))))
                .isPresent();
    }

    public Stage lastStage() {
        return stages.get(stages.size() - 1);
    }

    /** Every filter in force in the last stage. */
    public FilterStack stack() {
        return stackOf(stages);
    }

    /** Every filter in force in a stage, which the bundle must have: its own and those of the stages before it. */
    public FilterStack stack(String stage) {
        List<String> names = stages.stream().map(Stage::name).toList();
        if (!names.contains(stage)) {
            throw new IllegalArgumentException("no stage is named '" + stage + "'; the stages are " + names);
        }
        return stackOf(stages.subList(0, names.indexOf(stage) + 1));
    }

    private static FilterStack stackOf(List<Stage> stages) {
        List<BpfProgram> filters = new ArrayList<>();
        stages.forEach(stage -> filters.addAll(stage.seccomp()));
        try {
            return FilterStack.of(filters);
        } catch (PolicyException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Without what belongs to one binary or one run: the part that the revision covers. */
    public Bundle portable() {
        Optional<List<Mount>> portable =
                mounts.map(list -> list.stream().map(Mount::withoutSource).toList());
        return change(draft -> {
            draft.program = Optional.empty();
            draft.mounts = portable;
        });
    }

    public Bundle withArch(Arch value) {
        return change(draft -> draft.arch = Optional.of(value));
    }

    public Bundle withProgram(Program value) {
        return change(draft -> draft.program = Optional.of(value));
    }

    public Bundle withStages(List<Stage> value) {
        return change(draft -> draft.stages = value);
    }

    public Bundle withNamespaces(Set<Namespace> value) {
        return change(draft -> draft.namespaces = Optional.of(value));
    }

    public Bundle withCapabilities(Set<Capability> value) {
        return change(draft -> draft.capabilities = Optional.of(value));
    }

    /** Capabilities that are unknown stay so. */
    public Bundle without(Set<Capability> dropped) {
        return change(draft -> draft.capabilities = capabilities.map(held -> Capability.minus(held, dropped)));
    }

    public Bundle withNoNewPrivileges(boolean value) {
        return change(draft -> draft.noNewPrivileges = Optional.of(value));
    }

    public Bundle withMounts(List<Mount> value) {
        return change(draft -> draft.mounts = Optional.of(value));
    }

    public Bundle withDevices(Set<String> value) {
        return change(draft -> draft.devices = Optional.of(value));
    }

    public Bundle withLandlock(Landlock value) {
        return change(draft -> draft.landlock = Optional.of(value));
    }

    public Bundle withDescriptors(List<Descriptor> value) {
        return change(draft -> draft.descriptors = Optional.of(value));
    }

    public Bundle withLimits(Map<String, Long> value) {
        return change(draft -> draft.limits = Optional.of(value));
    }

    public Bundle withBrokers(List<Broker> value) {
        return change(draft -> draft.brokers = Optional.of(value));
    }

    public Bundle withTasks(int value) {
        return change(draft -> draft.tasks = Optional.of(value));
    }

    private Bundle change(Consumer<Draft> edit) {
        Draft draft = new Draft();
        edit.accept(draft);
        return new Bundle(
                draft.arch,
                draft.program,
                draft.stages,
                draft.namespaces,
                draft.capabilities,
                draft.noNewPrivileges,
                draft.mounts,
                draft.devices,
                draft.landlock,
                draft.descriptors,
                draft.limits,
                draft.brokers,
                draft.tasks);
    }

    /** A copy whose sections can be replaced. */
    private final class Draft {
        Optional<Arch> arch = arch();
        Optional<Program> program = program();
        List<Stage> stages = stages();
        Optional<Set<Namespace>> namespaces = namespaces();
        Optional<Set<Capability>> capabilities = capabilities();
        Optional<Boolean> noNewPrivileges = noNewPrivileges();
        Optional<List<Mount>> mounts = mounts();
        Optional<Set<String>> devices = devices();
        Optional<Landlock> landlock = landlock();
        Optional<List<Descriptor>> descriptors = descriptors();
        Optional<Map<String, Long>> limits = limits();
        Optional<List<Broker>> brokers = brokers();
        Optional<Integer> tasks = tasks();
    }
}
