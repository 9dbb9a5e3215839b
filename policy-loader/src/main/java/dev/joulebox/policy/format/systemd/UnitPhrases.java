package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lines for the end of a unit. Each is offered only if reading the unit with it shows the effect under every release. */
record UnitPhrases(ServiceUnit unit, String where) implements Origin.Phrases {
    UnitPhrases(ServiceUnit unit) {
        this(unit, end(unit));
    }

    @Override
    public Origin.Phrases after(Capability dropped) {
        return drop(dropped)
                .map(paste -> new UnitPhrases(plus(paste.text()), where))
                .orElse(this);
    }

    @Override
    public Optional<Origin.Paste> deny(List<String> syscalls) {
        UnitSandbox before = UnitSandbox.of(unit, SystemdRelease.ALL);
        List<String> calls = Stream.concat(
                        syscalls.stream(),
                        Multiplexed.ALL.stream()
                                .filter(call -> syscalls.contains(call.syscall())
                                        && before.refusals().abis().contains(Abi.I386))
                                .map(Multiplexed::multiplexer))
                .distinct()
                .toList();
        String line = denial(new UnitSettings(unit, SystemdRelease.NEWEST), calls);
        // A first filter makes systemd keep capabilities across the change of user, from 255 on.
        String text = before.capabilities().containsAll(with(line).capabilities())
                ? line
                : line + "\n" + bound(before.capabilities());
        UnitSandbox after = with(text);
        boolean works = !calls.isEmpty()
                && calls.stream().noneMatch(call -> after.calls().allows(call) || Abi.X86_64.skipsFilters(call));
        return works ? Optional.of(paste(text)) : Optional.empty();
    }

    @Override
    public Optional<Origin.Paste> drop(Capability capability) {
        // A release that does not know the one name on a line with a tilde gives every capability back.
        String text = Privileges.isRecent(capability)
                ? bound(UnitSandbox.of(unit, SystemdRelease.ALL).capabilities().stream()
                        .filter(other -> other != capability)
                        .toList())
                : Privileges.BOUNDING + "=~" + capability;
        return with(text).capabilities().contains(capability) ? Optional.empty() : Optional.of(paste(text));
    }

    /** The calls fail, and do not kill. An error number that repeats the unit's own would keep it from starting. */
    static String denial(UnitSettings settings, List<String> calls) {
        String suffix = CallList.refusal(settings).equals(Action.KILL_PROCESS) ? ":EPERM" : "";
        return CallList.KEY + "=~" + calls.stream().map(call -> call + suffix).collect(Collectors.joining(" "));
    }

    /** Makes the bounding set these, whatever came before. */
    static String bound(Collection<Capability> capabilities) {
        String names = capabilities.stream().sorted().map(Capability::toString).collect(Collectors.joining(" "));
        return Privileges.BOUNDING + "=" + (names.isEmpty() ? "" : "\n" + Privileges.BOUNDING + "=" + names);
    }

    private UnitSandbox with(String text) {
        return UnitSandbox.of(plus(text), SystemdRelease.ALL);
    }

    private ServiceUnit plus(String text) {
        try {
            UnitText dropIn = UnitText.parse(
                    unit.files().texts().get(0).start().file(),
                    "",
                    ("[Service]\n" + text).lines().toList(),
                    1);
            return unit.with(dropIn);
        } catch (PolicyException e) {
            throw new IllegalStateException("a bug in Joulebox: its own lines do not parse", e);
        }
    }

    private Origin.Paste paste(String text) {
        return new Origin.Paste(where, text);
    }

    /** Where a line applies after all the others. */
    static String end(ServiceUnit unit) {
        List<UnitText> texts = unit.files().texts();
        String last = texts.get(texts.size() - 1).name();
        return texts.size() == 1
                ? "at the end of [Service]"
                : "under [Service], in a drop-in of "
                        + Text.printable(unit.files().name()) + " whose name sorts after "
                        + Text.printable(last.substring(last.lastIndexOf('/') + 1));
    }
}
