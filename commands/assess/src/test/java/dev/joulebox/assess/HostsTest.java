package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code host}, {@code --host} and fleets. The made-up CVE needs a ring, and is fixed in 6.18.30. */
class HostsTest {
    private static final String CLOSED = "\"settings\": {\"kernel.io_uring_disabled\": 2}";

    @TempDir
    Path folder;

    private Path hosts;

    @BeforeEach
    void aPolicyThatAllowsRings() throws Exception {
        hosts = Files.createDirectory(folder.resolve("hosts"));
        Policies.save(folder, "app", "io_uring_setup");
        Files.writeString(folder.resolve("review.yaml"), Cases.review("{interface: io-uring}"));
        Files.writeString(folder.resolve("only.txt"), Cases.CVE + "\n");
    }

    private Path host(String name, String release, String more) throws IOException {
        return Files.writeString(
                hosts.resolve(name + ".json"),
                "{\"hostVersion\": 1, \"arch\": \"x86_64\", \"kernel\": {\"release\": \"%s\"}%s}"
                        .formatted(release, more.isEmpty() ? "" : ", " + more));
    }

    private Run run(Object... args) {
        return Run.with(Map.of("XDG_DATA_HOME", folder + "/data"), false, args);
    }

    private Run judging(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--policy=" + folder.resolve("app.json"), "--reviews=" + folder.resolve("review.yaml")));
        all.addAll(args[0].equals("explain") ? List.of() : List.of("--only=" + folder.resolve("only.txt")));
        return run(all.toArray());
    }

    private static void assertValid(String name, String json) throws IOException {
        Path schemas = Repository.root().resolve("docs/schemas");
        String report = Files.readString(schemas.resolve("report.schema.json"));
        var schema = SchemaRegistry.withDefaultDialect(
                        SpecificationVersion.DRAFT_2020_12, registry -> registry.schemas(Map.of("urn:report", report)))
                .getSchema(Files.readString(schemas.resolve(name)).replace("\"report.schema.json\"", "\"urn:report\""));
        assertThat(schema.validate("{}", InputFormat.JSON)).isNotEmpty();
        assertThat(schema.validate(json, InputFormat.JSON)).isEmpty();
    }

    private void aFleet() throws IOException {
        host(
                "web-1",
                "6.18.20",
                "\"settings\": {\"user.max_user_namespaces\": 100}, \"modules\": {\"loaded\": [\"a\"]}");
        host(
                "web-2",
                "6.18.20",
                "\"settings\": {\"user.max_user_namespaces\": 200}, \"modules\": {\"loaded\": [\"b\"]}");
        host("db", "6.18.20", CLOSED);
        host("new", "6.18.30", "\"name\": \"=<b>new\"");
    }

    @Test
    void thisMachineIsTheDefaultAndItsFileSaysTheSame() throws Exception {
        Path file = folder.resolve("own.json");
        run("host", "--output", file).exits(0);
        assertValid("host.schema.json", Files.readString(file));
        JsonNode own = run("--format=json").exits(0).json();
        assertThat(own.path("kernel").asText()).isEqualTo(System.getProperty("os.version"));
        assertThat(run("--format=json", "--host", file).exits(0).json()).isEqualTo(own);
        assertThat(run("host", "--home", folder.resolve("missing")).exits(2).err())
                .contains("no such folder");
    }

    @Test
    void theManualsFileIsValid() throws Exception {
        String sample =
                Files.readString(Repository.root().resolve("docs/hosts.md")).split("```json|\n```\n", -1)[2];
        assertValid("host.schema.json", sample);
        judging("--host", Files.writeString(folder.resolve("sample.json"), sample))
                .exits(0);
    }

    @Test
    void theEvidenceNamesTheSetting() throws Exception {
        Path file = host("db", "6.18.20", CLOSED);
        assertThat(judging("explain", Cases.CVE, "--host", file).exits(0).words())
                .contains("direct-blocked", "refused by the host's kernel.io_uring_disabled = 2");
        Run report = judging("--host", file, "--format=json").exits(0);
        assertValid("report.schema.json", report.out());
        assertThat(report.json().path("hosts").toString()).isEqualTo("[\"db\"]");

        Files.write(file, ("\uFEFF" + Files.readString(file).replace(", ", ",\r\n")).getBytes(UTF_16LE));
        assertThat(judging("--host", file, "--format=json").out()).isEqualTo(report.out());
    }

    @Test
    void aFleetIsGroupedByWhatCanChangeAVerdict() throws Exception {
        aFleet();
        Files.writeString(hosts.resolve("README.md"), "Our hosts.");
        Run json = judging("--host", hosts, hosts.resolve("db.json"), "--format=json")
                .exits(0);
        assertValid("fleet.schema.json", json.out());
        assertThat(json.err()).contains("skipped", "README.md");
        assertThat(json.json()
                        .path("groups")
                        .valueStream()
                        .map(group -> group.path("hosts") + " "
                                + group.at("/findings/0/subjects/app/classification")
                                        .asText()))
                .containsExactly(
                        "[\"web-1\",\"web-2\"] direct-reachable", "[\"=<b>new\"] patched", "[\"db\"] direct-blocked");
        assertThat(judging("--host", hosts).exits(0).words())
                .contains("4 hosts in 3 groups", "web-1 and 1 more 6.18.20", Cases.CVE + " direct-reachable 3 2 1")
                .containsSubsequence("What to change", "advise", "Group 1: ", "closes");
        assertThat(judging("explain", Cases.CVE, "--host", hosts).exits(2).err())
                .contains("takes one host", "--host-name");
    }

    @Test
    void oneHostOfAFleetIsChosenByItsName() throws Exception {
        aFleet();
        assertThat(judging("explain", Cases.CVE, "--host", hosts, "--host-name=db")
                        .exits(0)
                        .words())
                .contains("refused by the host's kernel.io_uring_disabled = 2");
        assertThat(judging("--host", hosts, "--host-name=web-2", "--format=json")
                        .exits(0)
                        .json()
                        .path("hosts"))
                .hasToString("[\"web-2\"]");
        assertThat(judging("--host", hosts, "--host-name=web").exits(2).err())
                .contains("no host is named", "are web-1, web-2, ");
        assertThat(judging("--kernel=6.18.20", "--host-name=db").exits(2).err()).contains("the hosts of --host");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "modules": {"loaded": ["a"], "blocked": ["a"]}    | "modules": {"loaded": [], "blocked": ["a"]}
            "modules": {"loaded": ["a"], "installed": ["b"]}  | "modules": {"loaded": [], "installed": ["b"]}
            "modules": {"blocked": ["a"]}                     | "modules": {"loaded": [], "blocked": ["a"]}
            "config": "CONFIG_RDS=m"                          | "config": "CONFIG_RDS=y"
            "filesystems": ["ext4"]                           | "filesystems": ["nfs"]
            "localDisks": true                                | "localDisks": false
            "securityModules": ["landlock"]                   | "securityModules": []
            "settings": {"kernel.modules_disabled": 1}, "modules": {"loaded": ["a"]} | "settings": {"kernel.modules_disabled": 1}, "modules": {"loaded": []}
            """)
    void hostsThatMayDifferInAVerdictAreNotGrouped(String one, String other) throws Exception {
        host("one", "6.12.80", one);
        host("other", "6.12.80", other);
        assertThat(run("explain", Cases.CVE, "--host", hosts).exits(2).err()).contains("one and other differ");
    }

    @Test
    void aFleetHasOneGateInEveryFormat() throws Exception {
        aFleet();
        for (Format format : Format.values()) {
            Run gate = judging("gate", "--host", hosts, "--fail-on=exposed", "--format=" + format)
                    .exits(1);
            assertThat(gate.out()).as("%s", format).contains(Cases.CVE);
            assertThat(gate.out() + gate.err()).contains("Gate FAILED for 2 of 4 hosts");
            if (format == Format.HTML) {
                Document page = Jsoup.parse(gate.out());
                assertThat(page.select("#group-2").text()).contains("=<b>new");
                assertThat(page.select("main b, script")).isEmpty();
            } else if (format == Format.CSV) {
                assertThat(gate.out()).contains(",group,hosts\r\n", ",1,web-1 and 1 more\r\n", ",2,'=<b>new\r\n");
            } else if (format == Format.JSON) {
                assertValid("fleet.schema.json", gate.out());
                assertThat(gate.json().at("/gate/passed").toString()).isEqualTo("false");
            }
        }
        Path baseline = folder.resolve("baseline.json");
        judging("gate", "--host", hosts, "--fail-on=exposed", "--write-baseline", baseline)
                .exits(0);
        Path report = Files.writeString(
                folder.resolve("report.json"),
                judging("--host", hosts, "--format=json").out());
        Path waivers = Files.writeString(
                folder.resolve("waivers.yaml"),
                "- {area: keys, subject: app, reason: r, owner: o, expires: 2999-01-01}");
        host("web-2", "6.18.21", "");
        for (Path each : List.of(baseline, report)) {
            Run gate = judging("gate", "--host", hosts, "--fail-on=exposed", "--baseline", each, "--waivers", waivers);
            assertThat(gate.exits(0).words()).contains("waives nothing", "runs for more than a year");
        }

        host("db", "6.18.20", "\"modules\": {\"loaded\": []}");
        for (Path each : List.of(baseline, report)) {
            judging("gate", "--host", hosts, "--fail-on=exposed", "--baseline", each)
                    .exits(1);
        }
    }

    @Test
    void aHostThatTheBaselineLeavesOutIsNotPassedByAnothersSection() throws Exception {
        Path web = host("web", "6.18.20", "");
        host("db", "6.18.20", CLOSED);
        Path baseline = folder.resolve("baseline.json");
        Object[] gate = {"gate", "--host", hosts, "--fail-on=exposed,widened", "--baseline", baseline};
        judging("gate", "--host", web, "--fail-on=exposed", "--write-baseline", baseline)
                .exits(0);
        judging(gate).exits(0);

        // Now just like web, then in a group of its own, then on a later kernel.
        for (String[] db : new String[][] {{"6.18.20", ""}, {"6.18.20", "\"localDisks\": true"}, {"6.18.21", ""}}) {
            Path file = host("db", db[0], db[1]);
            assertThat(judging(gate).exits(1).words()).contains("The baseline does not name db, so it accepts no CVE");
            judging("gate", "--host", file, "--fail-on=exposed", "--baseline", baseline)
                    .exits(1);
        }

        judging("gate", "--kernel=6.18.20", "--fail-on=exposed", "--write-baseline", baseline)
                .exits(0);
        assertThat(judging(gate).exits(0).words()).doesNotContain("does not name");
    }

    @Test
    void aKernelOfNoHostMustPassAgainstEachHostsSection() throws Exception {
        host("web", "6.18.20", "");
        Path baseline = folder.resolve("baseline.json");
        Object[] write = {"gate", "--host", hosts, "--fail-on=exposed", "--write-baseline", baseline};
        Object[] gate = {"gate", "--kernel=6.18.20", "--arch=x86_64", "--fail-on=exposed", "--baseline", baseline};
        judging(write).exits(0);
        judging(gate).exits(0);

        host("db", "6.18.20", CLOSED);
        judging(write).exits(0);
        judging(gate).exits(1);
    }

    @Test
    void theHistoryFollowsEachHost() throws Exception {
        host("a", "6.18.30", "");
        host("z", "6.18.20", "");
        judging("--host", hosts, "--record").exits(0);
        host("z", "6.18.20", CLOSED);
        judging("--host", hosts, "--record").exits(0);
        assertThat(run("history").words()).contains("a: 6.18.30", "z: 6.18.20 on x86_64 and facts");
        assertThat(run("history", "diff").exits(0).words())
                .contains("From assessment 2 to 4", "because of: kernel (1)");
    }

    @Test
    void theProjectsHostsAndKernelReplaceEachOther() throws Exception {
        Path file = host("db", "6.18.20", CLOSED);
        Path ofHosts = Files.writeString(folder.resolve("hosts.yaml"), "host: hosts\n");
        assertThat(judging("--project", ofHosts).exits(0).out()).contains("db: Linux 6.18.20");
        assertThat(judging("--project", ofHosts, "--kernel=6.18.30").exits(0).out())
                .contains("of Linux 6.18.30");

        Path ofKernel = Files.writeString(
                folder.resolve("kernel.yaml"), "kernel: 6.1.0-50-arm64\ndistro: debian:12\narch: aarch64\n");
        Run other = judging("--project", ofKernel, "--host", file).exits(0);
        assertThat(other.out()).contains("db: Linux 6.18.20, x86_64");
        assertThat(other.err()).contains("leaving out", "distro", "arch");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "setings": {}                                 | 'setings' is not one of the keys
            "settings": {"io_uring_disabled": 2}          | settings: 'io_uring_disabled' is not one of
            "settings": {"kernel.modules_disabled": true} | settings.kernel.modules_disabled: 'true' is not a whole number
            "modules": {"loaded": "rds"}                  | modules.loaded: it must be a list
            "modules": {"loaded": ["rds, tipc"]}          | is not one name
            "arch": "aarch64"                             | Duplicate field 'arch'
            "config": "CONFIG_ARM64=y"                    | another architecture
            "config": "RDS=n"                             | config: line 1
            "name": ]                                     | line 1, column
            """)
    void aFaultyFileIsRefusedWithItsPlace(String more, String message) throws Exception {
        host("good", "6.18.20", "");
        Path file = host("web", "6.18.20", more);
        assertThat(run("--host", hosts).exits(2).err()).contains(file.toString(), message);
    }

    @Test
    void whatIsNoHostIsRefused() throws Exception {
        assertThat(run("--host", hosts).exits(2).err()).contains("holds no host file");
        assertThat(run("--host", folder.resolve("app.json")).exits(2).err()).contains("no hostVersion");
        Path later = Files.writeString(folder.resolve("later.json"), "{\"hostVersion\": 2}");
        assertThat(run("--host", later).exits(2).err()).contains("upgrade Joulebox");
        Path file = host("web", "6.18.20", "\"config\": \"CONFIG_RDS=m\"");
        assertThat(run("--host", file, "--arch=aarch64").exits(2).err()).contains("its architecture is x86_64");
        Path config = Files.writeString(folder.resolve("config"), "CONFIG_RDS=n");
        assertThat(run("--host", file, "--config", config).exits(2).err()).contains("a config of its own");
        assertThat(run("--host", file, "--output", file).exits(2).err()).contains("--host");
        Files.writeString(hosts.resolve("sosreport-db.tar.xz"), "");
        assertThat(run("--host", hosts).exits(2).err()).contains("unpack it");
    }
}
