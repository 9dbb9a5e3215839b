package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Descriptor.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The descriptors that a service starts with, after {@code setup_input}, {@code setup_output} and {@code
 * service_collect_fds}. Where one may be of several kinds, the first has its number and the others come last.
 */
final class UnitDescriptors {
    private static final List<Optional<Kind>> ANY = List.of(Optional.empty());
    private static final String SHARED = "null|tty|socket|fd|fd:.*|file:[/%].*";
    private static final String INPUTS = SHARED + "|tty-force|tty-fail|data";
    private static final String OUTPUTS = SHARED + "|inherit|(journal|kmsg|syslog)(\\+console)?";

    private UnitDescriptors() {}

    static List<Descriptor> of(UnitSettings settings) {
        List<Optional<Kind>> passed = passed(settings.unit);
        String outputs = OUTPUTS
                + (settings.release.since(SystemdRelease.V247) ? "|append:[/%].*" : "")
                + (settings.release.since(SystemdRelease.V252) ? "|truncate:[/%].*" : "");
        String input = value(settings, "StandardInput", INPUTS, "null");
        if (input.equals("null") && settings.has("StandardInputData", "StandardInputText")) {
            input = "data";
        }
        String output = value(settings, "StandardOutput", outputs, "inherit");
        if (output.equals("inherit")) {
            output = input.matches("tty.*|socket|fd.*") ? input : "journal";
        }
        String error = value(settings, "StandardError", outputs, "inherit");

        List<List<Optional<Kind>>> open = new ArrayList<>();
        Stream.of(input, output, error.equals("inherit") ? output : error)
                .forEach(stream -> open.add(kinds(stream, passed)));
        passed.forEach(kind -> open.add(List.of(kind)));
        if (hasUnknown(settings)) {
            open.add(ANY);
        }
        if (!settings.unit.socketsSought()) {
            open.add(of(Kind.SOCKET));
        }
        List<Descriptor> first = new ArrayList<>();
        open.forEach(kinds -> first.add(new Descriptor(first.size(), kinds.get(0))));
        return Descriptor.union(
                first,
                open.stream()
                        .flatMap(List::stream)
                        .distinct()
                        .map(kind -> new Descriptor(0, kind))
                        .toList());
    }

    /** The store may hold whatever an earlier run put there, and {@code OpenFile=} opens any kind of file. */
    static boolean hasUnknown(UnitSettings settings) {
        return settings.has("OpenFile", "LUOSession")
                || !value(settings, "FileDescriptorStoreMax", ".+", "0").equals("0");
    }

    private static String value(UnitSettings settings, String key, String valid, String otherwise) {
        return settings.last(key, value -> Optional.of(value).filter(text -> text.matches(valid)))
                .orElse(otherwise);
    }

    private static List<Optional<Kind>> kinds(String stream, List<Optional<Kind>> passed) {
        String[] parts = stream.split(":", 2);
        return switch (parts[0]) {
            case "null" -> of(Kind.NULL);
            case "tty", "tty-force", "tty-fail" -> of(Kind.TERMINAL);
            case "data" -> of(Kind.FILE, Kind.PIPE);
            case "socket", "fd" -> passed.isEmpty() ? ANY : passed;
            case "file", "append", "truncate" -> ofPath(parts[1]);
            default -> of(Kind.JOURNAL); // connect_logger_as
        };
    }

    /** systemd opens whatever is at the path, and connects to it if that is a socket. */
    private static List<Optional<Kind>> ofPath(String path) {
        if (path.equals("/dev/null")) {
            return of(Kind.NULL);
        }
        if (path.contains("..") || path.matches("/[/.]*(dev/|proc/|sys/|%).*|%[^LSCEhtTV].*")) {
            return ANY;
        }
        return path.matches("(/var/log|%L)/.*") ? of(Kind.FILE) : of(Kind.FILE, Kind.PIPE, Kind.SOCKET);
    }

    private static List<Optional<Kind>> passed(ServiceUnit unit) {
        List<Optional<Kind>> all = new ArrayList<>();
        for (UnitFiles socket : unit.sockets()) {
            List<Optional<Kind>> own = new ArrayList<>();
            for (UnitLine line : socket.lines("Socket").toList()) {
                if (line.key()
                        .matches(
                                "Listen(Stream|Datagram|SequentialPacket|Netlink|FIFO|Special|MessageQueue|USBFunction)")) {
                    if (line.value().isEmpty()) {
                        own.clear();
                    } else {
                        own.addAll(listened(line.key()));
                    }
                }
            }
            all.addAll(own);
        }
        if (!unit.missingSockets().isEmpty()) {
            all.addAll(ANY);
        }
        return all;
    }

    private static List<Optional<Kind>> listened(String key) {
        return switch (key) {
            case "ListenFIFO" -> of(Kind.PIPE);
            case "ListenSpecial", "ListenMessageQueue", "ListenUSBFunction" -> ANY;
            default -> of(Kind.SOCKET);
        };
    }

    private static List<Optional<Kind>> of(Kind... kinds) {
        return Stream.of(kinds).map(Optional::of).toList();
    }
}
