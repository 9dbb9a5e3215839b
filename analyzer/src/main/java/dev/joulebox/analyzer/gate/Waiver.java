package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.corpus.yaml.YamlNode;
import dev.joulebox.plumbing.Digests;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Someone's acceptance of one CVE, or of one area's, for one subject and for a time.
 *
 * @param area present where {@code cve} is not
 * @param subject a name, or {@code *} for every subject
 * @param expires the last day on which it holds
 * @param policyRevision if present, the only policy for which it holds
 */
public record Waiver(
        Optional<CveId> cve,
        Optional<String> area,
        String subject,
        String reason,
        String owner,
        LocalDate expires,
        Optional<String> policyRevision) {
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 2 << 20;

    /** Reads a list of waivers, alone or under the key {@code waivers}. A file with only comments holds none. */
    public static List<Waiver> read(Path file) throws CorpusException {
        String text = TextInput.read(file, MAX_BYTES);
        if (text.lines().map(String::strip).allMatch(line -> line.isEmpty() || line.startsWith("#"))) {
            return List.of();
        }
        YamlNode root = YamlNode.parse(file.toString(), text);
        if (root.isMap()) {
            root.requireVersion("waiversVersion", VERSION).allowOnly("waiversVersion", "waivers");
        }
        List<Waiver> waivers = new ArrayList<>();
        for (YamlNode node : root.isMap() ? root.findList("waivers") : root.list()) {
            node.allowOnly("cve", "area", "subject", "reason", "owner", "expires", "expiry", "policyRevision");
            if (node.find("area").isEmpty()) {
                add(node, Optional.of(node.get("cve").as(CveId::parse)), Optional.empty(), waivers);
            } else if (node.find("cve").isPresent()) {
                throw node.get("area").error("give 'cve' or 'area', not both");
            }
            for (String area : node.findTexts("area")) {
                add(node, Optional.empty(), Optional.of(area.toLowerCase(Locale.ROOT)), waivers);
            }
        }
        return List.copyOf(waivers);
    }

    private static void add(YamlNode node, Optional<CveId> cve, Optional<String> area, List<Waiver> waivers)
            throws CorpusException {
        Optional<YamlNode> expiry = node.find("expiry");
        if (expiry.isPresent() && node.find("expires").isPresent()) {
            throw expiry.get().error("give 'expires' or 'expiry', not both");
        }
        Optional<YamlNode> pin = node.find("policyRevision");
        for (YamlNode subject : node.get("subject").list()) {
            waivers.add(new Waiver(
                    cve,
                    area,
                    subject.text(),
                    node.get("reason").text(),
                    node.get("owner").text(),
                    (expiry.isPresent() ? expiry.get() : node.get("expires")).date(),
                    pin.isEmpty() ? Optional.empty() : Optional.of(pin.get().as(Digests::parse))));
        }
    }

    /** "CVE-2026-43499", or "the area io-uring". */
    public String covers() {
        return cve.map(CveId::toString).orElseGet(() -> ofArea(area.orElseThrow()));
    }

    static String ofArea(String name) {
        return "the area " + name;
    }

    boolean fits(Subject other) {
        return policyRevision.map(other.policyRevision()::equals).orElse(true);
    }

    boolean isExpired(LocalDate today) {
        return today.isAfter(expires);
    }
}
