package dev.joulebox.analyzer.scan;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** grype's and Trivy's JSON. A kernel's report runs to hundreds of megabytes, so it is read a match at a time. */
final class ScannerJson {
    /** The packages that distributions build from the kernel's source. */
    private static final Pattern KERNEL_PACKAGE =
            Pattern.compile("(?i)(.*[-_/.])?(kernel|vmlinu[xz]).*|linux([-_\\d].*)?"
                    + "|(.*-)?(lib)?(perf|bpftool|cpupower|usbip|rtla|rv|kmp|hyperv)([-\\d].*)?");

    private static final Pattern NAMED_LIKE_IT = Pattern.compile("(?i)linux-(pam|base|atm|firmware)(-.*)?");

    /** Keys that Trivy writes even when it finds nothing. */
    private static final Set<String> OF_TRIVY = Set.of("artifactname", "artifacttype", "clustername", "target");

    private final String file;
    private final JsonParser json;
    private final ScannerList list;
    private boolean recognised;
    private int suppressed;

    private ScannerJson(String file, JsonParser json, ScannerList list) {
        this.file = file;
        this.json = json;
        this.list = list;
    }

    static void read(String file, InputStream in, ScannerList list, Consumer<String> warn)
            throws IOException, CorpusException {
        try (JsonParser json = new JsonMapper().createParser(in)) {
            ScannerJson reader = new ScannerJson(file, json, list);
            reader.scan();
            if (reader.suppressed > 0) {
                warn.accept(file + ": matches that the scanner itself ignored are left out: " + reader.suppressed);
            }
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = e.getOriginalMessage().lines().findFirst().orElse("").replaceAll(" \\(start marker.*", "");
            throw new CorpusException(file, at == null ? "" : "line " + at.getLineNr(), "not valid JSON: " + cause);
        }
    }

    /** Lists are found at any depth, as in Trivy's report of a cluster, and in each of several joined reports. */
    private void scan() throws IOException, CorpusException {
        while (json.nextToken() != null) {
            if (json.currentToken() == JsonToken.FIELD_NAME) {
                String key = json.currentName().toLowerCase(Locale.ROOT);
                boolean isList = json.nextToken() == JsonToken.START_ARRAY;
                boolean ofTrivy =
                        json.currentName().equals("Vulnerabilities") || (recognised && key.equals("vulnerabilities"));
                recognised |= OF_TRIVY.contains(key)
                        && Character.isUpperCase(json.currentName().charAt(0));
                if (isList && (key.equals("matches") || ofTrivy)) {
                    recognised = true;
                    matches(ofTrivy);
                } else if (isList && (key.equals("ignoredmatches") || key.equals("experimentalmodifiedfindings"))) {
                    for (; json.nextToken() != JsonToken.END_ARRAY; suppressed++) {
                        json.skipChildren();
                    }
                } else if (key.equals("descriptor") || key.equals("source") || key.equals("metadata")) {
                    json.skipChildren();
                }
            }
        }
        if (!recognised) {
            throw new CorpusException(
                    file,
                    "",
                    "this JSON is neither grype's (-o json) nor Trivy's (--format json). Give one, or the ids as text");
        }
    }

    private void matches(boolean ofTrivy) throws IOException, CorpusException {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            int line = json.currentTokenLocation().getLineNr();
            JsonNode match = json.readValueAsTree();
            String pointer = ofTrivy ? "/VulnerabilityID" : "/vulnerability/id";
            if (match == null || match.at(pointer).asText("").isBlank()) {
                throw new CorpusException(
                        file,
                        "line " + line,
                        "a match has no " + pointer.substring(1).replace('/', '.'));
            }
            String id = match.at(pointer).asText();
            if (ofTrivy) {
                String name = match.path("PkgName").asText("");
                list.add(id, name, mayBeKernel(name));
            } else {
                grype(id, match);
            }
        }
    }

    /** An advisory, such as Oracle's or Amazon's, stands for the CVEs that it relates to. */
    private void grype(String id, JsonNode match) throws CorpusException {
        JsonNode artifact = match.path("artifact");
        String name = artifact.path("name").asText("");
        boolean ofKernel = mayBeKernel(name)
                || artifact.path("type").asText().startsWith("linux-kernel")
                || artifact.path("upstreams").findValuesAsText("name").stream().anyMatch(ScannerJson::mayBeKernel);
        List<String> ids = new ArrayList<>();
        for (JsonNode related : match.path("relatedVulnerabilities")) {
            CveId.tryParse(related.path("id").asText()).ifPresent(cve -> ids.add(cve.toString()));
        }
        if (ids.isEmpty() || CveId.tryParse(id).isPresent()) {
            ids.add(id);
        }
        for (String each : ids) {
            list.add(each, name, ofKernel);
        }
    }

    private static boolean mayBeKernel(String name) {
        return name.isBlank()
                || (KERNEL_PACKAGE.matcher(name).matches()
                        && !NAMED_LIKE_IT.matcher(name).matches());
    }
}
