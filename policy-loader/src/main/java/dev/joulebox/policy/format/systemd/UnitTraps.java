package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.systemd.UnitCommand.Exemption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings that confine less than they seem to. Each mend goes after all the unit's other lines. */
final class UnitTraps {
    private static final int MAX_TRAPS = 50;
    private static final List<String> RING = List.of("io_uring_setup", "io_uring_enter", "io_uring_register");

    private final UnitSettings settings;
    private final UnitSandbox sandbox;
    private final List<UnitLine> filters;
    private final List<Origin.Trap> traps = new ArrayList<>();

    private UnitTraps(ServiceUnit unit) {
        settings = new UnitSettings(unit, SystemdRelease.NEWEST);
        // A command's prefix is a trap of its own, and hides none of the others.
        sandbox = UnitSandbox.of(settings, Exemption.NONE);
        filters = settings.sinceReset(CallList.KEY);
    }

    static List<Origin.Trap> of(ServiceUnit unit) {
        UnitTraps finder = new UnitTraps(unit);
        finder.prefixes();
        finder.order();
        finder.sockets();
        finder.user();
        finder.spelling();
        return finder.traps.stream().limit(MAX_TRAPS).toList();
    }

    private void prefixes() {
        List<UnitCommand> commands = UnitCommand.of(settings);
        boolean hasUser = settings.has("User") || settings.flag("DynamicUser");
        for (UnitCommand command : commands) {
            boolean full = command.exemption() == Exemption.SANDBOX;
            if (traps.size() < MAX_TRAPS && (full || (command.exemption() == Exemption.USER && hasUser))) {
                String key = command.line().key();
                add(
                        full ? "full-privileges" : "stays-root",
                        command.line(),
                        (full
                                        ? "The prefix + runs this command as root, with every capability and no filter;"
                                                + " PrivateNetwork= still applies."
                                        : "The prefix ! runs this command as root, whatever User= says.")
                                + " Verdicts hold for the unit's least confined command. Drop the prefix, or move the"
                                + " command to a unit of its own.",
                        Stream.concat(
                                Stream.of(key + "="),
                                commands.stream()
                                        .filter(other -> other.line().key().equals(key))
                                        .map(other -> key + "=" + other.plain())));
            }
        }
        if (UnitCommand.startOnly(settings)) {
            add(
                    "start-only",
                    last(settings.each("PermissionsStartOnly")),
                    "Every command but ExecStart= runs as root, with every capability and no filter.",
                    Stream.of("PermissionsStartOnly=no"));
        }
    }

    private void order() {
        boolean denyList = !filters.isEmpty() && filters.get(0).inverted();
        Set<String> denied = new HashSet<>();
        for (UnitLine line : filters) {
            Set<String> calls = calls(line, "");
            if (line.inverted()) {
                denied.addAll(calls);
            } else if (denyList && !denied.containsAll(calls)) {
                add(
                        "deny-list-first",
                        line,
                        "The first SystemCallFilter= line has a tilde, which makes a deny list. This line only takes calls"
                                + " off it" + again(calls, denied) + ", and all that no line names is allowed.",
                        Stream.concat(
                                Stream.of(CallList.KEY + "="),
                                filters.stream()
                                        .sorted(Comparator.comparing(UnitLine::inverted))
                                        .map(UnitLine::toString)));
                return;
            } else if (!again(calls(line, "@"), denied).isEmpty()) {
                add(
                        "allowed-again",
                        line,
                        "A later line wins, and this one's groups undo an earlier denial"
                                + again(calls(line, "@"), denied) + ".",
                        filters.stream().filter(UnitLine::inverted).map(UnitLine::toString));
                return;
            }
        }
    }

    private Set<String> calls(UnitLine line, String prefix) {
        return UnitWords.of(line.list(), false).whole().stream()
                .filter(word -> word.startsWith(prefix))
                .flatMap(word -> CallGroups.calls(word.replaceFirst(":.*", ""), settings.release).stream())
                .collect(Collectors.toSet());
    }

    private String again(Set<String> calls, Set<String> denied) {
        List<String> names = calls.stream()
                .filter(call -> denied.contains(call) && sandbox.calls().allows(call))
                .sorted(Comparator.comparing((String call) -> !call.equals("setuid"))
                        .thenComparing(call -> call))
                .toList();
        return names.isEmpty()
                ? ""
                : " (" + names.get(0) + (names.size() > 1 ? " and " + (names.size() - 1) + " more are" : " is")
                        + " allowed again)";
    }

    private void sockets() {
        FamilyList families = FamilyList.of(settings);
        boolean noCall = !sandbox.calls().allows("socket");
        if (!families.restricts() && !noCall) {
            return;
        }
        UnitLine line = last(families.restricts() ? settings.each(FamilyList.KEY) : filters);
        if (sandbox.refusals().abis().contains(Abi.I386)
                && (!noCall || sandbox.calls().allows("socketcall:socket"))) {
            add(
                    "compat-abi",
                    line,
                    "On x86-64, any program can still make a socket of every family with a 32-bit call.",
                    reset(UnitRefusals.ARCHITECTURES, "native"));
        }
        if (!noCall && !families.allowList()) {
            add(
                    "family-deny-list",
                    line,
                    "A deny list compares all 64 bits of the family and the kernel reads 32, so a bit in the upper half"
                            + " gets past it. List the families that the service needs.",
                    reset(
                            FamilyList.KEY,
                            Stream.of("AF_UNIX", "AF_INET", "AF_INET6")
                                    .filter(families::allows)
                                    .reduce((a, b) -> a + " " + b)
                                    .orElse("none")));
        }
        if (sandbox.calls().allows(RING.get(0))) {
            add(
                    "io-uring",
                    line,
                    "io_uring makes sockets of every family, and no filter sees it. "
                            + (sandbox.calls().otherwise().mayRun()
                                    ? "The unit does not deny it."
                                    : "The allow list has it, as @system-service and @aio do."),
                    Stream.of(UnitPhrases.denial(settings, RING)));
        }
        boolean streams =
                sandbox.descriptors().stream().anyMatch(each -> each.fd() <= 2 && each.is(Descriptor.Kind.JOURNAL));
        if ((noCall || (families.allowList() && families.families().isEmpty()))
                && streams
                && settings.unit.sockets().isEmpty()) {
            add(
                    "socket-streams",
                    line,
                    "The service may not call socket, but its standard output and error are Unix sockets to the journal.",
                    Stream.of(
                            "StandardOutput=append:/var/log/"
                                    + settings.unit.files().stem() + ".log",
                            "StandardError=inherit"));
        }
    }

    private void user() {
        Privileges privileges = Privileges.of(settings, Exemption.NONE, false);
        Set<?> held = sandbox.capabilities();
        boolean open = !sandbox.noNewPrivileges();
        if (!privileges.otherUser()
                || privileges.ambient().containsAll(held)
                || (!open && !settings.each(Privileges.BOUNDING).isEmpty())) {
            return;
        }
        add(
                "regains-capabilities",
                last(settings.each(settings.has("User") ? "User" : "DynamicUser")),
                open
                        ? "A set-uid program, or one with file capabilities, gives this user every capability of the"
                                + " bounding set. A filter implies NoNewPrivileges= only up to systemd 254."
                        : "With AmbientCapabilities=, and from systemd 255 with any filter, the command's own program gets"
                                + " its file capabilities despite NoNewPrivileges=. Only the bounding set rules them out.",
                Stream.concat(
                        Stream.of("NoNewPrivileges=yes").filter(any -> open),
                        UnitPhrases.bound(privileges.ambient().stream()
                                        .filter(held::contains)
                                        .toList())
                                .lines()));
    }

    /** These are mended by changing the line itself. */
    private void spelling() {
        for (UnitLine line : settings.unit.files().lines(settings.release).toList()) {
            Optional<String> key = SettingNames.meant(line.key());
            if (key.isEmpty() || line.section().startsWith("X-")) {
                continue;
            }
            List<String> words = UnitWords.of(line.list(), false).texts();
            if (!line.isIn(UnitLine.SERVICE)) {
                replace(
                        "wrong-section",
                        line,
                        "systemd reads this setting only in [Service]. Move it there:",
                        Stream.of("[Service]", key.get() + "=" + line.value()));
            } else if (!key.get().equals(line.key())) {
                replace(
                        "misspelt-setting",
                        line,
                        "systemd ignores a setting unless it is spelt exactly. Write:",
                        Stream.of(key.get() + "=" + line.value()));
            } else if (words.stream().anyMatch(word -> word.startsWith("#"))) {
                replace(
                        "comment-in-value",
                        line,
                        "A comment needs a line of its own: here systemd takes its words for the value. Write:",
                        Stream.of(line.key() + "=" + (line.inverted() ? "~" : "")
                                + words.stream()
                                        .takeWhile(word -> !word.startsWith("#"))
                                        .collect(Collectors.joining(" "))));
            } else if (words.stream().anyMatch(word -> word.startsWith("~"))) {
                tilde(line, words);
            }
        }
    }

    private void tilde(UnitLine line, List<String> words) {
        String plain = words.stream()
                .takeWhile(word -> !line.inverted() && !word.startsWith("~"))
                .collect(Collectors.joining(" "));
        String negated = words.stream()
                .dropWhile(word -> !line.inverted() && !word.startsWith("~"))
                .map(word -> word.replaceFirst("^~+", ""))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining(" "));
        replace(
                "tilde-inside",
                line,
                "A tilde counts only at the start of the value, and then for all of it. Anywhere else it negates nothing,"
                        + " and systemd ignores the word. Write:",
                Stream.of(plain, "~" + negated)
                        .filter(value -> value.matches(".*[^~].*"))
                        .map(value -> line.key() + "=" + value));
    }

    private Stream<String> reset(String key, String value) {
        return Stream.concat(Stream.of(key + "=").filter(any -> settings.has(key)), Stream.of(key + "=" + value));
    }

    private static UnitLine last(List<UnitLine> lines) {
        return lines.get(lines.size() - 1);
    }

    private void add(String kind, UnitLine line, String problem, Stream<String> mend) {
        replace(kind, line, problem + " Put this " + UnitPhrases.end(settings.unit) + ":", mend);
    }

    private void replace(String kind, UnitLine line, String problem, Stream<String> mend) {
        traps.add(new Origin.Trap(
                kind, line.place(), problem, mend.map(Text::printable).collect(Collectors.joining("\n"))));
    }
}
