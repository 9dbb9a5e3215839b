package dev.joulebox.policy.format.live;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.format.PolicySource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running process. Its threads share their memory, so it can do whatever any one of them can. */
public final class LiveProcess {
    /** How often to look for threads that started while the others were read. */
    private static final int ROUNDS = 8;

    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

    private LiveProcess() {}

    public static PolicySource read(long pid) throws PolicyException {
        String place = "process " + pid;
        Optional<Arch> arch = Arch.host();
        if (arch.isEmpty() || !Files.isDirectory(Path.of("/proc/self/task"))) {
            throw new PolicyException(place + ": a live process can be read only on Linux, on x86_64 or aarch64");
        }
        List<LiveThread> threads = threads(Path.of("/proc/" + pid + "/task"), arch.get(), place);
        List<String> warnings = new ArrayList<>();
        Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
        Set<Namespace> namespaces = EnumSet.allOf(Namespace.class);
        Map<Integer, Optional<Descriptor.Kind>> descriptors = new TreeMap<>();
        for (LiveThread thread : threads) {
            capabilities.addAll(thread.capabilities());
            namespaces.retainAll(thread.namespaces());
            thread.descriptors()
                    .forEach((fd, kind) -> descriptors.merge(fd, kind, (a, b) -> a.equals(b) ? a : Optional.empty()));
        }
        FilterStack filters = commonFilters(threads, place, warnings);
        List<Descriptor> open = descriptors.entrySet().stream()
                .map(entry -> new Descriptor(entry.getKey(), entry.getValue()))
                .toList();
        Bundle bundle = Bundle.of(filters)
                .withArch(arch.get())
                .withCapabilities(capabilities)
                .withNamespaces(namespaces)
                .withNoNewPrivileges(threads.stream().allMatch(LiveThread::noNewPrivileges))
                .withDescriptors(Descriptor.union(open, heldOtherwise(threads, filters, arch.get(), place)));
        if (!threads.stream().allMatch(LiveThread::worksInsideRoot)) {
            warnings.add(place + ": its working folder may lie outside its root, so the mounts count as unknown");
        } else if (threads.stream().map(LiveThread::mountinfo).distinct().count() == 1) {
            bundle = bundle.withMounts(mounts(threads.get(0).mountinfo()));
        } else {
            warnings.add(place + ": its threads see different mounts, so the mounts count as unknown");
        }
        // Through a process outside, or a cgroup that the mounts do not list, it may leave its device cgroup.
        if (namespaces.contains(Namespace.PID)
                && bundle.mounts().isPresent()
                && threads.stream().map(LiveThread::devices).distinct().count() == 1) {
            bundle = threads.get(0).devices().map(bundle::withDevices).orElse(bundle);
        }
        Bundle snapshot = bundle;
        return new PolicySource(Path.of("/proc/" + pid), "pid-" + pid, (options, notes) -> {
            notes.addAll(warnings);
            return snapshot;
        });
    }

    /** What it may hold with no descriptor, which counts as if it had one. */
    private static List<Descriptor> heldOtherwise(
            List<LiveThread> threads, FilterStack filters, Arch arch, String place) throws PolicyException {
        Set<Optional<Descriptor.Kind>> kinds = new LinkedHashSet<>();
        // Any live thread's id names a folder with the mappings, which the leader's lacks once it has ended.
        try {
            kinds.addAll(
                    LiveDescriptors.mapped(Path.of("/proc/" + threads.get(0).tid())));
        } catch (IOException e) {
            throw InputFile.failure(place, e);
        }
        // A ring that was registered and then closed shows nowhere, but for the threads that serve it.
        EffectivePolicy calls = EffectivePolicy.of(Bundle.of(filters), Optional.of(arch), 0);
        boolean mayUseRing =
                calls.syscalls().contains("io_uring_enter") || calls.syscalls().contains("io_uring_register");
        if (threads.stream().anyMatch(LiveThread::servesRing)
                || (mayUseRing && !calls.syscalls().contains("io_uring_setup"))) {
            kinds.add(Optional.of(Descriptor.Kind.IO_URING));
        }
        return kinds.stream().map(kind -> new Descriptor(0, kind)).toList();
    }

    private static List<LiveThread> threads(Path tasks, Arch arch, String place) throws PolicyException {
        List<LiveThread> threads = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (int round = 0; round < ROUNDS && Files.isDirectory(tasks); round++) {
            List<Path> fresh;
            try (Stream<Path> listing = Files.list(tasks)) {
                fresh = listing.filter(seen::add).toList();
            } catch (IOException e) {
                throw InputFile.failure(place, e);
            }
            if (fresh.isEmpty()) {
                break;
            }
            for (Path task : fresh) {
                try {
                    LiveThread.read(task, arch).ifPresent(threads::add);
                } catch (IOException e) {
                    throw InputFile.failure(place + ", thread " + task.getFileName(), e);
                } catch (PolicyException e) {
                    throw e.in(place + ", thread " + task.getFileName());
                }
            }
        }
        if (threads.isEmpty()) {
            throw new PolicyException(place + ": no such process is running");
        }
        threads.sort(Comparator.comparingLong(LiveThread::tid));
        return threads;
    }

    private static FilterStack commonFilters(List<LiveThread> threads, String place, List<String> warnings)
            throws PolicyException {
        List<BpfProgram> common = new ArrayList<>(threads.get(0).filters());
        threads.forEach(thread -> common.retainAll(thread.filters()));
        for (LiveThread thread : threads) {
            long more = thread.filters().stream()
                    .filter(filter -> !common.contains(filter))
                    .count();
            if (more > 0) {
                warnings.add(place + ": " + more + " of the filters of thread " + thread.tid()
                        + " do not count, since another thread of the process runs without them");
            }
        }
        return FilterStack.of(common);
    }

    /** mountinfo: {@code ID PARENT DEVICE ROOT TARGET OPTIONS [TAG...] - TYPE SOURCE SUPERBLOCK_OPTIONS}. */
    private static List<Mount> mounts(String mountinfo) {
        List<Mount> mounts = new ArrayList<>();
        for (String line : mountinfo.split("\n", -1)) {
            List<String> fields = List.of(line.split(" ", -1));
            if (fields.size() > 1) {
                List<String> options = List.of(fields.get(5).split(",", -1));
                String target = ESCAPE.matcher(fields.get(4))
                        .replaceAll(octal ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(octal.group(1), 8))));
                mounts.add(Mount.of(
                                target,
                                fields.get(6 + fields.subList(6, fields.size()).indexOf("-") + 1))
                        .withContent(Mount.EXISTING)
                        .withFlags(Arrays.stream(Mount.Flag.values())
                                .filter(flag -> options.contains(flag.toString()))
                                .collect(Collectors.toSet())));
            }
        }
        // The kernel lists mounts by age, and a moved parent can be younger than its children.
        mounts.sort(Comparator.comparing(Mount::target));
        return mounts;
    }
}
