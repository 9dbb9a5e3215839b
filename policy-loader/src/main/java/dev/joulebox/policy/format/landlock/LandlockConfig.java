package dev.joulebox.policy.format.landlock;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.LandlockRight.Kind;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One Landlock layer from landlockconfig files, JSON or TOML. A right that a rule uses is handled. Several files compose
 * as that library composes them: the rules and variables add up, and only rights that every file handles stay handled.
 */
public final class LandlockConfig {
    static final List<String> SECTIONS = List.of("ruleset", "pathBeneath", "netPort", "variable");

    /** The format names no right after this ABI's, so a loader may handle none. */
    private static final int NEWEST_ABI = 6;

    /** Variables multiply, so a small file could otherwise stand for any number of paths. */
    private static final int MAX_PATHS = 10_000;

    private static final int MAX_PATH_LENGTH = 4096;
    private static final Pattern GROUP = Pattern.compile("(?:abi|v([1-6]))\\.(all|read_execute|read_write)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$|\\$\\{([^}]*)(}?)");

    private final Map<String, Set<String>> variables = new HashMap<>();
    private final Map<String, Set<LandlockRight>> paths = new LinkedHashMap<>();
    private final Map<Integer, Set<LandlockRight>> ports = new TreeMap<>();

    private long written;

    private LandlockConfig() {}

    static boolean recognises(Node root) {
        return SECTIONS.stream()
                .anyMatch(key -> root.value().has(key) || root.value().has(snake(key)));
    }

    static Landlock read(List<Node> files) throws PolicyException {
        LandlockConfig config = new LandlockConfig();
        for (Node file : files) {
            for (Node variable : only(file, "abi", "variable", "ruleset", "pathBeneath", "netPort")
                    .list("variable", node -> node.only("name", "literal"))) {
                config.variables
                        .computeIfAbsent(variable.get("name").text(), name -> new LinkedHashSet<>())
                        .addAll(variable.list("literal", Node::text));
            }
        }
        Set<LandlockRight> handled = EnumSet.allOf(LandlockRight.class);
        for (Node file : files) {
            handled.retainAll(config.add(file));
        }
        List<Landlock.PathRule> paths = new ArrayList<>();
        List<Landlock.PortRule> ports = new ArrayList<>();
        config.paths.values().removeIf(access -> access.retainAll(handled) && access.isEmpty());
        config.ports.values().removeIf(access -> access.retainAll(handled) && access.isEmpty());
        config.paths.forEach((path, access) -> paths.add(new Landlock.PathRule(path, access)));
        config.ports.forEach((port, access) -> ports.add(new Landlock.PortRule(port, access)));
        int abi = handled.stream().mapToInt(LandlockRight::sinceAbi).max().orElse(1);
        return new Landlock(abi, List.of(new Landlock.Layer(handled, paths, ports)));
    }

    /** Takes one file's rules, and returns what it handles. */
    private Set<LandlockRight> add(Node file) throws PolicyException {
        Optional<Integer> abi = file.optional("abi", node -> Math.min(node.integer(1, Integer.MAX_VALUE), NEWEST_ABI));
        Set<LandlockRight> handled = EnumSet.noneOf(LandlockRight.class);
        for (Node ruleset : file.list("ruleset", node -> only(node, "handledAccessFs", "handledAccessNet", "scoped"))) {
            handled.addAll(rights(items(ruleset, "handledAccessFs"), Kind.FS, abi));
            handled.addAll(rights(items(ruleset, "handledAccessNet"), Kind.NET, abi));
            handled.addAll(rights(items(ruleset, "scoped"), Kind.SCOPE, abi));
        }
        for (Node rule : items(file, "pathBeneath")) {
            Set<LandlockRight> access =
                    rights(required(only(rule, "allowedAccess", "parent"), "allowedAccess"), Kind.FS, abi);
            handled.addAll(access);
            for (Node parent : required(rule, "parent")) {
                List<String> expanded = expand(parent);
                written += expanded.size();
                if (written > 10L * MAX_PATHS) {
                    throw parent.error(
                            "the rules name a path more than " + 10 * MAX_PATHS + " times, which is the limit");
                }
                expanded.forEach(path -> paths.computeIfAbsent(path, p -> EnumSet.noneOf(LandlockRight.class))
                        .addAll(access));
                checkCount(parent, paths.size());
            }
        }
        for (Node rule : items(file, "netPort")) {
            Set<LandlockRight> access =
                    rights(required(only(rule, "allowedAccess", "port"), "allowedAccess"), Kind.NET, abi);
            handled.addAll(access);
            for (Node port : required(rule, "port")) {
                ports.computeIfAbsent(port.integer(0, 65535), p -> EnumSet.noneOf(LandlockRight.class))
                        .addAll(access);
            }
        }
        return handled;
    }

    private static Set<LandlockRight> rights(List<Node> names, Kind kind, Optional<Integer> abi)
            throws PolicyException {
        Set<LandlockRight> rights = EnumSet.noneOf(LandlockRight.class);
        for (Node name : names) {
            Matcher group = GROUP.matcher(name.text());
            if (!group.matches() || (kind != Kind.FS && !group.group(2).equals("all"))) {
                rights.add(name.oneOf(LandlockRight.ofAbi(Landlock.LATEST_ABI, kind)));
                continue;
            }
            int version = group.group(1) != null
                    ? Integer.parseInt(group.group(1))
                    : abi.orElseThrow(() -> name.error("a group of rights needs 'abi' at the top of the file"));
            LandlockRight.ofAbi(version, kind).stream()
                    .filter(right -> inGroup(right, group.group(2)))
                    .forEach(rights::add);
        }
        return rights;
    }

    private static boolean inGroup(LandlockRight right, String group) {
        return switch (group) {
            case "read_write" -> right != LandlockRight.EXECUTE;
            case "read_execute" ->
                Set.of(LandlockRight.EXECUTE, LandlockRight.READ_FILE, LandlockRight.READ_DIR, LandlockRight.REFER)
                        .contains(right);
            default -> true;
        };
    }

    private List<String> expand(Node template) throws PolicyException {
        String text = template.text();
        checkLength(template, text);
        List<String> results = List.of("");
        Matcher reference = VARIABLE.matcher(text);
        int done = 0;
        while (reference.find()) {
            Set<String> values = reference.group(1) == null ? Set.of("$") : variables.get(reference.group(1));
            if (values == null || "".equals(reference.group(2))) {
                throw template.error(Text.quote(reference.group()) + " is not a variable of this configuration");
            }
            checkCount(template, (long) results.size() * values.size());
            List<String> longer = new ArrayList<>();
            for (String start : results) {
                for (String value : values) {
                    longer.add(checkLength(template, start + text.substring(done, reference.start()) + value));
                }
            }
            results = longer;
            done = reference.end();
        }
        String rest = text.substring(done);
        return results.stream().map(start -> start + rest).toList();
    }

    private static void checkCount(Node at, long count) throws PolicyException {
        if (count > MAX_PATHS) {
            throw at.error("the rules come to more than " + MAX_PATHS + " paths, which is the limit");
        }
    }

    private static String checkLength(Node at, String path) throws PolicyException {
        if (path.length() > MAX_PATH_LENGTH) {
            throw at.error("the path is longer than Linux's limit of " + MAX_PATH_LENGTH);
        }
        return path;
    }

    private static Node only(Node node, String... keys) throws PolicyException {
        return node.only(Arrays.stream(keys)
                .flatMap(key -> List.of(key, snake(key)).stream())
                .distinct()
                .toArray(String[]::new));
    }

    private static List<Node> items(Node node, String key) throws PolicyException {
        List<Node> items = new ArrayList<>(node.list(key, item -> item));
        if (!snake(key).equals(key)) {
            items.addAll(node.list(snake(key), item -> item));
        }
        return items;
    }

    private static List<Node> required(Node node, String key) throws PolicyException {
        List<Node> items = items(node, key);
        if (items.isEmpty()) {
            throw node.error("'" + key + "' (in TOML, '" + snake(key) + "') is missing or empty");
        }
        return items;
    }

    /** TOML's spelling of a JSON key. */
    private static String snake(String key) {
        return key.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }
}
