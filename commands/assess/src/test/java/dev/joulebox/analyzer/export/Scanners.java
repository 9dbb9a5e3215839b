package dev.joulebox.analyzer.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The real grype, Trivy and vexctl, with every update and download switched off. Their databases say that each of a few
 * CVEs affects every version of Linux, upstream's and Debian 12's.
 */
final class Scanners {
    private static final Map<String, String> OFFLINE = Map.of(
            "GRYPE_CHECK_FOR_APP_UPDATE", "false",
            "GRYPE_DB_AUTO_UPDATE", "false",
            "GRYPE_DB_VALIDATE_AGE", "false",
            "GRYPE_DB_VALIDATE_BY_HASH_ON_START", "false",
            "GRYPE_EXTERNAL_SOURCES_ENABLE", "false");

    private static final List<String> TRIVY_OFFLINE = List.of(
            "--skip-db-update",
            "--skip-java-db-update",
            "--skip-vex-repo-update",
            "--skip-version-check",
            "--disable-telemetry",
            "--offline-scan");

    private final Path grype = Needs.program("grype");
    private final Path trivy = Needs.program("trivy");
    private final Path vexctl = Needs.program("vexctl");
    private final Path home;

    Scanners(Path home, List<String> cves) throws Exception {
        this.home = Files.createDirectories(home);
        makeGrypeDatabase(cves);
        makeTrivyDatabase(cves);
    }

    /** Importing a database that holds only its version makes grype create the tables. */
    private void makeGrypeDatabase(List<String> cves) throws Exception {
        Path seed = home.resolve("seed.db");
        sql(seed, """
                create table db_metadata (build_timestamp datetime not null, model integer not null,
                    revision integer not null, addition integer not null);
                insert into db_metadata values ('2026-08-21 00:00:00+00:00', 6, 1, 4)""");
        run(grype, "db", "import", seed);
        StringBuilder rows = new StringBuilder("""
                insert into providers (id) values ('debian'), ('nvd');
                insert into packages (id, ecosystem, name) values (1, 'deb', 'linux');
                insert into operating_systems (id, name, release_id, major_version, minor_version, label_version,
                    codename, channel) values (1, 'debian', 'debian', '12', '', '', 'bookworm', '');
                insert into cpes values (1, 'o', 'linux', 'linux_kernel', '', '', '', '', '', '');
                """);
        for (int i = 1; i <= cves.size(); i++) {
            rows.append("""
                    insert into blobs values (10%1$d, '{"id": "%2$s"}'), (20%1$d, '{"cves": ["%2$s"]}');
                    insert into vulnerability_handles (id, name, status, provider_id, blob_id)
                        values (10%1$d, '%2$s', 'active', 'debian', 10%1$d), (20%1$d, '%2$s', 'active', 'nvd', 10%1$d);
                    insert into affected_package_handles values (%1$d, 10%1$d, 1, 1, 20%1$d);
                    insert into affected_cpe_handles values (%1$d, 20%1$d, 1, 20%1$d);
                    """.formatted(i, cves.get(i - 1)));
        }
        sql(home.resolve("grype/6/vulnerability.db"), rows.toString());
    }

    private static void sql(Path database, String script) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    private void makeTrivyDatabase(List<String> cves) throws Exception {
        Map<String, String> advisories = new HashMap<>();
        Map<String, String> details = new HashMap<>();
        for (String cve : cves) {
            advisories.put(cve, "{}");
            details.put(cve, "{\"Severity\": \"HIGH\"}");
        }
        Path folder = Files.createDirectories(home.resolve("trivy/db"));
        Files.write(
                folder.resolve("trivy.db"),
                BoltFile.of(Map.of("debian 12", Map.of("linux", advisories), "vulnerability", details)));
        Files.writeString(folder.resolve("metadata.json"), """
                {"Version": 2, "UpdatedAt": "2026-08-21T00:00:00Z", "DownloadedAt": "2026-08-21T00:00:00Z"}""");
    }

    /** What grype reports of a root folder or a saved image, each as "PACKAGE CVE". */
    List<String> grype(Path root, Object... options) throws Exception {
        return json(grypeAs("json", root, options))
                .path("matches")
                .valueStream()
                .map(match -> match.at("/artifact/name").asText() + " "
                        + match.at("/vulnerability/id").asText())
                .toList();
    }

    Path grypeAs(String format, Path root, Object... options) throws Exception {
        String target = (Files.isDirectory(root) ? "dir:" : "docker-archive:") + root;
        return run(Stream.concat(Stream.of(grype, target, "--output", format), Stream.of(options))
                .toArray());
    }

    /** The same for Trivy, whose {@code kind} of target is {@code rootfs} or {@code sbom}. */
    List<String> trivy(String kind, Path target, Object... options) throws Exception {
        return json(trivyAs("json", kind, target, options)).findValues("Vulnerabilities").stream()
                .flatMap(JsonNode::valueStream)
                .map(found -> found.path("PkgName").asText() + " "
                        + found.path("VulnerabilityID").asText())
                .toList();
    }

    Path trivyAs(String format, String kind, Path target, Object... options) throws Exception {
        List<Object> command = new ArrayList<>(List.of(
                trivy, kind, target, "--format", format, "--scanners=vuln", "--cache-dir", home.resolve("trivy")));
        command.addAll(TRIVY_OFFLINE);
        command.addAll(List.of(options));
        return run(command.toArray());
    }

    Path vexctl(Object... arguments) throws Exception {
        return run(Stream.concat(Stream.of(vexctl), Stream.of(arguments)).toArray());
    }

    static JsonNode json(Path file) throws Exception {
        return new JsonMapper().readTree(file.toFile());
    }

    /** Returns the file that holds its standard output. */
    private Path run(Object... command) throws Exception {
        Path out = Files.createTempFile(home, "out", ".json");
        Path err = Files.createTempFile(home, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(OFFLINE);
        builder.environment().putAll(Map.of("HOME", home.toString(), "GRYPE_DB_CACHE_DIR", home + "/grype"));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(err)).isZero();
        assertThat(Files.readString(err)).doesNotContain("BOM-Link", "URN doesn't match");
        return out;
    }
}
