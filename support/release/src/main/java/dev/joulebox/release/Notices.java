package dev.joulebox.release;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** THIRD-PARTY-NOTICES.txt: each component with its own licence and notice files, then each licence in full. */
final class Notices {
    private static final String RULE = "\n" + "=".repeat(100) + "\n";
    private static final String INTRODUCTION = """
            Third-party software in Joulebox

            Joulebox is under the Apache License, Version 2.0; see LICENSE. The jars in lib/ hold the software below,
            unchanged. Where its authors offer a choice of licences, the one named here is the one that Joulebox takes.
            Java and Go are not part of this archive. The bundled reviews name their sources, each in its own file.
            """;

    private Notices() {}

    static String of(List<Component> components) throws IOException {
        StringBuilder text = new StringBuilder(INTRODUCTION);
        SortedSet<String> licences = new TreeSet<>();
        Map<String, String> firstUse = new HashMap<>();
        for (Component component : components) {
            if (component.isOurs()) {
                continue;
            }
            licences.addAll(component.licences());
            text.append(RULE)
                    .append((component.key() + " " + component.version()).strip())
                    .append("\nIn: lib/" + component.jar().getFileName())
                    .append("\nLicence: " + String.join(" AND ", component.licences()) + "\n");
            component.copyright().ifPresent(line -> text.append(line).append('\n'));
            component.legalFiles().forEach((name, content) -> {
                String body = content.replace("\r\n", "\n").stripTrailing();
                String earlier = firstUse.putIfAbsent(body, name + " of " + component.key());
                text.append("\n--- " + name + "\n")
                        .append(earlier == null ? body : "The same as " + earlier + ", above.")
                        .append('\n');
            });
        }
        for (String licence : licences) {
            text.append(RULE).append("Licence text: " + licence + "\n\n").append(Licences.text(licence));
        }
        return text.toString();
    }
}
