package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A service unit with its drop-ins and sockets, a folder of units, or what {@code systemctl cat} prints. */
public final class SystemdFormat extends PolicyFormat {
    static final String LONE_DROP_IN = "a drop-in means nothing without its unit; put the unit beside the drop-in's"
            + " folder, or give the output of systemctl cat";

    private static final String SERVICE = ".service";

    /** Each may stand for 500 calls, under each release. The longest list that names no call twice has some 600. */
    private static final int MAX_FILTER_WORDS = 5000;

    /** Enough to get past the longest licence. */
    private static final int TELLING_LINES = 2000;

    public SystemdFormat() {
        super("systemd", "a systemd service unit", "(?m:^\\[Service]$)");
    }

    @Override
    public Optional<Policies> recognise(PolicyFile file) {
        List<String> lines = Io.text(file.bytes).lines().limit(TELLING_LINES).toList();
        boolean unit = PolicyFile.endsWith(file.path, SERVICE)
                || UnitText.firstStatement(lines).matches("\\[(Unit|Service|Install|Socket|Timer)].*")
                || !CatOutput.headers(lines).isEmpty();
        return unit
                ? Optional.of(sink -> file(file.path, UnitText.lines(file.path, file.bytes), sink))
                : Optional.empty();
    }

    @Override
    public List<Path> gather(Path folder, String subject, List<Path> files, PolicySource.Sink sink)
            throws PolicyException {
        return FolderOfUnits.read(folder, sink);
    }

    private static void file(Path file, List<String> lines, PolicySource.Sink sink) throws PolicyException {
        Path folder = folderOf(file);
        String holder = PolicyFile.name(folder);
        if (PolicyFile.endsWith(file, ".conf") && holder.matches("(.*\\.)?service\\.d")) {
            String name = holder.substring(0, holder.length() - ".d".length());
            UnitFolder units = new UnitFolder(folder.resolve("..").normalize());
            Path main = units.find(name).orElseThrow(() -> new PolicyException(file + ": " + LONE_DROP_IN));
            sink.accept(source(named(name, main, units)));
            return;
        }
        if (!PolicyFile.name(file).endsWith(SERVICE)) {
            alone(file, lines, sink);
            return;
        }
        UnitFolder units = new UnitFolder(folder);
        read(file, lines, units, sink);
        for (String instance : units.instances(PolicyFile.name(file))) {
            sink.accept(source(checked(units.service(units.ownName(instance, file), file, lines))));
        }
    }

    private static Path folderOf(Path file) {
        return Optional.ofNullable(file.getParent()).orElse(Path.of(""));
    }

    /** A file named {@code *.service}: a main file, or the output of {@code systemctl cat} under that name. */
    static void read(Path file, List<String> lines, UnitFolder units, PolicySource.Sink sink) throws PolicyException {
        String own = units.ownName(PolicyFile.name(file), file);
        // People begin a unit with its path, too. With drop-ins beside it, it is surely what systemd reads.
        if (CatOutput.headers(lines).size() < 2 || !units.dropIns(List.of(own)).isEmpty()) {
            sink.accept(source(checked(units.service(own, file, lines))));
        } else {
            alone(file, lines, sink);
        }
    }

    /** A text that has no drop-ins beside it. */
    private static void alone(Path file, List<String> lines, PolicySource.Sink sink) throws PolicyException {
        List<CatOutput.Header> headers = CatOutput.headers(lines);
        if (headers.isEmpty()) {
            UnitText text = UnitText.parse(file, file.toString(), lines, 1);
            List<String> names = List.of(new PolicyFile(file, new byte[0]).stem() + SERVICE);
            if (!text.sections().contains(UnitLine.SERVICE)) {
                throw new PolicyException(text.start() + ": the unit has no [Service] section; name a service's unit");
            }
            if (PolicyFile.endsWith(file, ".conf")
                    && text.lines().stream().noneMatch(line -> line.key().equals("ExecStart"))) {
                throw new PolicyException(file + ": " + LONE_DROP_IN);
            }
            sink.accept(source(
                    checked(ServiceUnit.among(UnitFiles.of(names, List.of(text)), List.of(), false, List.of()))));
        } else {
            catenated(file, CatOutput.units(file, lines, headers), sink);
        }
    }

    static ServiceUnit named(String name, Path file, UnitFolder units) throws PolicyException {
        return checked(units.service(units.ownName(name, file), file, units.lines(file)));
    }

    private static void catenated(Path file, List<UnitFiles> all, PolicySource.Sink sink) throws PolicyException {
        if (all.stream().noneMatch(unit -> unit.name().endsWith(SERVICE))) {
            throw new PolicyException(all.get(0).texts().get(0).start() + ": none of these units is a service");
        }
        List<UnitFiles> sockets =
                all.stream().filter(unit -> unit.name().endsWith(".socket")).toList();
        for (UnitFiles unit : all) {
            if (unit.name().endsWith(SERVICE)) {
                sink.accept(source(checked(ServiceUnit.among(unit, sockets, !sockets.isEmpty(), List.of()))));
            } else if (!unit.name().endsWith(".socket")) {
                sink.skip(
                        file,
                        "line " + unit.texts().get(0).start().line() + ": " + Text.printable(unit.name())
                                + " is not a service",
                        false);
            }
        }
    }

    /** Refuses what systemd would not start, where reading on could only mislead. */
    private static ServiceUnit checked(ServiceUnit unit) throws PolicyException {
        List<UnitText> texts = unit.files().texts();
        if (texts.get(0).lines().isEmpty() && texts.get(0).strays().isEmpty() && texts.size() == 1) {
            throw new PolicyException(texts.get(0).start().file() + ": the unit is empty, or masked");
        }
        // A unit such as systemd-reboot.service has an action in place of a command.
        boolean acts = unit.files().lines("Unit").anyMatch(line -> line.key().equals("SuccessAction"));
        if (!acts && texts.stream().noneMatch(text -> text.sections().contains(UnitLine.SERVICE))) {
            throw new PolicyException(texts.get(0).start()
                    + ": the unit has no [Service] section; systemd takes that name only in this letter case");
        }
        int words = 0;
        for (UnitLine line : unit.files().lines(UnitLine.SERVICE).toList()) {
            if (line.key().equals(CallList.KEY)) {
                words += UnitWords.of(line.value(), false).all().size();
            }
            if (words > MAX_FILTER_WORDS) {
                throw new PolicyException(line.place() + ": " + CallList.KEY + "= has more than the limit of "
                        + MAX_FILTER_WORDS + " words");
            }
        }
        return unit;
    }

    static PolicySource source(ServiceUnit unit) {
        Origin.Place start = unit.files().texts().get(0).start();
        return new PolicySource(start.file(), unit.files().stem(), new UnitReader(unit))
                .from(new Origin(Optional.of(start), UnitTraps.of(unit), new UnitPhrases(unit)));
    }
}
