package dev.joulebox.assess.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.assess.Run;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands show one reading of a container's policy, and judge by all. */
class ReadingsTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final String IO_URING = "CVE-2026-46274";

    @TempDir
    Path folder;

    private static Path fixture(String name) {
        return Repository.fixture("policies/" + name);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('`', '"'));
    }

    private static Run run(String words, Object... more) {
        return Run.of(
                Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(more)).toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "arm-only, --runtime docker, " + GHOSTLOCK + ", reachable",
        "arm-only, --runtime docker --arch x86_64, " + GHOSTLOCK + ", blocked",
        "includes-caps, --arch x86_64, " + IO_URING + ", reachable",
        "includes-caps, --runtime containerd, " + IO_URING + ", reachable",
        "includes-caps, --runtime CRI-O, " + IO_URING + ", blocked"
    })
    void aVerdictHoldsForWhatWasNotSaid(String name, String options, String cve, String direct) {
        Run run = run(
                "--kernel 6.18.20 --caps none --descriptors pipe,pipe,pipe --format json " + options + " --policy",
                fixture("runtimes/" + name + ".json"));
        assertThat(run.exits(0).finding(cve).at("/subjects/" + name + "/direct").asText())
                .isEqualTo(direct);
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotation", "seven-conditions"})
    void evalAndShowNameTheirReadingAndWhatAVerdictAdds(String name) throws IOException {
        Path policy = fixture("runtimes/" + name + ".json");
        Run eval = run("policy eval --arch x86_64", policy, "--calls", write("calls", "x86_64 socket 16"))
                .exits(0);
        assertThat(eval.out()).isEqualTo("ERRNO(13)\n");
        assertThat(eval.err())
                .contains("read as runc and libseccomp 2.6.0 on x86_64", "counts them as allowed: x86_64 socket 0x10");
        JsonNode shown = run("policy show --arch x86_64 --runtime podman --format json", policy)
                .exits(0)
                .json()
                .at("/subjects/0");
        assertThat(shown.path("reading").asText()).isEqualTo("podman over runc and libseccomp 2.6.0 on x86_64");
        assertThat(shown.path("verdictsAlsoAllow").findValuesAsText("witness"))
                .anyMatch(call -> call.startsWith("x86_64 socket"));
    }

    @ParameterizedTest
    @CsvSource({"dup, amd64, weakest, --runtime docker --caps none", "bpf, s390x, docker, --runtime containerd"})
    void failIfWiderSeesEveryReading(String call, String arch, String reading, String narrowing) throws IOException {
        String rule = "{`defaultAction`:`SCMP_ACT_ERRNO`,`syscalls`:[{`names`:[`CALL`],`action`:`SCMP_ACT_ALLOW`,"
                + "`includes`:{`caps`:[`CAP_BPF`],`arches`:[`ARCH`]}}]}";
        Path before = write("a.json", rule.replace("CALL", call).replace("ARCH", arch));
        Path after = write("b.json", rule.replace("CALL", "bpf").replace("ARCH", "amd64`,`arm64"));
        JsonNode diff = run("policy diff --fail-if-wider --format json", before, after)
                .exits(1)
                .json();
        assertThat(diff.path("relation").asText()).isEqualTo("equivalent");
        assertThat(diff.path("widened").asBoolean()).isTrue();
        assertThat(diff.at("/otherReadings/0/reading").asText()).isEqualTo(reading);
        assertThat(diff.path("otherReadings").findValuesAsText("witness")).contains("x86_64 bpf", "aarch64 bpf");
        run("policy diff --fail-if-wider " + narrowing, before, after).exits(0);
    }

    @Test
    void diffGivesTheVerdictsOfTheWeakestReading() throws IOException {
        Path before = write("a.json", "{`defaultAction`:`SCMP_ACT_ERRNO`}");
        JsonNode diff = run(
                        "policy diff --kernel 6.18.20 --caps none --descriptors none --format json",
                        before,
                        fixture("runtimes/includes-caps.json"))
                .exits(0)
                .json();
        assertThat(diff.path("verdicts").findValuesAsText("cve")).contains(IO_URING);
    }

    @Test
    void failIfWiderDoesNotPassOverWhatItSkipped() throws IOException {
        String profile = "kind: SeccompProfile\nmetadata: {name: a}\nspec: {defaultAction: SCMP_ACT_LOG}\n";
        Path before = write("a.yaml", profile);
        run("policy diff --fail-if-wider", before, write("b.yaml", profile + "---\nkind: Namespace\n"))
                .exits(0);
        assertThat(run("policy diff --fail-if-wider", before, write("b.yaml", profile + "---\nkind: Pod\n"))
                        .exits(1)
                        .err())
                .contains("'Pod'", "may be a policy");
        assertThat(run("policy eval", folder).exits(2).err()).contains("the folder holds several policies");
    }

    @Test
    void aProfileNameThatMatchesNothingIsRefused() throws IOException {
        Path one = write("a.yaml", "kind: SeccompProfile\nmetadata: {name: a}\nspec: {defaultAction: SCMP_ACT_LOG}\n");
        for (Path policy : List.of(one, fixture("service.yaml"), fixture("container.json"))) {
            assertThat(run("policy show --profile web", policy).exits(2).err()).contains("is named 'web'");
        }
        run("policy diff --profile base", fixture("service.yaml"), one).exits(0);
    }

    @Test
    void whereOptionsContradictAPolicyBothCount() throws IOException {
        Path bundle = write(
                "a.json",
                "{`bundleVersion`:1,`stages`:[{`name`:`final`,`seccomp`:[]}],`tasks`:2,"
                        + "`capabilities`:[`CAP_SYS_ADMIN`],`descriptors`:[{`fd`:0,`kind`:`pipe`}]}");
        JsonNode wider = run("policy show --bundle --caps BPF --descriptors socket --tasks 3", bundle)
                .exits(0)
                .json();
        assertThat(wider.path("capabilities").toString()).contains("CAP_SYS_ADMIN", "CAP_BPF");
        assertThat(wider.path("descriptors").findValuesAsText("kind")).containsExactly("pipe", "socket");
        assertThat(wider.path("tasks").asInt()).isEqualTo(3);
        assertThat(run("policy show --bundle --caps none --descriptors none --tasks 1", bundle)
                        .exits(0)
                        .out())
                .isEqualTo(run("policy show --bundle", bundle).out());
        assertThat(run(
                                "policy eval --arch x86_64 --runtime docker --caps none",
                                bundle,
                                "--with",
                                fixture("runtimes/includes-caps.json"),
                                "--calls",
                                write("calls", "x86_64 io_uring_setup"))
                        .exits(0)
                        .err())
                .contains("counts them as allowed: x86_64 io_uring_setup");
    }

    @ParameterizedTest
    @CsvSource({
        "bundle-v1.json, bundle",
        "container.json, OCI",
        "service.toml, landlock",
        "service.yaml, kubernetes",
        "runtimes/arm-only.json, seccomp"
    })
    void aNamedFormatReadsItsOwnFilesAndRefusesOthers(String file, String format) {
        assertThat(run("policy show --policy-format " + format, fixture(file))
                        .exits(0)
                        .out())
                .isEqualTo(run("policy show", fixture(file)).exits(0).out());
        assertThat(run("policy show --policy-format bpf", fixture(file))
                        .exits(2)
                        .err())
                .contains(file + ": --policy-format names raw cBPF, and the file is ")
                .containsIgnoringCase("(" + format + ")");
    }

    @Test
    void aNamedFormatDecidesWhereTheContentCannot() throws IOException {
        Path both = write("both.json", "{`stages`: [], `defaultAction`: `SCMP_ACT_ERRNO`}");
        assertThat(run("policy show", both).exits(2).err()).contains("'bundleVersion' is missing");
        run("policy show --policy-format seccomp", both, "--with", fixture("service.toml"))
                .exits(0);

        Path filter = Files.write(folder.resolve("allow"), new byte[] {6, 0, 0, 0, 0, 0, -1, 0x7f});
        run("policy show --policy-format bpf", filter).exits(0);
        assertThat(run("policy show --policy-format oci", filter).exits(2).err())
                .contains("the file is raw cBPF");
        assertThat(run("policy show --policy-format seccomp", folder).exits(0).err())
                .contains("skipped " + filter + ": --policy-format names");
        assertThat(run("policy show --policy-format oci", write("none.json", "{}"))
                        .exits(2)
                        .err())
                .contains("none.json: not an OCI config.json");
        assertThat(run("policy show --policy-format elf", both).exits(2).err()).contains("is not one of [bpf, ");
        assertThat(run("policy show --policy-format oci --pid 1").exits(2).err())
                .contains("and there is none");
    }

    @Test
    void aProjectFileNamesTheFormatOfItsOwnPolicies() throws IOException {
        Path project = write(
                "joulebox.yaml",
                "projectVersion: 1\nkernel: 6.18.56\npolicy-format: bundle\npolicy: [`" + fixture("container.json")
                        + "`]\n");
        assertThat(run("--project", project).exits(2).err()).contains("the file is an OCI config.json");
        assertThat(run("--project", project, "--policy", fixture("service.toml"))
                        .exits(0)
                        .err())
                .contains("leaving out policy-format");
    }
}
