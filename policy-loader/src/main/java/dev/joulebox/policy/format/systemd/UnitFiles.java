package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.PolicyException;
import java.util.List;
import java.util.stream.Stream;

/**
 * One unit, of any type.
 *
 * @param names its own, such as {@code web.service}, and then its aliases
 * @param texts its main file, and then its drop-ins in the order in which they apply
 */
record UnitFiles(List<String> names, List<UnitText> texts) {

    static UnitFiles of(List<String> names, List<UnitText> texts) throws PolicyException {
        if (texts.stream()
                        .mapToLong(text -> text.lines().size() + text.strays().size())
                        .sum()
                > UnitText.MAX_SETTINGS) {
            throw new PolicyException(texts.get(0).start() + ": with its drop-ins, the unit has more than the limit of "
                    + UnitText.MAX_SETTINGS + " settings");
        }
        return new UnitFiles(names, texts);
    }

    String name() {
        return names.get(0);
    }

    String stem() {
        return name().substring(0, name().lastIndexOf('.'));
    }

    Stream<UnitLine> lines(SystemdRelease release) {
        return texts.stream().flatMap(text -> text.lines(release).stream());
    }

    Stream<UnitLine> lines(String section) {
        return lines(SystemdRelease.NEWEST).filter(line -> line.isIn(section));
    }

    /** What a template, its instances and their sockets have in common: the name up to its {@code @} or its type. */
    static String prefix(String name) {
        int at = name.indexOf('@');
        return name.substring(0, at >= 0 ? at : Math.max(0, name.lastIndexOf('.')));
    }
}
