package dev.joulebox.policy.format.systemd;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One command of an {@code Exec…=} line, after {@code config_parse_exec}.
 *
 * @param plain its text without {@code +} or {@code !}
 */
record UnitCommand(UnitLine line, Exemption exemption, String plain) {
    static final List<String> KEYS = List.of(
            "ExecCondition",
            "ExecStartPre",
            "ExecStart",
            "ExecStartPost",
            "ExecReload",
            "ExecReloadPost",
            "ExecStop",
            "ExecStopPost");

    private static final Pattern PREFIXES = Pattern.compile("[-@:|+!\"']*");

    /** What its prefix lifts. {@code !!} lifts nothing on a kernel with ambient capabilities, from 4.3 on. */
    enum Exemption {
        NONE,
        /** {@code !}: it stays root. */
        USER,
        /** {@code +}: the filters, the capabilities and the user. */
        SANDBOX
    }

    static List<UnitCommand> of(UnitSettings settings) {
        List<UnitCommand> commands = new ArrayList<>();
        KEYS.forEach(key -> settings.sinceReset(key).forEach(line -> split(line, commands)));
        return commands;
    }

    // line = command {";" command}
    private static void split(UnitLine line, List<UnitCommand> commands) {
        List<String> words = new ArrayList<>();
        for (UnitWords.Word word : UnitWords.of(line.value() + " ;", true).all()) {
            if ((words.isEmpty() ? word.text() : word.raw()).equals(";")) {
                add(line, words, commands);
            } else {
                words.add(word.raw());
            }
        }
        add(line, words, commands);
    }

    private static void add(UnitLine line, List<String> words, List<UnitCommand> commands) {
        String text = String.join(" ", words);
        words.clear();
        Matcher matcher = PREFIXES.matcher(text);
        if (!text.isEmpty() && matcher.lookingAt()) {
            String prefixes = matcher.group();
            String rest = text.substring(prefixes.length());
            // Prefixes are read after C escapes, so an escape here may spell one.
            Exemption exemption = prefixes.contains("+") || rest.startsWith("\\")
                    ? Exemption.SANDBOX
                    : prefixes.chars().filter(c -> c == '!').count() == 1 ? Exemption.USER : Exemption.NONE;
            commands.add(new UnitCommand(
                    line, exemption, exemption == Exemption.NONE ? text : prefixes.replaceAll("[+!]", "") + rest));
        }
    }

    boolean isMain() {
        return line.key().equals("ExecStart");
    }

    /** Whether {@code PermissionsStartOnly=} takes some command out of the sandbox, as {@code +} would. */
    static boolean startOnly(UnitSettings settings) {
        return settings.flag("PermissionsStartOnly") && !of(settings).stream().allMatch(UnitCommand::isMain);
    }

    /** The most that any of the unit's commands is spared. */
    static Exemption widest(UnitSettings settings) {
        return startOnly(settings)
                ? Exemption.SANDBOX
                : of(settings).stream()
                        .map(UnitCommand::exemption)
                        .max(Exemption::compareTo)
                        .orElse(Exemption.NONE);
    }
}
