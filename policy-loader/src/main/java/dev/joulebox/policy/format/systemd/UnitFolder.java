package dev.joulebox.policy.format.systemd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.PolicyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a unit's drop-ins, aliases and sockets, as {@code unit_file_find_dropin_paths} does. A folder that is on
 * systemd's search path, of this machine or of an unpacked root, brings the rest of that path with it: an override in
 * {@code /etc} can undo what a unit in {@code /usr} says.
 */
final class UnitFolder {
    static final String TYPES = "(?:service|socket|timer|target|path|slice|mount|automount|swap|scope|device)";

    /** First to last. */
    private static final List<String> SEARCH_PATH = List.of("""
            etc/systemd/system.control run/systemd/system.control run/systemd/transient run/systemd/generator.early \
            etc/systemd/system etc/systemd/system.attached run/systemd/system run/systemd/system.attached \
            run/systemd/generator usr/local/lib/systemd/system usr/lib/systemd/system lib/systemd/system \
            run/systemd/generator.late""".split(" ", -1));

    private static final Path NULL = Path.of("/dev/null");

    /** The kernel's limit. */
    private static final int MAX_LINKS = 40;

    private static final int MAX_DROP_INS = 1000;

    /** Each drop-in and socket unit that some service was given. */
    final Set<Path> used = new HashSet<>();

    private final Optional<Path> root;
    private final List<Path> folders;

    /** By name, the first on the path. */
    private final Map<String, Path> entries = new TreeMap<>();

    private final Map<String, List<String>> aliases = new TreeMap<>();
    private @Nullable List<UnitFiles> sockets;

    UnitFolder(Path folder) throws PolicyException {
        Path absolute = folder.toAbsolutePath().normalize();
        root = SEARCH_PATH.stream()
                .filter(absolute::endsWith)
                .max(Comparator.comparingInt(String::length))
                .map(tail -> absolute.resolve(tail.replaceAll("[^/]+", "..")).normalize());
        folders = root.map(top -> SEARCH_PATH.stream()
                        .map(top::resolve)
                        .map(each -> isSame(each, absolute) ? folder : each)
                        .distinct()
                        .toList())
                .orElse(List.of(folder));
        for (Path each : folders) {
            list(each).forEach(entry -> entries.putIfAbsent(PolicyFile.name(entry), entry));
        }
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            if (entry.getKey().matches(".+\\.(service|socket)")) {
                String own = PolicyFile.name(target(entry.getValue()));
                if (isAlias(entry.getKey(), own)) {
                    aliases.computeIfAbsent(own, key -> new ArrayList<>()).add(entry.getKey());
                }
            }
        }
    }

    /** By name; nothing, if it is no folder. */
    static List<Path> list(Path folder) throws PolicyException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.sorted(Comparator.comparing(Path::toString)).toList();
        } catch (IOException e) {
            throw InputFile.failure(folder.toString(), e);
        }
    }

    /** Where a link leads. In an unpacked root, an absolute one starts at that root. */
    Path target(Path link) throws PolicyException {
        Path path = link;
        for (int i = 0; i < MAX_LINKS && !path.equals(NULL) && Files.isSymbolicLink(path); i++) {
            try {
                Path next = Files.readSymbolicLink(path);
                path = next.isAbsolute() && root.isPresent() && !next.equals(NULL)
                        ? root.get().resolve(next.getRoot().relativize(next))
                        : path.resolveSibling(next);
            } catch (IOException e) {
                throw InputFile.failure(path.toString(), e);
            }
        }
        return path;
    }

    /** Nothing, if it is masked. */
    byte[] bytes(Path file) throws PolicyException {
        Path target = target(file);
        if (target.equals(NULL)) {
            return new byte[0];
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new PolicyException(file + ": not a regular file");
        }
        return InputFile.bytes(target);
    }

    List<String> lines(Path file) throws PolicyException {
        return UnitText.lines(file, bytes(file));
    }

    /** The name that a unit has for systemd: that of the file which an alias links to, with the alias's instance. */
    String ownName(String name, Path file) throws PolicyException {
        String own = PolicyFile.name(target(file));
        return isAlias(PolicyFile.name(file), own) && entries.containsKey(own) ? withInstance(own, name) : name;
    }

    /** Whether it is a link to a unit of another name in the same folder. */
    boolean isAliasBeside(Path file) throws PolicyException {
        String own = PolicyFile.name(target(file));
        return isAlias(PolicyFile.name(file), own) && isSame(target(file), target(file.resolveSibling(own)));
    }

    /** A link from an instance to a template is no alias of the template. */
    private static boolean isAlias(String link, String own) {
        return !own.equals(link) && own.matches(".+\\.(service|socket)") && own.contains("@.") == link.contains("@.");
    }

    private static String withInstance(String template, String instance) {
        int at = instance.indexOf('@');
        return template.contains("@.") && at >= 0 ? UnitFiles.prefix(template) + instance.substring(at) : template;
    }

    /** The main file of a unit, or of its template. */
    Optional<Path> find(String name) {
        return Optional.ofNullable(entries.getOrDefault(name, entries.get(template(name))));
    }

    /** The instances of a template that have drop-ins of their own. */
    List<String> instances(String template) {
        return entries.keySet().stream()
                .filter(name -> name.endsWith(".service.d"))
                .map(name -> name.substring(0, name.length() - ".d".length()))
                .filter(name -> !name.equals(template) && template(name).equals(template))
                .toList();
    }

    static String template(String name) {
        return name.replaceFirst("@.*(\\.[a-z]+)$", "@$1");
    }

    ServiceUnit service(String name, Path file, List<String> lines) throws PolicyException {
        UnitFiles files = unit(name, file, lines);
        List<String> notes = new ArrayList<>();
        Optional<Path> first = find(name);
        if (root.isPresent() && first.isPresent() && !isSame(target(first.get()), target(file))) {
            notes.add(file + ": systemd reads " + Text.printable(first.get().toString()) + " in place of this file");
        }
        ServiceUnit service = ServiceUnit.among(files, sockets(), true, notes);
        Stream.concat(Stream.of(files), service.sockets().stream())
                .flatMap(unit -> unit.texts().stream())
                .forEach(text -> used.add(text.start().file()));
        return service;
    }

    private static boolean isSame(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException e) {
            return false;
        }
    }

    private UnitFiles unit(String name, Path file, List<String> lines) throws PolicyException {
        List<String> names = new ArrayList<>(List.of(name));
        Stream.of(name, template(name))
                .distinct()
                .flatMap(each -> aliases.getOrDefault(each, List.of()).stream())
                .forEach(alias -> names.add(withInstance(alias, name)));
        List<UnitText> texts = new ArrayList<>();
        texts.add(UnitText.parse(file, file.toAbsolutePath().toString(), lines, 1));
        long size = 0;
        for (Path dropIn : dropIns(names)) {
            byte[] bytes = bytes(dropIn);
            size += bytes.length;
            if (size > UnitText.MAX_BYTES) {
                throw new PolicyException(dropIn + ": the unit's drop-ins are larger than the limit of 2 MiB");
            }
            texts.add(dropIn(dropIn, bytes));
        }
        return UnitFiles.of(names, texts);
    }

    /** In the order of their file names. Of those with one name, the most specific and the first on the path wins. */
    List<Path> dropIns(List<String> names) throws PolicyException {
        List<Path> holders = new ArrayList<>();
        for (String name : names) {
            folders.forEach(folder -> stems(name).forEach(stem -> holders.add(folder.resolve(stem + ".d"))));
        }
        folders.forEach(folder -> holders.add(folder.resolve(names.get(0).replaceFirst(".*\\.", "") + ".d")));
        Map<String, Path> files = new TreeMap<>();
        for (Path holder : holders) {
            for (Path file : entries.containsKey(PolicyFile.name(holder)) ? list(target(holder)) : List.<Path>of()) {
                if (PolicyFile.name(file).matches("(?s)[^.].*\\.conf")) {
                    files.putIfAbsent(PolicyFile.name(file), file);
                }
            }
        }
        if (files.size() > MAX_DROP_INS) {
            throw new PolicyException(
                    holders.get(0) + ": the unit has more than the limit of " + MAX_DROP_INS + " drop-ins");
        }
        return List.copyOf(files.values());
    }

    /** {@code a-b@c.service}, {@code a-b@.service}, {@code a-.service}, {@code a-@c.service}, {@code a-@.service}. */
    private static List<String> stems(String name) {
        List<String> stems = new ArrayList<>(List.of(name));
        boolean instance = !template(name).equals(name);
        if (instance) {
            stems.addAll(stems(template(name)));
        }
        String prefix = UnitFiles.prefix(name);
        int dash = prefix.lastIndexOf('-', prefix.length() - 2);
        if (dash > 0) {
            stems.addAll(stems(prefix.substring(0, dash + 1)
                    + name.substring(instance ? prefix.length() : name.lastIndexOf('.'))));
        }
        return stems;
    }

    /** systemd drops the rest of a drop-in at the first line that is not UTF-8, and starts the service all the same. */
    private static UnitText dropIn(Path file, byte[] bytes) throws PolicyException {
        List<String> raw = new String(bytes, UTF_8).lines().toList();
        for (int i = 0; i < raw.size(); i++) {
            if (raw.get(i).indexOf('\0') >= 0
                    || (raw.get(i).indexOf('\ufffd') >= 0 && !UnitText.isComment(raw.get(i)))) {
                throw new PolicyException(
                        file + ":" + (i + 1) + ": systemd skips what is not UTF-8; save the drop-in as UTF-8");
            }
        }
        return UnitText.parse(file, file.toString(), UnitText.lines(file, bytes), 1);
    }

    private List<UnitFiles> sockets() throws PolicyException {
        if (sockets == null) {
            List<UnitFiles> found = new ArrayList<>();
            for (Map.Entry<String, Path> entry : entries.entrySet()) {
                Path file = entry.getValue();
                if (entry.getKey().matches("[^.].*\\.socket") && Files.isRegularFile(target(file))) {
                    found.add(unit(entry.getKey(), file, lines(file)));
                }
            }
            sockets = found;
        }
        return sockets;
    }
}
