package dev.joulebox.policy.format.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor.Kind;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What /proc and ptrace tell of one thread. Each of these can differ between the threads of a process. */
record LiveThread(
        long tid,
        List<BpfProgram> filters,
        Set<Capability> capabilities,
        boolean noNewPrivileges,
        Set<Namespace> namespaces,
        String mountinfo,
        boolean worksInsideRoot,
        Map<Integer, Optional<Kind>> descriptors,
        Optional<Set<String>> devices,
        boolean servesRing) {
    /** The kernel gives the initial namespaces inode numbers below the first that it hands out. */
    private static final long FIRST_DYNAMIC_INODE = 0xf0000000L;

    /** Empty for a thread that has ended. */
    static Optional<LiveThread> read(Path task, Arch arch) throws IOException, PolicyException {
        try {
            Map<String, String> status = status(task);
            if (hasEnded(status)) {
                return Optional.empty();
            }
            long tid = Long.parseLong(task.getFileName().toString());
            boolean noNewPrivileges = field(status, "NoNewPrivs").equals("1");
            return Optional.of(new LiveThread(
                    tid,
                    filters(tid, status, arch),
                    capabilities(status, noNewPrivileges),
                    noNewPrivileges,
                    namespaces(task),
                    new String(InputFile.bytes(task.resolve("mountinfo")), UTF_8),
                    worksInsideRoot(task),
                    LiveDescriptors.read(task),
                    LiveDevices.read(task),
                    field(status, "Name").startsWith("iou-")));
        } catch (IOException | PolicyException e) {
            if (!Files.exists(task)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Whether a climb from its working folder reaches its root. If not, it sees files that its mounts do not list. */
    private static boolean worksInsideRoot(Path task) {
        try {
            Object root = identity(task.resolve("root"));
            Object below = "";
            for (Path folder = task.resolve("cwd"); !identity(folder).equals(below); folder = folder.resolve("..")) {
                below = identity(folder);
                if (below.equals(root)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    private static Object identity(Path folder) throws IOException {
        return Files.readAttributes(folder, "unix:dev,ino");
    }

    private static Map<String, String> status(Path task) throws IOException {
        Map<String, String> fields = new HashMap<>();
        // The kernel escapes only a newline in a thread's name, so nothing else may end a line.
        for (String line : Files.readString(task.resolve("status"), ISO_8859_1).split("\n", -1)) {
            String[] parts = line.split(":", 2);
            fields.put(parts[0], parts[parts.length - 1].strip());
        }
        return fields;
    }

    private static boolean hasEnded(Map<String, String> status) throws PolicyException {
        return field(status, "State").matches("[ZX].*");
    }

    private static String field(Map<String, String> status, String name) throws PolicyException {
        return Optional.ofNullable(status.get(name))
                .orElseThrow(() -> new PolicyException("its status has no " + name + " field"));
    }

    private static List<BpfProgram> filters(long tid, Map<String, String> status, Arch arch) throws PolicyException {
        String mode = field(status, "Seccomp");
        if (mode.equals("0")) {
            return List.of();
        }
        if (mode.equals("1")) {
            return List.of(strictMode(arch));
        }
        if (!field(status, "TracerPid").equals("0")) {
            throw new PolicyException("process " + status.get("TracerPid")
                    + " already traces it, and only a thread's one tracer can read its filters."
                    + " Detach the debugger. A Joulebox guest is always traced by its launcher, so give --policy its bundle, which"
                    + " `joulebox policy PROGRAM` prints");
        }
        return Ptrace.filters(tid);
    }

    private static BpfProgram strictMode(Arch arch) throws PolicyException {
        FilterBuilder builder = FilterBuilder.withDefault(Action.KILL_THREAD).otherAbis(Action.KILL_THREAD);
        for (Abi abi : arch.abis()) {
            Stream.of("read", "write", "exit", "sigreturn", "rt_sigreturn")
                    .filter(name -> abi.number(name).isPresent())
                    .forEach(name -> builder.allow(abi, name));
        }
        return builder.build();
    }

    /** Unless no_new_privs is set, an exec can bring any capability of the bounding or inheritable set. */
    private static Set<Capability> capabilities(Map<String, String> status, boolean noNewPrivileges)
            throws PolicyException {
        long bits = 0;
        for (String set : noNewPrivileges ? List.of("CapPrm") : List.of("CapPrm", "CapBnd", "CapInh")) {
            bits |= Long.parseUnsignedLong(field(status, set), 16);
        }
        Set<Capability> held = EnumSet.noneOf(Capability.class);
        for (Capability capability : Capability.values()) {
            if ((bits & 1) == 1) {
                held.add(capability);
            }
            bits >>>= 1;
        }
        return held;
    }

    /** Those that are not an initial namespace, nor this reader's, nor (where that can be seen) init's. */
    private static Set<Namespace> namespaces(Path task) throws IOException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        for (Namespace namespace : Namespace.values()) {
            String link = "ns/" + (namespace == Namespace.MOUNT ? "mnt" : namespace);
            Path init = Path.of("/proc/1", link);
            if (Files.exists(Path.of("/proc/self", link))) {
                long inode = inode(task.resolve(link));
                if (inode >= FIRST_DYNAMIC_INODE
                        && inode != inode(Path.of("/proc/self", link))
                        && !(Files.exists(init) && inode == inode(init))) {
                    own.add(namespace);
                }
            }
        }
        return own;
    }

    private static long inode(Path link) throws IOException {
        return (Long) Files.getAttribute(link, "unix:ino");
    }
}
