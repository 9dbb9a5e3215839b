package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Accounts for what belongs to systemd in one folder: each entry is a service, a part of one, or skipped for a reason. */
final class FolderOfUnits {
    private static final String UNIT = "[^.].*\\." + UnitFolder.TYPES;
    private static final String DROP_INS = "([^.].*\\.)?" + UnitFolder.TYPES + "\\.d";
    private static final String LINKS = UNIT + "\\.(wants|requires|upholds)";

    private final UnitFolder units;
    private final PolicySource.Sink sink;
    private final List<Path> taken = new ArrayList<>();

    private FolderOfUnits(UnitFolder units, PolicySource.Sink sink) {
        this.units = units;
        this.sink = sink;
    }

    /** Returns the entries that it has accounted for. */
    static List<Path> read(Path folder, PolicySource.Sink sink) throws PolicyException {
        List<Path> entries = UnitFolder.list(folder).stream()
                .filter(entry ->
                        PolicyFile.name(entry).matches(Files.isDirectory(entry) ? DROP_INS + "|" + LINKS : UNIT))
                .toList();
        if (entries.isEmpty()) {
            return List.of();
        }
        FolderOfUnits reader = new FolderOfUnits(new UnitFolder(folder), sink);
        for (Path entry : entries) {
            String name = PolicyFile.name(entry);
            if (name.endsWith(".service")) {
                reader.service(entry);
            } else if (name.endsWith(".service.d")) {
                reader.overridden(entry, name.substring(0, name.length() - ".d".length()));
            }
        }
        for (Path entry : entries) {
            reader.rest(entry);
        }
        return reader.taken;
    }

    private void service(Path file) throws PolicyException {
        taken.add(file);
        Path target = units.target(file);
        String own = PolicyFile.name(target);
        if (!Files.exists(target)) {
            sink.skip(file, "a link to a unit that is not here", true);
        } else if (units.bytes(file).length == 0) {
            sink.skip(file, "a masked unit", false);
        } else if (units.isAliasBeside(file)) {
            sink.skip(file, "another name of " + Text.printable(own), false);
        } else {
            SystemdFormat.read(file, units.lines(file), units, sink);
        }
    }

    /** Drop-ins make a subject of an instance, and of a service whose main file is elsewhere on the search path. */
    private void overridden(Path dropIns, String name) throws PolicyException {
        Optional<Path> file = units.find(name);
        if (file.isPresent()
                && !Files.exists(dropIns.resolveSibling(name))
                && Files.isRegularFile(units.target(file.get()))
                && units.bytes(file.get()).length > 0) {
            sink.accept(SystemdFormat.source(SystemdFormat.named(name, file.get(), units)));
        }
    }

    private void rest(Path entry) throws PolicyException {
        String name = PolicyFile.name(entry);
        if (name.matches(DROP_INS)) {
            taken.add(entry);
            for (Path file : UnitFolder.list(entry)) {
                if (!units.used.contains(file)) {
                    skipDropIn(file, name);
                }
            }
        } else if (name.matches(LINKS)) {
            if (UnitFolder.list(entry).stream().allMatch(Files::isSymbolicLink)) {
                taken.add(entry);
                sink.skip(entry, "links that enable units", false);
            }
        } else if (units.used.contains(entry)) {
            taken.add(entry);
        } else if (!name.endsWith(".service") && isUnit(entry)) {
            taken.add(entry);
            sink.skip(entry, name.endsWith(".socket") ? "a socket whose service is not here" : "not a service", false);
        }
    }

    private void skipDropIn(Path file, String folder) {
        String unit = folder.substring(0, folder.length() - ".d".length());
        if (!PolicyFile.name(file).matches("(?s)[^.].*\\.conf")) {
            sink.skip(file, "systemd reads only the drop-ins named *.conf", false);
        } else if (unit.matches(".*[^-]\\.service") && units.find(unit).isEmpty()) {
            sink.skip(file, "a drop-in whose unit is not here", true);
        } else {
            sink.skip(file, "a drop-in that applies to no service here", false);
        }
    }

    private boolean isUnit(Path file) throws PolicyException {
        return !Files.isRegularFile(units.target(file))
                || UnitText.firstStatement(units.lines(file)).matches("(\\[[A-Z].*)?");
    }
}
