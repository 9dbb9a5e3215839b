package dev.joulebox.analyzer.gate;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An earlier {@code --format json} report. It is read a finding at a time, and keys that are not needed are skipped. */
public final class Baseline {
    private static final List<String> REQUIRED = List.of("schemaVersion", "kernel", "subjects", "findings");
    private static final Set<String> HOST_KEYS = Set.of("kernel", "upstream", "arch");

    private final String file;
    private final List<Subject> subjects = new ArrayList<>();
    private final Map<CveId, Map<String, Standing>> standings = new HashMap<>();

    private final Set<String> trusted = new HashSet<>();
    private final Map<String, String> host = new HashMap<>();

    private Baseline(String file) {
        this.file = file;
    }

    public static Baseline read(Path file) throws CorpusException, PolicyException {
        Baseline baseline = new Baseline(file.toString());
        try (InputStream in = Files.newInputStream(file);
                JsonParser json = new JsonMapper().createParser(in)) {
            baseline.report(json);
        } catch (JsonProcessingException e) {
            String cause = e.getOriginalMessage().lines().findFirst().orElse("").replaceAll(" \\(start marker.*", "");
            throw baseline.error(e.getLocation(), "not a JSON report: " + cause);
        } catch (IOException e) {
            throw new CorpusException(file.toString(), e);
        }
        return baseline;
    }

    public String file() {
        return file;
    }

    /** Refuses a host that the baseline says nothing about: what was accepted there was not accepted here. */
    public void requireServes(Assessment assessment) throws CorpusException {
        Host now = assessment.host();
        Host then;
        try {
            KernelRelease kernel = KernelRelease.parse(host.getOrDefault("kernel", ""));
            then = new Host(
                    host.containsKey("upstream") ? KernelRelease.parse(host.get("upstream")) : kernel,
                    Optional.ofNullable(host.get("arch")).flatMap(Arch::named),
                    Optional.empty());
        } catch (IllegalArgumentException e) {
            throw new CorpusException(file, "", "its kernel cannot be assessed: " + e.getMessage());
        }
        Optional<String> why = Upgrade.whyUnrelated(then.kernel(), now.kernel());
        for (Subject subject : assessment.subjects()) {
            if (why.isEmpty() && !then.architectures().containsAll(assessment.architectures(subject))) {
                throw new CorpusException(
                        file,
                        "",
                        "this is a baseline of " + then.architectures().get(0) + " alone, and " + subject.name()
                                + " is judged on " + assessment.architectures(subject)
                                + ". Give the same --arch, or make a new baseline");
            }
        }
        if (why.isPresent()) {
            throw new CorpusException(
                    file,
                    "",
                    "this is a baseline of Linux " + host.get("kernel") + ", and the kernel is " + now.kernel() + ", "
                            + why.get() + ". Make a baseline of that kernel");
        }
    }

    List<Subject> subjects() {
        return List.copyOf(subjects);
    }

    /** Empty when the baseline lacks the CVE or the subject, or had the CVE patched: either way it accepts nothing. */
    Optional<Standing> standing(CveId id, Subject subject) {
        // The findings of a trusted part were not judged as a guest's are, whatever a guest is now called.
        return subject.isUntrusted() && trusted.contains(subject.name())
                ? Optional.empty()
                : Optional.ofNullable(standings.getOrDefault(id, Map.of()).get(subject.name()));
    }

    private void report(JsonParser json) throws IOException, CorpusException, PolicyException {
        Set<String> seen = new HashSet<>();
        boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
        while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            JsonToken value = json.nextToken();
            seen.add(key);
            if (key.equals("schemaVersion") && !json.getText().equals(String.valueOf(Version.JSON_SCHEMA))) {
                throw error(
                        json.currentTokenLocation(),
                        "this Joulebox reads schemaVersion " + Version.JSON_SCHEMA + ", not " + json.getText());
            } else if (HOST_KEYS.contains(key) && value == JsonToken.VALUE_STRING) {
                host.put(key, json.getText());
            } else if (!key.equals("subjects") && !key.equals("findings")) {
                json.skipChildren();
            } else if (value != JsonToken.START_ARRAY) {
                throw error(json.currentTokenLocation(), "'" + key + "' must be a list");
            } else {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    JsonLocation at = json.currentTokenLocation();
                    if (key.equals("subjects")) {
                        subject(json.readValueAsTree(), at);
                    } else {
                        finding(json.readValueAsTree(), at);
                    }
                }
            }
        }
        for (String key : REQUIRED) {
            if (!seen.contains(key)) {
                throw new CorpusException(
                        file, "", "it has no '" + key + "'; a baseline is the output of joulebox-assess --format json");
            }
        }
    }

    private void subject(JsonNode node, JsonLocation at) throws CorpusException, PolicyException {
        String name = node.path("name").asText();
        if (name.isEmpty() || !node.path("bundle").isObject()) {
            throw error(at, "a subject needs its 'name' and its 'bundle'");
        }
        String place = file + ": subject " + Text.quote(name);
        List<Bundle> builds = new ArrayList<>(List.of(BundleJson.fromTree(place, node.path("bundle"))));
        for (JsonNode build : node.path("otherBuilds")) {
            builds.add(BundleJson.fromTree(place, build));
        }
        Map<ContainerRuntime, Bundle> byRuntime = new EnumMap<>(ContainerRuntime.class);
        for (ContainerRuntime runtime : ContainerRuntime.values()) {
            JsonNode reading = node.path("byRuntime").path(runtime.toString());
            if (reading.isObject()) {
                byRuntime.put(runtime, BundleJson.fromTree(place, reading));
            }
        }
        Subject subject = Subject.ofBuilds(name, word(Role.class, node, "role", at), builds)
                .withRuntimes(byRuntime);
        subjects.add(subject);
        if (!subject.isUntrusted()) {
            trusted.add(name);
        }
    }

    private void finding(JsonNode node, JsonLocation at) throws CorpusException {
        CveId id = CveId.tryParse(node.path("cve").asText())
                .orElseThrow(() -> error(at, "a finding needs a 'cve' such as CVE-2026-43499"));
        JsonNode review = node.path("review");
        boolean unconfirmed = review.isObject() && !review.path("confirmed").asBoolean();
        for (Map.Entry<String, JsonNode> entry : node.path("subjects").properties()) {
            Classification classification = word(Classification.class, entry.getValue(), "classification", at);
            if (classification != Classification.PATCHED) {
                Standing standing = new Standing(
                        classification,
                        node.path("host").asText().equalsIgnoreCase(HostStatus.AFFECTED.label()),
                        entry.getValue().path("area").asText().matches("closed|outside"),
                        entry.getValue()
                                .at("/evidence/openRoutes")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList(),
                        node.path("kev").asBoolean(),
                        unconfirmed,
                        review.path("stale").asBoolean());
                standings.computeIfAbsent(id, key -> new HashMap<>()).put(entry.getKey(), standing);
            }
        }
    }

    private <E extends Enum<E>> E word(Class<E> type, JsonNode node, String key, JsonLocation at)
            throws CorpusException {
        String text = node.path(key).asText();
        for (E value : type.getEnumConstants()) {
            if (value.toString().equalsIgnoreCase(text)) {
                return value;
            }
        }
        throw error(at, "'" + key + "' is " + Text.quote(text) + ", not one of " + List.of(type.getEnumConstants()));
    }

    private CorpusException error(@Nullable JsonLocation at, String cause) {
        return new CorpusException(file, at == null ? "" : "line " + at.getLineNr(), cause);
    }
}
