package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.systemd.UnitCommand.Exemption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes a service's bundle for the releases that the options leave open, and says what that leaves out. */
record UnitReader(ServiceUnit unit) implements PolicySource.Reader {
    private static final int NAMED_DIFFERENCES = 6;
    private static final int NAMED_SETTINGS = 100;

    @Override
    public Bundle read(ReadOptions options, List<String> warnings) throws PolicyException {
        List<UnitSettings> readings = SystemdRelease.standingFor(options.systemd()).stream()
                .map(release -> new UnitSettings(unit, release))
                .toList();
        List<UnitSandbox> each = readings.stream().map(UnitSandbox::of).toList();
        UnitSandbox weakest = UnitSandbox.weakest(each);
        Origin.Place start = unit.files().texts().get(0).start();

        warnings.addAll(unit.notes());
        assumptions(readings.get(readings.size() - 1), start, warnings);
        list(SettingNames::isUnmodelled, "not modelled, and credited with nothing", warnings);
        list(SettingNames.OF_FILES::contains, "credited with a mount namespace, and no limit on files", warnings);
        List<String> differing =
                each.stream().flatMap(weakest::differences).distinct().toList();
        if (!differing.isEmpty()) {
            warnings.add(start + ": systemd " + readings.get(0).release + " to "
                    + readings.get(readings.size() - 1).release + " differ on " + some(differing, NAMED_DIFFERENCES)
                    + ", so whatever one of them allows counts as allowed"
                    + (options.systemd().isEmpty() ? "; name yours with --systemd-version" : ""));
        }
        ignored(readings, warnings);
        try {
            return weakest.bundle(options.arch());
        } catch (PolicyException e) {
            throw e.in(start + ": the unit's filters are too large");
        }
    }

    @Override
    public Map<String, ReadOptions> versions(ReadOptions options) throws PolicyException {
        return SystemdRelease.standingFor(options.systemd()).stream()
                .collect(Collectors.toMap(
                        release -> "systemd " + release, release -> options.withSystemd(release.number)));
    }

    private void assumptions(UnitSettings settings, Origin.Place start, List<String> warnings) {
        List<UnitCommand> commands = UnitCommand.of(settings);
        if (commands.isEmpty()) {
            warnings.add(start + ": the unit has no command; it is read as it would confine one");
        }
        if (UnitCommand.widest(settings) == Exemption.SANDBOX) {
            Origin.Place place = commands.stream()
                    .filter(command -> command.exemption() == Exemption.SANDBOX)
                    .map(UnitCommand::line)
                    .findFirst()
                    .orElseGet(() -> settings.each("PermissionsStartOnly").get(0))
                    .place();
            warnings.add(place + ": a command runs outside the sandbox, so the unit's filters, user and capabilities"
                    + " are not credited");
        }
        if (unit.isOfAUser()) {
            warnings.add(start + ": a user's manager may be unable to set up namespaces and a device cgroup, so they"
                    + " are not credited");
        }
        unit.missingSockets().stream()
                .findFirst()
                .ifPresent(
                        line -> warnings.add(
                                line.place() + ": the service's socket unit is not among the inputs, so"
                                        + " it may pass a descriptor of any kind; put it beside the service, or name both to systemctl cat"));
        if (!unit.socketsSought() && unit.missingSockets().isEmpty()) {
            warnings.add(
                    start
                            + ": a socket unit that this text does not show may pass the service a socket; give the unit's own file, or add the sockets to systemctl cat");
        }
        if (UnitDescriptors.hasUnknown(settings)) {
            warnings.add(start
                    + ": by OpenFile= or its descriptor store, the service may start with a descriptor of any kind");
        }
        unit.sockets().stream()
                .flatMap(socket -> socket.lines("Socket"))
                .filter(line -> line.key().startsWith("Exec") && !line.value().isEmpty())
                .forEach(line -> warnings.add(line.place() + ": a socket unit's own commands are not assessed"));
    }

    private void list(Predicate<String> which, String what, List<String> warnings) {
        List<UnitLine> lines = unit.files()
                .lines(UnitLine.SERVICE)
                .filter(line -> which.test(line.key()))
                .toList();
        List<String> keys = lines.stream()
                .map(line -> Text.printable(Text.shortened(line.key(), 60)) + "=")
                .distinct()
                .toList();
        if (!lines.isEmpty()) {
            warnings.add(lines.get(0).place() + ": " + what + ": " + some(keys, NAMED_SETTINGS));
        }
    }

    private void ignored(List<UnitSettings> readings, List<String> warnings) {
        unit.files().texts().forEach(text -> warnings.addAll(text.strays()));
        unit.files()
                .lines(SystemdRelease.NEWEST)
                .filter(line -> !line.isIn(UnitLine.SERVICE) && !line.section().matches("Install|X-.*"))
                .filter(line ->
                        !line.isIn("Unit") || SettingNames.meant(line.key()).isPresent())
                .forEach(line -> warnings.add(
                        line.place() + ": systemd ignores " + Text.quote(line.key()) + ", which is not in [Service]"));
        Map<UnitSettings.Ignored, List<String>> by = new LinkedHashMap<>();
        for (UnitSettings reading : readings) {
            reading.ignored.forEach(
                    item -> by.computeIfAbsent(item, key -> new ArrayList<>()).add(reading.release.toString()));
        }
        by.forEach((item, releases) -> warnings.add(item.place() + ": systemd "
                + (releases.size() == readings.size() ? "" : "(" + String.join(", ", releases) + ") ") + "ignores "
                + item.what()));
    }

    private static String some(List<String> names, int most) {
        return names.stream().limit(most).collect(Collectors.joining(", "))
                + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
    }
}
