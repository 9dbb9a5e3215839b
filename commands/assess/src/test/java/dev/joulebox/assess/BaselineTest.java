package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Written baselines, renames, known-exploited CVEs, and waivers of areas. */
class BaselineTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final String IN_KEYS = "CVE-2099-0001";
    private static final String IN_KEYS_AND_CORE = "CVE-2099-0002";
    private static final String IN_TWO_AREAS = "CVE-2099-0003";

    @TempDir
    Path folder;

    private Path app;
    private Path baseline;
    private Path feed;

    @BeforeEach
    void inputs() throws Exception {
        app = policy("app", "keyctl");
        baseline = folder.resolve("baseline.json");
        feed = Files.createDirectory(folder.resolve("feed"));
        record(IN_KEYS, "security/keys/keyctl.c");
        record(IN_KEYS_AND_CORE, "security/keys/keyctl.c\", \"acme/core.c");
        record(IN_TWO_AREAS, "security/keys/keyctl.c\", \"io_uring/rw.c");
    }

    private Path policy(String name, String... more) throws Exception {
        List<String> calls = new ArrayList<>(List.of("futex", "clone"));
        calls.addAll(List.of(more));
        return Policies.save(folder, name, calls.toArray(String[]::new));
    }

    private void record(String cve, String files) throws Exception {
        String text =
                Files.readString(Repository.fixture("records/kernel-cna/cve/published/2026/CVE-2026-900001.json"));
        Files.writeString(
                feed.resolve(cve + ".json"),
                text.replace("CVE-2026-900001", cve).replaceAll("(\"programFiles\": \\[)[^]]*", "$1\"" + files + "\""));
    }

    private Run gate(Path policy, Object... more) {
        List<Object> args = new ArrayList<>(List.of("gate", "--kernel=6.18.9", "--feed", feed, "--policy", policy));
        args.addAll(List.of(more));
        if (args.stream().noneMatch(arg -> arg.toString().startsWith("--fail-on"))) {
            args.add("--fail-on=exposed,widened");
        }
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787400000"), false, args.toArray());
    }

    private Run against(Path policy, Object... more) {
        List<Object> args = new ArrayList<>(List.of(more));
        args.addAll(List.of("--baseline", baseline, "--format=json"));
        return gate(policy, args.toArray());
    }

    private static List<String> states(Run run, String cve) {
        return run.json()
                .at("/gate/breaches")
                .valueStream()
                .filter(breach -> breach.path("cve").asText().equals(cve))
                .map(breach -> breach.path("subject").asText() + " "
                        + breach.path("state").asText())
                .toList();
    }

    private Path waivers(String what, String expires) throws Exception {
        return Files.writeString(
                folder.resolve("waivers.yaml"),
                "- {%s, subject: app, reason: Agreed, owner: platform, expires: %s}".formatted(what, expires));
    }

    private Path kev(String cve) throws Exception {
        return Files.writeString(feed.resolve("kev.json"), """
                {"catalogVersion": "2026.08.20", "dateReleased": "2026-08-20T12:00:00Z", "count": 1, "vulnerabilities": [
                  {"cveID": "%s", "vendorProject": "Linux", "product": "Kernel", "dateAdded": "2026-08-01"}]}
                """.formatted(cve));
    }

    @Test
    void exposedFailsOnExactlyWhatTheFunnelCounts() {
        Run run = gate(app, "--format=json").exits(1);
        assertThat(run.json().at("/gate/breaches").size())
                .isEqualTo(run.json().at("/summary/funnel/subjects/app/exposed").asInt())
                .isGreaterThan(3);
    }

    @Test
    void itHoldsAcceptedFindingsOnlyAndOneMoreIsOneMoreLine() throws Exception {
        Run written = gate(app, "--write-baseline", baseline, "--format=json").exits(0);
        String first = Files.readString(baseline);
        assertThat(new JsonMapper()
                        .readTree(first).findValues("cves").stream()
                                .flatMap(list -> list.valueStream().map(id -> id.asText())))
                .containsExactlyInAnyOrderElementsOf(
                        written.json().at("/gate/breaches").findValuesAsText("cve"));
        against(app).exits(0);

        record("CVE-2098-0001", "security/keys/keyctl.c");
        against(app).exits(1);
        gate(app, "--baseline", baseline, "--write-baseline", baseline).exits(0);
        assertThat(Files.readString(baseline).replace("    \"CVE-2098-0001\",\n", ""))
                .isEqualTo(first);
        Files.writeString(baseline, Files.readString(baseline).replace("\n", "\r\n"), UTF_16);
        against(app).exits(0);
    }

    @Test
    void aClosedAreaIsNotAcceptedOnceItOpens() throws Exception {
        for (String rules : List.of("exposed", "unreviewed")) {
            gate(policy("app"), "--fail-on=" + rules, "--write-baseline", baseline)
                    .exits(0);
            assertThat(states(against(policy("app", "keyctl"), "--fail-on=exposed"), IN_KEYS))
                    .containsExactly("app fails");
        }
    }

    @Test
    void aRenameChangesNothingAndACopyIsNew() throws Exception {
        Path waivers = waivers("cve: " + GHOSTLOCK, "2026-09-01");
        gate(app, "--write-baseline", baseline, "--waivers", waivers).exits(0);
        Path renamed = policy("renamed", "keyctl");
        Run run = against(renamed, "--waivers", waivers).exits(0);
        assertThat(states(run, GHOSTLOCK)).containsExactly("renamed waived");
        assertThat(states(run, IN_KEYS)).containsExactly("renamed known");
        assertThat(run.json().at("/gate/idleWaivers")).isEmpty();

        assertThat(states(against(app, renamed), IN_KEYS)).containsExactly("app known", "renamed fails");
        assertThat(states(against(renamed, policy("second", "keyctl")), IN_KEYS))
                .containsExactly("renamed known", "second fails");
        Run wider = against(policy("wider", "keyctl", "getpid"));
        assertThat(states(wider, IN_KEYS)).containsExactly("wider fails");
        assertThat(wider.json().at("/gate/notes").toString()).contains("no longer judged: app.");
        assertThat(states(against(policy("another"), "--waivers", waivers), GHOSTLOCK))
                .containsExactly("another fails");
    }

    @Test
    void aRenameHidesNoWideningBehindAWiderSubject() throws Exception {
        Path wide = policy("admin", "keyctl", "getpid", "getuid");
        gate(app, wide, "--write-baseline", baseline).exits(0);
        Path widened = policy("web", "keyctl", "getpid");
        for (Run run : List.of(against(widened), against(widened, wide, "--fail-on=widened"))) {
            assertThat(run.exits(1).json().at("/gate/widened").toString()).contains("web", "app", "getpid");
        }
        against(policy("web")).exits(0);
        against(policy("web", "keyctl"), policy("root", "keyctl", "getpid", "getuid"))
                .exits(0);
    }

    @Test
    void aProjectsListAndProductsAreNoWordOnOtherInputs() throws Exception {
        Files.writeString(folder.resolve("scan.txt"), IN_KEYS);
        Path project = Files.writeString(folder.resolve("joulebox.yaml"), """
                {projectVersion: 1, kernel: 6.18.9, feed: feed, policy: %s, only: scan.txt, vex-product: "app=pkg:oci/app"}
                """.formatted(app.getFileName()));
        assertThat(Run.of("--project", project, "--format=openvex").exits(0).out())
                .contains("pkg:oci/app")
                .doesNotContain(GHOSTLOCK);
        assertThat(Run.of("gate", "--project", project, "--kernel=6.18.8", "--format=json")
                        .out())
                .contains(GHOSTLOCK);
        Path namesake = Policies.save(Files.createDirectory(folder.resolve("other")), "app");
        assertThat(Run.of("--project", project, "--format=openvex", "--policy", namesake)
                        .exits(0)
                        .out())
                .doesNotContain("pkg:oci/app");
    }

    @Test
    void aWaivedFindingComesBackWhenItsWaiverExpires() throws Exception {
        gate(app, "--write-baseline", baseline, "--waivers", waivers("cve: " + GHOSTLOCK, "2026-09-01"))
                .exits(0);
        assertThat(states(against(app, "--waivers", waivers("cve: " + GHOSTLOCK, "2026-08-21")), GHOSTLOCK))
                .containsExactly("app fails");
    }

    @Test
    void noBaselineHidesWhatIsExploitedAndExposed() throws Exception {
        gate(app, "--write-baseline", baseline).exits(0);
        assertThat(against(app).exits(0).json().at("/gate/notes").toString()).contains("KEV catalogue");
        Path kev = kev(GHOSTLOCK);
        assertThat(against(app).exits(1).err()).contains("Known to be exploited, and exposed: 1 CVE");

        assertThat(gate(app, "--write-baseline", baseline).exits(0).err()).contains("The gate still fails");
        assertThat(Files.readString(baseline)).doesNotContain(GHOSTLOCK);
        against(app, "--waivers", waivers("cve: " + GHOSTLOCK, "2026-09-01")).exits(0);

        Files.writeString(baseline, gate(app, "--format=json").out());
        assertThat(states(against(app), GHOSTLOCK)).containsExactly("app fails");
        Files.delete(kev);
        assertThat(states(against(app), GHOSTLOCK)).containsExactly("app fails");
    }

    @Test
    void anExploitedCveThatIsNotExposedCanBeAccepted() throws Exception {
        kev(IN_KEYS);
        gate(policy("app"), "--fail-on=kev", "--write-baseline", baseline).exits(0);
        assertThat(states(against(app, "--fail-on=kev").exits(0), IN_KEYS)).containsExactly("app known");
        against(policy("app", "keyctl"), "--fail-on=kev").exits(1);
    }

    @Test
    void anAreasWaiverCoversWhatLiesWhollyInWaivedAreas() throws Exception {
        String area = gate(app, "--format=json").finding(IN_KEYS).at("/areas/0").asText();
        Run one = gate(app, "--format=json", "--waivers", waivers("area: " + area, "2026-09-01"));
        assertThat(states(one, IN_KEYS)).containsExactly("app waived");
        assertThat(states(one, IN_KEYS_AND_CORE)).containsExactly("app fails");
        assertThat(states(one, IN_TWO_AREAS)).containsExactly("app fails");
        assertThat(one.err().replaceAll("\\s+", " ")).contains("of the area " + area, "Waived by platform");

        Path both = waivers("area: [" + area + ", IO-URING, io-urnig]", "2026-09-01");
        Run two = gate(app, "--format=json", "--waivers", both);
        assertThat(states(two, IN_TWO_AREAS)).containsExactly("app waived");
        assertThat(two.json().at("/gate/idleWaivers").findValuesAsText("area")).containsExactly("io-urnig");

        kev(IN_KEYS);
        assertThat(states(gate(app, "--format=json", "--waivers", both), IN_KEYS))
                .containsExactly("app fails");
        assertThat(gate(app, "--waivers", waivers("area: keys, cve: " + IN_KEYS, "2026-09-01"))
                        .exits(2)
                        .err())
                .contains("give 'cve' or 'area', not both");
    }

    @Test
    void aWaiverOfMoreThanAYearHoldsAndIsReported() throws Exception {
        assertThat(gate(app, "--format=json", "--waivers", waivers("cve: " + GHOSTLOCK, "2027-08-22"))
                        .json()
                        .at("/gate/longWaivers"))
                .isEmpty();
        Run run = gate(app, "--format=json", "--waivers", waivers("cve: " + GHOSTLOCK, "2027-08-23"));
        assertThat(states(run, GHOSTLOCK)).containsExactly("app waived");
        assertThat(run.json().at("/gate/longWaivers/0/cve").asText()).isEqualTo(GHOSTLOCK);
        assertThat(run.err().replaceAll("\\s+", " ")).contains("runs for more than a year, until 2027-08-23");
    }

    @Test
    void aDamagedOneIsAnErrorAndCanBeWrittenAgain() throws Exception {
        gate(app, "--write-baseline", baseline).exits(0);
        String good = Files.readString(baseline);
        Map<String, String> cases = Map.of(
                good.substring(0, good.length() / 2),
                "line ",
                good + good,
                "more follows",
                good.replace("\"baselineVersion\": 1", "\"baselineVersion\": 2"),
                "reads baselineVersion 1, not 2",
                good.replace("  \"kernel\"", "<<<<<<< HEAD\n  \"kernel\""),
                "line 4",
                good.replace("\"arch\": ", "\"arhc\": ").replace("\"is\"", "\"was\""),
                "unknown key",
                good.replace(IN_TWO_AREAS, GHOSTLOCK),
                "listed twice",
                good.replaceFirst("\"seccomp\":\\[\"", "$0x"),
                "'filters' lacks");
        for (Map.Entry<String, String> each : cases.entrySet()) {
            Files.writeString(baseline, each.getKey());
            assertThat(against(app).exits(2).err()).contains("baseline.json", each.getValue());
        }
        gate(app, "--baseline", baseline, "--write-baseline", baseline).exits(0);
        assertThat(baseline).hasContent(good);
    }
}
