package dev.joulebox.analyzer.export;

import static dev.joulebox.analyzer.export.Exports.REVIEW;
import static dev.joulebox.analyzer.export.Exports.host;
import static dev.joulebox.analyzer.export.Exports.openVex;
import static dev.joulebox.analyzer.export.Exports.report;
import static dev.joulebox.analyzer.export.Exports.subject;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.assess.Run;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.distro.KernelStrings;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.io.BundleJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VexTest {
    private static final String KERNEL = "pkg:generic/linux-kernel@6.18.20";
    private static final String SERIAL = "3e671687-395b-41f5-a30f-a58921a69b79";
    private static final String ON_ARM = REVIEW + "architectures: [aarch64]\n";

    @TempDir
    Path folder;

    private static Vex mitigated(boolean forCustomer, String... products) {
        return new Vex(
                "Acme",
                true,
                forCustomer,
                Stream.of(products).map(VexProduct::parse).toList(),
                Optional.empty());
    }

    /** "PRODUCT STATUS", in the document's order. */
    private static List<String> claims(JsonNode document) {
        List<String> claims = new ArrayList<>();
        for (JsonNode statement : document.path("statements")) {
            for (JsonNode product : statement.path("products")) {
                claims.add(product.path("@id").asText().replaceAll("pkg:generic/joulebox/|@sha256.*", "") + " "
                        + statement.path("status").asText());
            }
        }
        return claims;
    }

    private Run run(Object... more) throws Exception {
        return Run.of(Stream.concat(Stream.of("--policy=" + Policies.save(folder, "app")), Stream.of(more))
                .toArray());
    }

    @Test
    void aSandboxClearsItselfAndNothingThatHoldsTheKernel() throws Exception {
        Report report = report(REVIEW, host("6.18.20"), subject("web"));
        assertThat(claims(openVex(mitigated(false), report))).containsExactly(KERNEL + " affected", "web not_affected");
        assertThat(claims(openVex(mitigated(false, "web=pkg:oci/web", "pkg:oci/box"), report)))
                .containsExactly(KERNEL + " affected", "pkg:oci/box affected", "pkg:oci/web not_affected");
        assertThat(claims(openVex(mitigated(false, "web=pkg:oci/box", "pkg:oci/box"), report)))
                .containsExactly(KERNEL + " affected", "pkg:oci/box affected");
    }

    @Test
    void onlyTheHostsOwnArchitectureClearsItsKernel() throws Exception {
        assertThat(claims(openVex(Vex.DEFAULT, report(ON_ARM, host("6.18.20"), subject("web")))))
                .containsExactly(KERNEL + " under_investigation", "web not_affected");
        Host x86 = new Host(KernelRelease.parse("6.18.20"), Optional.of(Arch.X86_64), Optional.empty());
        assertThat(claims(openVex(Vex.DEFAULT, report(ON_ARM, x86, subject("web")))))
                .containsExactly(KERNEL + " not_affected", "web not_affected");
    }

    @Test
    void theConfigClearsTheKernelAndABlockedModuleDoesNot() throws Exception {
        Path record = Files.writeString(folder.resolve("record.json"), """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1", "cveMetadata": {"cveId": "%s", "state": "PUBLISHED",
                  "assignerOrgId": "416baaa9-dc9f-4396-8d5f-8c081fb06d67"}, "containers": {"cna": {"title": "A flaw",
                  "affected": [{"vendor": "Linux", "product": "Linux", "defaultStatus": "affected",
                    "programFiles": ["net/rds/send.c"], "versions": [{"version": "6.1", "status": "affected"}]}]}}}
                """.formatted(Cases.CVE));
        for (String rds : List.of("CONFIG_RDS=m", "# CONFIG_RDS is not set")) {
            Path host = Files.writeString(folder.resolve("host.txt"), """
                    {"hostVersion": 1, "kernel": {"release": "6.18.20"}, "modules": {"blocked": ["rds"], "loaded": []},
                     "config": "CONFIG_X86_64=y\\nCONFIG_MODULES=y\\nCONFIG_NET=y\\nCONFIG_INET=y\\n%s\\n"}
                    """.formatted(rds));
            Path only = Files.writeString(folder.resolve("only.txt"), Cases.CVE);
            assertThat(claims(run("--host=" + host, "--feed=" + record, "--only=" + only, "--format=openvex")
                            .exits(0)
                            .json()))
                    .containsExactly(
                            KERNEL + (rds.endsWith("=m") ? " under_investigation" : " not_affected"),
                            "app not_affected");
        }
    }

    /** Each is as grype 0.110 or Trivy 0.70 wrote it, but for the qualifiers in which the two differ. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            debian:13    | 6.12.57+deb13-amd64              | #1 SMP Debian 6.12.57-1 (2025-11-05) | deb/debian/linux-image-6.12.57%2Bdeb13-amd64@6.12.57-1
            ubuntu:24.04 | 6.8.0-45-generic                 | #45-Ubuntu SMP                       | deb/ubuntu/linux-modules-6.8.0-45-generic@6.8.0-45.45?arch=amd64
            rhel:9.4     | 5.14.0-427.13.1.el9_4.x86_64     | #1 SMP                               | rpm/redhat/kernel-core@5.14.0-427.13.1.el9_4?arch=x86_64
            almalinux:9  | 5.14.0-427.35.1.el9_4.x86_64     | #1 SMP                               | rpm/almalinux/kernel@5.14.0-427.35.1.el9_4?arch=x86_64
            almalinux:9  | 5.14.0-427.35.1.el9_4.x86_64     | #1 SMP                               | rpm/alma/kernel@5.14.0-427.35.1.el9_4?arch=x86_64
            amzn:2023    | 6.1.159-181.297.amzn2023.x86_64  | #1 SMP                               | rpm/amazon/kernel@6.1.159-181.297.amzn2023?arch=x86_64
            """)
    void aDistributionsKernelGoesByItsPackages(String distro, String release, String build, String purl) {
        KernelRelease kernel = KernelRelease.stated(new KernelStrings(release, build, distro, ""));
        assertThat(KernelPackages.of(new Host(kernel, Optional.of(Arch.X86_64), Optional.empty())))
                .contains("pkg:" + purl)
                .allMatch(each -> each.contains("@"));
    }

    @Test
    void aProductThatHostsOrSubjectsShareGetsTheWeakestStatement() throws Exception {
        Report old = report(REVIEW, host("6.18.20", "a"), subject("web"), subject("tracer", "bpf"));
        Report fixed = report(REVIEW, host("6.18.30", "b"), subject("web"), subject("tracer", "bpf"));
        assertThat(claims(openVex(
                        mitigated(false, "pkg:oci/box", "web=pkg:oci/both", "tracer=pkg:oci/both"), fixed, old)))
                .containsExactlyInAnyOrder(
                        KERNEL + " affected",
                        "pkg:generic/linux-kernel@6.18.30 fixed",
                        "pkg:oci/box affected",
                        "pkg:oci/both affected");

        Host x86 = new Host(KernelRelease.parse("6.18.20"), Optional.of(Arch.X86_64), Optional.empty());
        assertThat(claims(openVex(
                        Vex.DEFAULT,
                        report(ON_ARM, x86, subject("web")),
                        report(ON_ARM, host("6.18.20"), subject("web")))))
                .contains(KERNEL + " under_investigation")
                .doesNotContain(KERNEL + " not_affected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"openvex", "cyclonedx"})
    void aCustomerReadsNothingUnsettledAndNothingOfOurs(String format) throws Exception {
        Path narrow = Policies.save(folder, "secret-narrow");
        Path wide = Policies.save(folder, "secret-wide", "bpf", "futex", "clone");
        Path review = Files.writeString(
                folder.resolve("secret.yaml"),
                REVIEW.replace("A made-up flaw", "secret title").replace("It is made up", "secret reasoning")
                        + "  indirectExcluded: [{policyRevision: \"%s\", reason: secret audit}]\n"
                                .formatted(BundleJson.revision(BundleJson.read(narrow))));
        List<Object> command = new ArrayList<>(List.of(
                "--kernel=6.18.20",
                "--format=" + format,
                "--reviews=" + review,
                "--policy=" + narrow,
                "--policy=" + wide,
                "--vex-product",
                "secret-narrow=pkg:oci/web",
                "secret-wide=pkg:oci/agent"));
        assertThat(Run.of(command.toArray()).exits(0).out())
                .contains("secret audit", "Witness", "give up", "sync")
                .containsAnyOf("under_investigation", "in_triage");

        command.add("--vex-customer");
        assertThat(Run.of(command.toArray()).exits(0).out()).doesNotContain(Cases.CVE);

        command.add("--feed=" + Files.writeString(folder.resolve("published.json"), """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"assignerOrgId": "f4215fc3-5b6b-47ff-a258-f7189bd81038", "cveId": "%s", "state": "PUBLISHED"},
                 "containers": {"cna": {"title": "A made-up flaw",
                  "affected": [{"product": "Linux", "vendor": "Linux", "defaultStatus": "affected",
                   "versions": [{"version": "6.1", "status": "affected"},
                    {"version": "0", "lessThan": "6.1", "status": "unaffected", "versionType": "semver"},
                    {"version": "6.18.30", "lessThanOrEqual": "6.18.*", "status": "unaffected", "versionType": "semver"},
                    {"version": "6.19", "lessThanOrEqual": "*", "status": "unaffected", "versionType": "original_commit_for_fix"}]}]}}}
                """.formatted(Cases.CVE)));
        assertThat(Run.of(command.toArray()).exits(0).out())
                .contains(
                        Cases.CVE,
                        "Indirect paths are excluded too",
                        "Linux 6.18.30 fixes it",
                        "Fixed in Linux 6.18.10")
                .doesNotContain("secret", "Witness", "give up", "sync", "review", "sha256", folder.toString())
                .doesNotContain("under_investigation", "in_triage");
    }

    @Test
    void aCustomerGetsNoClearanceOfASandboxWhileTheKernelIsUnsettled() throws Exception {
        Run unknown = run("--kernel=6.18.20-acme", "--format=openvex", "--vex-mitigated");
        assertThat(unknown.exits(0).out()).contains("inline_mitigations_already_exist");
        assertThat(run("--kernel=6.18.20-acme", "--format=openvex", "--vex-mitigated", "--vex-customer")
                        .exits(2)
                        .err())
                .contains("no CVE is settled");
    }

    @ParameterizedTest
    @CsvSource({
        "linux-image, is not a package URL",
        "pkg:, is not a package URL",
        "pkg:deb/a/b@%zz?=#, is not a package URL",
        "pkg:deb/debian/linux-image-amd64, would clear every version",
        "pkg:generic/linux-kernel, would clear every version",
        "app=pkg:rpm/redhat/kernel-core@5.14.0, a sandbox's verdict never clears",
        "app=pkg:generic/linux-kernel@6.18.20, a sandbox's verdict never clears",
        "ap=pkg:oci/app, no subject is named"
    })
    void aProductThatCannotBeRightIsRefused(String product, String why) throws Exception {
        Path output = Files.writeString(folder.resolve("vex.out"), "earlier");
        assertThat(run("--kernel=6.18.20", "--format=openvex", "--output=" + output, "--vex-product=" + product)
                        .exits(2)
                        .err())
                .contains("--vex-product", why);
        assertThat(output).hasContent("earlier");
    }

    @Test
    void cycloneDxLinksToTheKernelWhereverAnSbomHoldsItAndToNoSandbox() throws Exception {
        Path sbom = Files.writeString(folder.resolve("sbom.txt"), """
                {"bomFormat": "CycloneDX", "serialNumber": "urn:uuid:%s", "version": 3, "components": [
                  {"bom-ref": "web", "purl": "pkg:oci/web"}, {"bom-ref": "odd", "purl": "?"}, {"name": "bare"},
                  {"bom-ref": "old", "purl": "pkg:generic/linux-kernel@6.18.1"},
                  {"bom-ref": "os", "components": [{"bom-ref": "a b#c", "purl": "%s?arch=x86_64"}]}]}
                """.formatted(SERIAL, KERNEL), UTF_16);
        assertThat(run("--kernel=6.18.20", "--format=cyclonedx", "--vex-sbom=" + sbom, "--vex-product=app=pkg:oci/web")
                        .exits(0)
                        .json()
                        .findValuesAsText("ref"))
                .containsOnly("urn:cdx:" + SERIAL + "/3#a%20b%23c");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<bom/>                                                           | line 1: not a CycloneDX SBOM",
                "null                                                             | not a CycloneDX SBOM",
                "{\"spdxVersion\": \"SPDX-2.3\"}                                  | not a CycloneDX SBOM",
                "{\"bomFormat\": \"CycloneDX\"}                                   | serialNumber: a link",
                "{\"bomFormat\": \"CycloneDX\", \"serialNumber\": \"urn:uuid:%s\"} | none is this kernel"
            })
    void anSbomThatCannotBeLinkedToIsRefused(String text, String why) throws Exception {
        Path sbom = Files.writeString(folder.resolve("sbom.txt"), text.formatted(SERIAL));
        assertThat(run("--kernel=6.18.20", "--format=cyclonedx", "--vex-sbom=" + sbom)
                        .exits(2)
                        .err())
                .contains("sbom.txt", why);
    }

    @Test
    void aProjectsProductsAreNotSaidOfAnotherKernel() throws Exception {
        Path project = Files.writeString(
                folder.resolve("project.yml"),
                "projectVersion: 1\nkernel: 6.18.20\nvex-product: [pkg:deb/acme/linux-image@6.18.20-1]\n");
        assertThat(run("--project=" + project, "--format=openvex").exits(0).out())
                .contains("pkg:deb/acme/linux-image@6.18.20-1");
        assertThat(run("--project=" + project, "--format=openvex", "--kernel=6.18.45")
                        .exits(0)
                        .out())
                .doesNotContain("pkg:deb/acme");
    }
}
