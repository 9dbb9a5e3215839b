package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each change is made as a user would make it, with the text that the advice gives, and then assessed. */
class AdviseTest {
    private static final String UNIT = """
            [Service]
            ExecStart=/usr/bin/web
            User=web
            NoNewPrivileges=yes
            RestrictNamespaces=yes
            ProtectKernelTunables=yes
            PrivateDevices=yes
            CapabilityBoundingSet=CAP_NET_RAW CAP_NET_ADMIN CAP_CHOWN
            AmbientCapabilities=CAP_NET_RAW CAP_NET_ADMIN
            """;

    @TempDir
    static Path folder;

    private static Deployment start;
    private static Run advice;
    private static JsonNode report;

    /** A host laid out as a root, and one service. */
    private record Deployment(Map<String, String> files) {
        Deployment with(String file, String text) {
            Map<String, String> changed = new HashMap<>(files);
            changed.put(file, text);
            return new Deployment(changed);
        }

        Deployment plus(String file, String line) {
            return with(file, files.getOrDefault(file, "") + line + "\n");
        }

        Deployment after(JsonNode change) {
            String what = change.path("what").asText();
            String paste = change.at("/paste/text").asText();
            return switch (change.path("kind").asText()) {
                case "upgrade" -> with("release", what);
                case "config" ->
                    with(
                            "config",
                            files.get("config").replaceFirst("(?m)^" + what + "=.*$", Matcher.quoteReplacement(paste)));
                case "module" ->
                    (paste.startsWith("install")
                                    ? plus("root/etc/modprobe.d/joulebox.conf", paste)
                                    : with("root/proc/cmdline", files.get("root/proc/cmdline") + " " + paste))
                            .with(
                                    "root/proc/modules",
                                    files.get("root/proc/modules").replaceAll("(?m)^" + what + " .*\n", ""));
                case "sysctl" -> with("root/proc/sys/" + what.replace('.', '/'), paste.replaceFirst(".*= ?", ""));
                default -> plus("web.service", paste);
            };
        }

        Run run(String... first) throws IOException {
            Path copy = Files.createTempDirectory(folder, "deployment");
            Deployment laidOut = with("root/proc/sys/kernel/osrelease", files.get("release"))
                    .with("root/boot/config-" + files.get("release"), files.get("config"));
            for (Map.Entry<String, String> file : laidOut.files.entrySet()) {
                Files.createDirectories(copy.resolve(file.getKey()).getParent());
                Files.writeString(copy.resolve(file.getKey()), file.getValue());
            }
            List<Object> args = new ArrayList<>(List.of(first));
            args.addAll(List.of("--host", copy.resolve("root"), "--policy", copy.resolve("web.service")));
            args.addAll(List.of(
                    "--systemd-version=257",
                    "--feed=" + folder.resolve("feed"),
                    "--reviews=" + folder.resolve("reviews")));
            return Run.of(args.toArray()).exits(0);
        }

        JsonNode assess() throws IOException {
            return run("--format=json").json();
        }
    }

    @BeforeAll
    static void advise() throws Exception {
        List<String> files = List.of(
                "fs/jfs/super.c",
                "fs/jfs/inode.c",
                "net/tipc/socket.c",
                "fs/smb/server/smb2pdu.c",
                "net/netfilter/nf_tables_api.c");
        for (int i = 0; i < files.size(); i++) {
            publish("CVE-2026-90010" + i, files.get(i));
        }
        review("CVE-2099-0002", "{capability: CAP_NET_RAW, scope: initial}");
        review("CVE-2099-0003", "{syscall: io_uring_setup, exact: true}");
        review("CVE-2099-0004", "{syscall: futex, exact: true}");
        start = new Deployment(Map.of(
                "release", "6.12.20",
                "config", Files.readString(Needs.shared("data/kconfig/Debian_13_Trixie_x86_64.config")),
                "root/proc/modules", "ext4 1 1 - Live 0x0\nnf_tables 1 1 - Live 0x0\n",
                "root/proc/cmdline", "ro",
                "web.service", UNIT));
        advice = start.run("advise", "--format=json");
        report = start.assess();
    }

    /** A flaw in this file that no release of 6.12 fixes. */
    private static void publish(String cve, String file) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("feed")).resolve(cve + ".json"), """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"assignerOrgId": "f4215fc3-5b6b-47ff-a258-f7189bd81038", "cveId": "%s", "state": "PUBLISHED"},
                 "containers": {"cna": {"title": "A made-up flaw",
                  "affected": [{"product": "Linux", "vendor": "Linux", "defaultStatus": "affected", "programFiles": ["%s"],
                   "versions": [{"version": "6.1", "status": "affected"},
                    {"version": "0", "lessThan": "6.1", "status": "unaffected", "versionType": "semver"},
                    {"version": "6.19", "lessThanOrEqual": "*", "status": "unaffected", "versionType": "original_commit_for_fix"}]}]}}}
                """.formatted(cve, file));
    }

    private static void review(String cve, String requires) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("reviews")).resolve(cve + ".yaml"),
                Cases.review(requires).replace(Cases.CVE, cve));
    }

    private static List<JsonNode> changes() {
        return advice.json().path("changes").valueStream().toList();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** For each open CVE of a JSON report, whether it is exposed, as the manual defines that. */
    private static Map<String, Boolean> open(JsonNode report) {
        Map<String, Boolean> open = new HashMap<>();
        for (JsonNode finding : report.path("findings")) {
            if (finding.path("host").asText().matches("affected|unknown")) {
                JsonNode verdict = finding.path("subjects").iterator().next();
                open.put(
                        finding.path("cve").asText(),
                        verdict.path("direct").asText().equals("reachable")
                                || verdict.path("indirect").asText().equals("open")
                                || (verdict.path("direct").asText().equals("unreviewed")
                                        && verdict.path("area").asText("open").equals("open")));
            }
        }
        return open;
    }

    private static List<String> lost(Map<String, Boolean> from, Map<String, Boolean> to) {
        return from.keySet().stream()
                .filter(cve -> !to.containsKey(cve) || (from.get(cve) && !to.get(cve)))
                .toList();
    }

    private static void assertGives(JsonNode change, JsonNode before, JsonNode after) {
        List<String> closed = lost(open(before), open(after));
        assertThat(texts(change.path("closes"))).as("%s", change).containsExactlyInAnyOrderElementsOf(closed);
        assertThat(texts(change.path("opens"))).containsExactlyInAnyOrderElementsOf(lost(open(after), open(before)));
        assertThat(change.path("exposed").asLong())
                .isEqualTo(closed.stream().filter(open(before)::get).count());
    }

    @ParameterizedTest
    @ValueSource(strings = {"upgrade", "config", "module", "sysctl", "syscall", "capability"})
    void eachFigureIsWhatAnAssessmentWithTheChangeGives(String kind) throws Exception {
        List<JsonNode> ofKind = changes().stream()
                .filter(change -> change.path("kind").asText().equals(kind))
                .toList();
        assertThat(ofKind).isNotEmpty();
        for (JsonNode change : List.of(ofKind.get(0), ofKind.get(ofKind.size() - 1)).stream()
                .distinct()
                .toList()) {
            assertThat(change.path("mayBreak").asText()).endsWith(".");
            assertGives(change, report, start.after(change).assess());
        }
    }

    @Test
    void eachStepOfThePlanCountsWhatTheEarlierOnesLeft() throws Exception {
        JsonNode plan = advice.json().path("plan");
        assertThat(plan.size()).isBetween(2, 5);
        Deployment state = start;
        JsonNode before = report;
        for (JsonNode step : plan) {
            state = state.after(step);
            JsonNode after = state.assess();
            assertThat(step.path("disruptive").asBoolean()).isFalse();
            assertGives(step, before, after);
            assertThat(step.at("/left/open").asInt()).isEqualTo(open(after).size());
            before = after;
        }
    }

    @Test
    void theExposedRankFirstAndTheDisruptiveLast() throws Exception {
        assertThat(changes())
                .isSortedAccordingTo(Comparator.comparing(
                                (JsonNode change) -> change.path("disruptive").asBoolean())
                        .thenComparing(change -> -change.path("exposed").asInt())
                        .thenComparing(change -> -change.path("closes").size()))
                .filteredOn(change -> change.path("what").asText().matches("nf_tables|futex"))
                .hasSize(2)
                .allMatch(change -> change.path("disruptive").asBoolean());
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(Files.readString(Repository.root().resolve("docs/schemas/advice.schema.json")))
                        .validate(advice.out(), InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void aKnownExploitedCveOutweighsManyOthers() throws Exception {
        JsonNode least = changes().stream()
                .filter(change -> change.path("kind").asText().equals("capability"))
                .reduce((first, second) -> second)
                .orElseThrow();
        String cve = least.at("/closes/0").asText();
        ObjectNode catalogue = new JsonMapper().createObjectNode();
        catalogue.put("catalogVersion", "2026.08.21").put("count", 1);
        catalogue.putArray("vulnerabilities").addObject().put("cveID", cve).put("dateAdded", "2026-08-21");
        Path kev = Files.writeString(folder.resolve("kev.json"), catalogue.toString());

        List<JsonNode> ranked = start.run("advise", "--format=json", "--feed=" + kev)
                .json()
                .path("changes")
                .valueStream()
                .filter(change -> !change.path("disruptive").asBoolean())
                .toList();
        assertThat(ranked)
                .isSortedAccordingTo(Comparator.comparing(
                        change -> !texts(change.path("closes")).contains(cve)))
                .anyMatch(change -> change.path("what").equals(least.path("what"))
                        && change.path("knownExploited").asInt() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown", "html"})
    void aReportGivesTheBestThree(String format) throws Exception {
        List<String> titles = changes().stream()
                .limit(3)
                .map(change -> change.path("title").asText())
                .toList();
        // AssertJ's containsSubsequence takes quadratic time, which a page of megabytes notices.
        assertThat(start.run("--format=" + format).out())
                .containsPattern(titles.stream().map(Pattern::quote).collect(Collectors.joining(".*?", "(?s)", "")));
    }

    @Test
    void aCompiledProgramsCallComesWithTheCodeThatNeedsIt() throws Exception {
        Path program = Files.writeString(folder.resolve("tidy.go"), """
                package main

                import "os"

                func main() { _ = os.Mkdir("out", 0o700) }
                """);
        Path review = Files.writeString(folder.resolve("review.yaml"), Cases.review("{syscall: mkdirat}"));
        Path only = Files.writeString(folder.resolve("ids.txt"), Cases.CVE);
        assertThat(Run.of(
                                "advise",
                                "--kernel=6.18.20",
                                "--arch=x86_64",
                                "--program=" + program,
                                "--reviews=" + review,
                                "--only=" + only)
                        .exits(0)
                        .words())
                .contains("Give up mkdirat in tidy.", "Do without main.main -> ", ".Mkdir.");
    }

    @Test
    void aDistributionsKernelIsToldWhichPackageToInstall() {
        String policy = "--policy=" + Repository.fixture("policies/containers/no-devices.json");
        List<JsonNode> upgrades = Run.of("advise", "--kernel=6.1.0-30-amd64", policy, "--format=json")
                .exits(0)
                .json()
                .path("changes")
                .valueStream()
                .filter(change -> change.path("kind").asText().equals("upgrade"))
                .toList();
        assertThat(upgrades).hasSize(1);
        JsonNode upgrade = upgrades.get(0);
        assertThat(upgrade.at("/paste/text").asText()).endsWith("apt-get install linux-image-amd64");
        String release = upgrade.path("mayBreak").asText().replaceFirst(".* into (\\S+),.*", "$1");
        String build = "--kernel-build=#1 SMP Debian " + upgrade.path("what").asText() + " (2026-12-01)";
        assertGives(
                upgrade,
                Run.of("--kernel=6.1.0-30-amd64", policy, "--format=json")
                        .exits(0)
                        .json(),
                Run.of("--kernel=" + release, build, policy, "--format=json")
                        .exits(0)
                        .json());
    }

    @Test
    void aKernelWithNothingToGainIsToldSo() throws Exception {
        Path only = Files.writeString(folder.resolve("patched.txt"), "CVE-2026-43499");
        assertThat(Run.of("advise", "--kernel=6.18.56", "--only=" + only)
                        .exits(0)
                        .words())
                .contains("Nothing in these records is open.");
    }
}
