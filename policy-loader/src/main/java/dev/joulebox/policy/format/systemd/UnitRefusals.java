package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.FilterBuilder;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The filters of every setting but {@code SystemCallFilter=}, after {@code seccomp-util.c}, as rules that each refuse
 * something. Two releases surely refuse what a rule of both does.
 *
 * @param abis those that {@code SystemCallArchitectures=} leaves, on either architecture
 */
record UnitRefusals(Set<Abi> abis, Map<Rule, Action> rules) {
    static final String ARCHITECTURES = "SystemCallArchitectures";

    record Rule(Abi abi, String call, List<Condition> conditions) {}

    private static final List<Abi> EVERY = List.of(Abi.values());
    private static final Action EPERM = Action.errno(1);
    private static final Action ENOSYS = Action.errno(38);
    private static final Action EAFNOSUPPORT = Action.errno(97);
    private static final Map<String, Abi> COMPAT = Map.of("x86", Abi.I386, "x32", Abi.X32, "arm", Abi.ARM);

    /** Each leaves the native ABI, which systemd never takes away. */
    private static final String OTHER_NAMES =
            "native|x86-64|arm64|mips(64)?(-le)?|mips64(-le)?-n32|ppc(64(-le)?)?|s390x?";

    static final UnitRefusals NONE = new UnitRefusals(Set.copyOf(EVERY), Map.of());

    static UnitRefusals of(UnitSettings settings) {
        UnitRefusals all = new UnitRefusals(abis(settings), new LinkedHashMap<>());
        all.families(FamilyList.of(settings));
        all.namespaces(NamespaceList.of(settings), settings.release);
        // From 254 on, systemd asks for PR_SET_MDWE where the kernel has it, and then installs no filter.
        if (settings.flag("MemoryDenyWriteExecute") && !settings.release.since(SystemdRelease.V254)) {
            all.writeExecute();
        }
        if (settings.flag("RestrictRealtime")) {
            all.realtime();
        }
        if (settings.flag("RestrictSUIDSGID") || Privileges.isSealedByDynamicUser(settings)) {
            all.setId(settings.release);
        }
        if (settings.flag("LockPersonality")) {
            // Personality= may choose PER_LINUX32, which is 8, in place of PER_LINUX.
            long mask = settings.has("Personality") ? ~8L : -1L;
            all.add(EVERY, "personality", EPERM, new Condition(0, mask, Comparison.NE, 0));
        }
        all.outright(settings, settings.flag("ProtectKernelTunables"), "_sysctl");
        all.outright(settings, settings.flag("ProtectKernelModules"), "@module");
        all.outright(settings, settings.flag("ProtectKernelLogs"), "syslog");
        all.outright(settings, settings.flag("ProtectClock"), "@clock");
        all.outright(settings, settings.flag("PrivateDevices"), "@raw-io");
        all.outright(settings, Isolation.hostname(settings).equals("yes"), "sethostname", "setdomainname");
        return all;
    }

    private static Set<Abi> abis(UnitSettings settings) {
        Set<Abi> left = EnumSet.noneOf(Abi.class);
        for (UnitLine line : settings.sinceReset(ARCHITECTURES)) {
            for (String word : UnitWords.of(line.value(), true).whole()) {
                if (COMPAT.containsKey(word) || word.matches(OTHER_NAMES)) {
                    left.addAll(List.of(Abi.X86_64, Abi.AARCH64, COMPAT.getOrDefault(word, Abi.X86_64)));
                } else if (!word.matches("riscv64|parisc(64)?|loongarch64")) {
                    // Whether systemd knows those depends on its libseccomp.
                    settings.ignoreWord(line, word, "architecture");
                }
            }
        }
        return left.isEmpty() ? NONE.abis : left;
    }

    /** i386 is left alone, since {@code socketcall} hides the family. Each test is of all 64 bits. */
    private void families(FamilyList list) {
        List<Abi> covered = EVERY.stream().filter(abi -> abi != Abi.I386).toList();
        for (int family = 0; family <= FamilyList.LAST; family++) {
            if (!list.allows(family)) {
                add(covered, "socket", EAFNOSUPPORT, Condition.equalTo(0, family));
            }
        }
        if (list.allowList()) {
            add(covered, "socket", EAFNOSUPPORT, new Condition(0, -1L, Comparison.GT, FamilyList.LAST));
        }
    }

    private void namespaces(NamespaceList list, SystemdRelease release) {
        if (list.refused().isEmpty()) {
            return;
        }
        if (release.since(SystemdRelease.V252)) {
            add(EVERY, "clone3", ENOSYS);
        }
        if (list.all()) {
            add(EVERY, "setns", EPERM);
        }
        add(EVERY, "setns", EPERM, Condition.equalTo(1, 0));
        for (int flag : list.refused()) {
            add(EVERY, "unshare", EPERM, bits(0, flag));
            add(EVERY, "clone", EPERM, bits(0, flag));
            add(EVERY, "setns", EPERM, bits(1, flag));
        }
    }

    private void writeExecute() {
        int exec = 4;
        int writeExec = 6;
        int shmExec = 0x8000;
        add(List.of(Abi.X86_64, Abi.X32, Abi.AARCH64), "mmap", EPERM, bits(2, writeExec));
        add(List.of(Abi.I386), "mmap", EPERM);
        add(EVERY, "mmap2", EPERM, bits(2, writeExec));
        add(EVERY, "mprotect", EPERM, bits(2, exec));
        add(EVERY, "pkey_mprotect", EPERM, bits(2, exec));
        add(List.of(Abi.X86_64, Abi.X32, Abi.AARCH64, Abi.ARM), "shmat", EPERM, bits(2, shmExec));
    }

    /** All but SCHED_OTHER, SCHED_BATCH and SCHED_IDLE, which are 0, 3 and 5. */
    private void realtime() {
        for (int policy : List.of(1, 2, 4)) {
            add(EVERY, "sched_setscheduler", EPERM, Condition.equalTo(1, policy));
        }
        add(EVERY, "sched_setscheduler", EPERM, new Condition(1, -1L, Comparison.GT, 5));
    }

    private void setId(SystemdRelease release) {
        int create = 0x40;
        boolean recent = release.since(SystemdRelease.V252);
        for (int mode : List.of(04000, 02000)) {
            List.of("chmod", "fchmod", "mkdir", "mknod", "creat")
                    .forEach(call -> add(EVERY, call, EPERM, bits(1, mode)));
            List.of("fchmodat", "mkdirat", "mknodat").forEach(call -> add(EVERY, call, EPERM, bits(2, mode)));
            add(recent ? EVERY : List.of(), "fchmodat2", EPERM, bits(2, mode));
            add(recent ? EVERY : Arch.X86_64.abis(), "open", EPERM, bits(1, create), bits(2, mode));
            add(EVERY, "openat", EPERM, bits(2, create), bits(3, mode));
        }
        add(EVERY, "openat2", recent ? ENOSYS : EPERM);
    }

    private void outright(UnitSettings settings, boolean set, String... names) {
        for (String name : set ? List.of(names) : List.<String>of()) {
            CallGroups.calls(name, settings.release).stream().sorted().forEach(call -> add(EVERY, call, EPERM));
        }
    }

    private static Condition bits(int argument, int bits) {
        return Condition.masked(argument, bits, bits);
    }

    private void add(List<Abi> covered, String call, Action action, Condition... conditions) {
        covered.stream()
                .filter(abi -> CallGroups.number(abi, call).isPresent())
                .forEach(abi -> rules.put(new Rule(abi, call, List.of(conditions)), action));
    }

    /** The other supplies the error numbers. */
    UnitRefusals orWeaker(UnitRefusals other) {
        Set<Abi> either = EnumSet.copyOf(abis);
        either.addAll(other.abis);
        Map<Rule, Action> both = new LinkedHashMap<>(other.rules);
        both.keySet().retainAll(rules.keySet());
        return new UnitRefusals(either, both);
    }

    boolean refusesNothing() {
        return equals(NONE);
    }

    FilterBuilder filter(List<Abi> left) {
        FilterBuilder builder = FilterBuilder.withDefault(Action.ALLOW)
                .otherAbis(abis.equals(NONE.abis) ? Action.ALLOW : Action.KILL_THREAD);
        left.forEach(builder::abi);
        rules.forEach((rule, action) -> {
            if (left.contains(rule.abi)) {
                // On a 32-bit ABI, libseccomp compares the low halves alone.
                long width = rule.abi == rule.abi.arch().nativeAbi() ? -1L : Condition.LOW_HALF;
                builder.rule(
                        rule.abi,
                        CallGroups.number(rule.abi, rule.call).orElseThrow(),
                        action,
                        rule.conditions.stream()
                                .map(c -> new Condition(c.index(), c.mask() & width, c.comparison(), c.value()))
                                .toList());
            }
        });
        return builder;
    }
}
