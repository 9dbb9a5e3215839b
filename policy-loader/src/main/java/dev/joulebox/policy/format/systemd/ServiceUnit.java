package dev.joulebox.policy.format.systemd;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A service with all that bears on it.
 *
 * @param sockets the socket units that pass it descriptors
 * @param socketsSought false for a text that holds no socket unit, since a service need not name those that activate it
 * @param notes warnings about its files
 */
record ServiceUnit(UnitFiles files, List<UnitFiles> sockets, boolean socketsSought, List<String> notes) {
    /** With those of the sockets that name it, or that it names. */
    static ServiceUnit among(UnitFiles files, List<UnitFiles> sockets, boolean sought, List<String> notes) {
        List<String> own = files.names().stream().map(UnitFiles::prefix).toList();
        List<String> named = files.lines(UnitLine.SERVICE)
                .filter(line -> line.key().equals("Sockets"))
                .flatMap(ServiceUnit::socketsOf)
                .toList();
        return new ServiceUnit(
                files,
                sockets.stream()
                        .filter(socket ->
                                own.contains(activatedBy(socket)) || named.contains(UnitFiles.prefix(socket.name())))
                        .toList(),
                sought,
                notes);
    }

    private static String activatedBy(UnitFiles socket) {
        return socket.lines("Socket")
                .filter(line -> line.key().equals("Service") && line.value().endsWith(".service"))
                .map(line -> UnitFiles.prefix(line.value()))
                .reduce((earlier, later) -> later)
                .filter(prefix -> !prefix.contains("%"))
                .orElse(UnitFiles.prefix(socket.name()));
    }

    private static Stream<String> socketsOf(UnitLine line) {
        return UnitWords.of(line.value(), false).texts().stream()
                .filter(word -> word.endsWith(".socket"))
                .map(UnitFiles::prefix);
    }

    /** The lines that name a socket unit of its own which is not among the inputs. */
    List<UnitLine> missingSockets() {
        List<String> found =
                sockets.stream().map(socket -> UnitFiles.prefix(socket.name())).toList();
        String own = UnitFiles.prefix(files.name());
        return files.lines(SystemdRelease.NEWEST)
                .filter(line -> line.key().matches("Sockets|Requires|Requisite|Wants|BindsTo|PartOf|After|Also"))
                .filter(line -> socketsOf(line)
                        .map(prefix -> prefix.matches("%[pN]") ? own : prefix)
                        .anyMatch(prefix -> !found.contains(prefix)
                                && (prefix.equals(own) || line.key().equals("Sockets"))))
                .toList();
    }

    /** A user's own manager lacks the privileges for much of the sandbox, and starts the service without it. */
    boolean isOfAUser() {
        return files.texts().get(0).name().matches("(?s)(.*/)?systemd/user[^/]*/.*");
    }

    /** With one more drop-in, which applies last. */
    ServiceUnit with(UnitText dropIn) {
        List<UnitText> texts = new ArrayList<>(files.texts());
        texts.add(dropIn);
        return new ServiceUnit(new UnitFiles(files.names(), texts), sockets, socketsSought, notes);
    }
}
