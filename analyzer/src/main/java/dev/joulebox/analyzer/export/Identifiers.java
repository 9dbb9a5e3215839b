package dev.joulebox.analyzer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import java.net.URLEncoder;
import java.util.UUID;

/** Names for other tools' formats. None is random, so that the same inputs give the same bytes. */
final class Identifiers {
    private Identifiers() {}

    static UUID of(String content) {
        return UUID.nameUUIDFromBytes(content.getBytes(UTF_8));
    }

    static String purl(Subject subject) {
        return "pkg:generic/joulebox/" + encode(subject.name()) + "@" + encode(subject.policyRevision());
    }

    static String kernelPurl(Assessment assessment) {
        return "pkg:generic/linux@" + encode(assessment.host().kernel().toString());
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
