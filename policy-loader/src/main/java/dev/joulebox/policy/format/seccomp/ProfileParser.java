package dev.joulebox.policy.format.seccomp;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.ReadOptions.Kernel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a seccomp profile as one engine does, on one architecture and kernel. */
public final class ProfileParser {
    /** Names times conditions, over all entries. Docker's profile comes to about 450. */
    static final int MAX_RULES = 20_000;

    /** Each is one more reading of the whole profile. Docker's has one. */
    private static final int MAX_KERNEL_VERSIONS = 8;

    private static final Kernel OLDEST = new Kernel(0, 0);
    private static final Kernel NEWEST = new Kernel(Integer.MAX_VALUE, 0);
    private static final Map<String, Integer> ERRNOS = NumberTable.load("errno.txt");
    private static final int EPERM = 1;
    private static final Pattern KERNEL = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");
    private static final Pattern OTHER_ARCHITECTURE = Pattern.compile(
            "SCMP_ARCH_(MIPS(EL)?(64(N32)?)?|PPC(64(LE)?)?|S390X?|PARISC(64)?|RISCV64|LOONGARCH64|M68K|SH(EB)?)");

    private final Dialect dialect;
    private final Arch arch;
    private final Kernel kernel;
    private final List<String> warnings;
    private final Set<Kernel> thresholds = new LinkedHashSet<>();

    private ProfileParser(Dialect dialect, Arch arch, Kernel kernel, List<String> warnings) {
        this.dialect = dialect;
        this.arch = arch;
        this.kernel = kernel;
        this.warnings = warnings;
    }

    /**
     * The profile in each dialect, on each kernel that the options leave open; nothing, if it turns seccomp off. The
     * first reading gives the warnings.
     */
    public static List<Profile> readings(
            Node source, List<Dialect> dialects, Arch arch, ReadOptions options, List<String> warnings)
            throws PolicyException {
        Set<Profile> readings = new LinkedHashSet<>();
        for (Dialect dialect : dialects) {
            ProfileParser parser = new ProfileParser(
                    dialect, arch, options.kernel().orElse(NEWEST), readings.isEmpty() ? warnings : new ArrayList<>());
            Optional<Profile> profile = parser.parse(source);
            if (profile.isEmpty()) {
                return List.of();
            }
            readings.add(profile.get());
            if (options.kernel().isEmpty() && !options.nominal() && !parser.thresholds.isEmpty()) {
                if (parser.thresholds.size() > MAX_KERNEL_VERSIONS) {
                    throw source.error("'minKernel' has more than " + MAX_KERNEL_VERSIONS
                            + " different values; name the kernel with --kernel");
                }
                parser.thresholds.add(OLDEST);
                for (Kernel kernel : parser.thresholds) {
                    new ProfileParser(dialect, arch, kernel, new ArrayList<>())
                            .parse(source)
                            .ifPresent(readings::add);
                }
            }
        }
        return List.copyOf(readings);
    }

    /** Empty for a profile with neither a default action nor rules, which turns seccomp off. */
    private Optional<Profile> parse(Node source) throws PolicyException {
        Node root = source.lenient(warnings, dialect.profileKeys());
        List<Node> rules = root.list("syscalls", node -> node);
        if (rules.isEmpty()
                && root.optional("defaultAction", Node::text).orElse("").isEmpty()) {
            warnings.add(source.place() + ": with no defaultAction and no syscalls, the runtime installs no filter");
            return Optional.empty();
        }
        List<Profile.Entry> entries = new ArrayList<>();
        long size = 0;
        for (Node rule : rules) {
            Node node = rule.lenient(warnings, dialect.entryKeys());
            size += (long) Math.max(1, node.value().path("names").size())
                    * Math.max(1, node.value().path("args").size());
            if (size > MAX_RULES) {
                throw rule.error("the profile comes to more than " + MAX_RULES + " rules, which is the limit");
            }
            entry(rule, node).ifPresent(entries::add);
        }
        return Optional.of(new Profile(
                source, action(root, "defaultAction", "defaultErrnoRet", "defaultErrno"), abis(root), entries));
    }

    /** runc and crun both keep the native ABI that libseccomp begins with, whether or not the profile lists it. */
    private Set<Abi> abis(Node root) throws PolicyException {
        Set<Abi> abis = EnumSet.of(arch.nativeAbi());
        List<Optional<Abi>> listed = new ArrayList<>(root.list("architectures", ProfileParser::abi));
        List<Node> map = root.list("archMap", node -> node.lenient(warnings, "architecture", "subArchitectures"));
        if (!listed.isEmpty() && !map.isEmpty()) {
            throw root.get("archMap").error("a profile has either 'architectures' or 'archMap', not both");
        }
        for (Node item : map) {
            if (abi(item.get("architecture")).equals(Optional.of(arch.nativeAbi()))) {
                listed.addAll(item.list("subArchitectures", ProfileParser::abi));
                break;
            }
        }
        listed.forEach(abi -> abi.ifPresent(abis::add));
        return abis;
    }

    private static Optional<Abi> abi(Node node) throws PolicyException {
        String name = node.text().toUpperCase(Locale.ROOT);
        if (OTHER_ARCHITECTURE.matcher(name).matches() || name.equals("SCMP_ARCH_NATIVE")) {
            return Optional.empty();
        }
        return Optional.of(node.named(
                "an architecture such as SCMP_ARCH_X86_64",
                text -> name.startsWith("SCMP_ARCH_")
                        ? Abi.named(name.substring("SCMP_ARCH_".length()))
                        : Optional.empty()));
    }

    private Action action(Node parent, String key, String numberKey, String nameKey) throws PolicyException {
        int data = parent.optional(numberKey, node -> node.integer(0, 0xffff))
                .filter(number -> number != 0 || dialect != Dialect.OPERATOR)
                .orElse(EPERM);
        if (!parent.optional(nameKey, Node::text).orElse("").isEmpty()) {
            data = parent.get(nameKey)
                    .named(
                            "the name of an errno",
                            name -> name.matches("\\d{1,4}")
                                    ? Optional.of(Integer.valueOf(name))
                                    : Optional.ofNullable(ERRNOS.get(name.toUpperCase(Locale.ROOT))));
        }
        Node node = parent.get(key);
        return switch (node.text().toUpperCase(Locale.ROOT)) {
            case "SCMP_ACT_KILL", "SCMP_ACT_KILL_THREAD" -> Action.KILL_THREAD;
            case "SCMP_ACT_KILL_PROCESS" -> Action.KILL_PROCESS;
            case "SCMP_ACT_TRAP" -> Action.trap(0);
            case "SCMP_ACT_ERRNO" -> Action.errno(data);
            case "SCMP_ACT_NOTIFY" -> Action.USER_NOTIF;
            case "SCMP_ACT_TRACE" -> Action.trace(data);
            case "SCMP_ACT_LOG" -> Action.LOG;
            case "SCMP_ACT_ALLOW" -> Action.ALLOW;
            default ->
                throw node.error(
                        Text.quote(node.text()) + " is not an action such as SCMP_ACT_ALLOW or SCMP_ACT_ERRNO");
        };
    }

    private Optional<Profile.Entry> entry(Node source, Node node) throws PolicyException {
        List<String> names = new ArrayList<>(node.list("names", Node::text));
        String name = node.optional("name", Node::text).orElse("");
        if (!name.isEmpty()) {
            if (!names.isEmpty()) {
                throw node.error("an entry has either 'name' or 'names', not both");
            }
            names.add(name);
        }
        Action action = action(node, "action", "errnoRet", "errno");
        List<Condition> conditions = node.list("args", this::condition);
        Set<Capability> needs = EnumSet.noneOf(Capability.class);
        Set<Capability> unless = EnumSet.noneOf(Capability.class);
        Optional<Node> includes = node.optional("includes", this::gate);
        Optional<Node> excludes = node.optional("excludes", this::gate);
        List<Boolean> required = includes.isPresent() ? hostTests(includes.get(), needs) : List.of();
        List<Boolean> forbidden = excludes.isPresent() ? hostTests(excludes.get(), unless) : List.of();
        boolean selected = !required.contains(false) && !forbidden.contains(true);
        return selected
                ? Optional.of(new Profile.Entry(source, names, action, conditions, needs, unless, false))
                : Optional.empty();
    }

    private Node gate(Node node) throws PolicyException {
        return node.lenient(warnings, dialect.gateKeys());
    }

    /** The result of each test that the host decides. The capabilities are left to the compiler, in {@code caps}. */
    private List<Boolean> hostTests(Node gate, Set<Capability> caps) throws PolicyException {
        List<Boolean> results = new ArrayList<>();
        List<String> arches = gate.list("arches", Node::text);
        if (!arches.isEmpty()) {
            results.add(arches.contains(arch == Arch.X86_64 ? "amd64" : "arm64"));
            if (arches.contains("x86_64") || arches.contains("aarch64")) {
                warnings.add(gate.get("arches").place()
                        + ": engines call these hosts amd64 and arm64; other spellings never match");
            }
        }
        for (Node cap : gate.list("caps", item -> item)) {
            String text = cap.text();
            Optional<Capability> capability =
                    Capability.named(text).filter(found -> found.toString().equals(text));
            capability.ifPresent(caps::add);
            if (capability.isEmpty()) {
                warnings.add(cap.place() + ": " + Text.quote(text)
                        + " never matches; engines compare with names like CAP_SYS_ADMIN");
                results.add(false);
            }
        }
        if (!gate.optional("minKernel", Node::text).orElse("").isEmpty()) {
            Kernel least = gate.get("minKernel").named("a kernel version such as 4.8", ProfileParser::kernel);
            thresholds.add(least);
            results.add(kernel.isAtLeast(least));
        }
        return results;
    }

    private static Optional<Kernel> kernel(String text) {
        Matcher version = KERNEL.matcher(text);
        return version.matches()
                ? Optional.of(new Kernel(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2))))
                : Optional.empty();
    }

    private Condition condition(Node source) throws PolicyException {
        Node node = source.lenient(warnings, "index", "op", "value", "valueTwo");
        int index = node.optional("index", item -> item.integer(0, 5)).orElse(0);
        long value = node.optional("value", Node::unsigned64).orElse(0L);
        long valueTwo = node.optional("valueTwo", Node::unsigned64).orElse(0L);
        String op = node.get("op").text().toUpperCase(Locale.ROOT);
        if (op.equals("SCMP_CMP_MASKED_EQ")) {
            if ((valueTwo & ~value) != 0) {
                warnings.add(
                        node.place() + ": 'value' is the mask, and libseccomp drops the bits of 'valueTwo' outside it");
            }
            return Condition.masked(index, value, valueTwo & value);
        }
        for (Comparison comparison : Comparison.values()) {
            if (op.equals("SCMP_CMP_" + comparison)) {
                return new Condition(index, -1L, comparison, value);
            }
        }
        throw node.get("op").error(Text.quote(op) + " is not a comparison such as SCMP_CMP_EQ or SCMP_CMP_MASKED_EQ");
    }
}
