package dev.joulebox.analyzer.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Policies;
import dev.joulebox.assess.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our VEX takes effect in the real scanners, and hides no more than it should. */
class ScannersTest {
    private static final String PATCHED = "CVE-2026-23111";
    private static final String BLOCKED = "CVE-2026-43499";
    private static final String UNKNOWN_TO_US = "CVE-2099-0002";
    private static final List<String> ALL = List.of(PATCHED, BLOCKED, UNKNOWN_TO_US);
    private static final List<String> LEFT = List.of(BLOCKED, UNKNOWN_TO_US);

    private static final String RUNNING = "linux-image-6.18.20";
    private static final String OLDER = "linux-image-6.18.1";
    private static final String PRODUCT = "--vex-product=pkg:deb/debian/" + RUNNING + "@6.18.20-1+acme1";

    @TempDir
    static Path folder;

    private static Scanners scanners;
    private static Path sandbox;
    private static Path packages;

    @BeforeAll
    static void inputs() throws Exception {
        scanners = new Scanners(folder.resolve("scanners"), ALL);
        sandbox = Policies.save(folder, "narrow");
        packages = Roots.debian(folder, RUNNING + " 6.18.20-1+acme1", OLDER + " 6.18.1-1");
    }

    /** The sandbox blocks one of the CVEs, and the user has asked for that to count. */
    private static Path vex(String format, String... more) throws Exception {
        Path file = Files.createTempFile(folder, format, ".json");
        Run.of(Stream.concat(
                                Stream.of(
                                        "--format=" + format,
                                        "--output=" + file,
                                        "--policy=" + sandbox,
                                        "--vex-mitigated"),
                                Stream.of(more))
                        .toArray())
                .exits(0);
        return file;
    }

    private static List<String> found(String name, List<String> cves) {
        return cves.stream().map(cve -> name + " " + cve).toList();
    }

    private static List<String> withTheOlderKernelsAll(List<String> running) {
        return Stream.concat(found(RUNNING, running).stream(), found(OLDER, ALL).stream())
                .toList();
    }

    @Test
    void grypeKnowsAKernelImageWithNoOption() throws Exception {
        Path vex = vex("openvex", "--kernel=6.18.20");
        assertThat(Files.readString(vex)).contains("inline_mitigations_already_exist");
        assertThat(scanners.grype(Roots.kernelImage(folder, "6.18.20"), "--vex", vex))
                .containsExactlyInAnyOrderElementsOf(found("linux-kernel", LEFT));
        assertThat(scanners.grype(Roots.kernelImage(folder, "6.18.1"), "--vex", vex))
                .containsExactlyInAnyOrderElementsOf(found("linux-kernel", ALL));
    }

    @Test
    void bothScannersClearWhatIsPatchedInANamedPackageAndNothingElse() throws Exception {
        assertThat(scanners.grype(packages)).containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(ALL));
        assertThat(scanners.trivy("rootfs", packages)).containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(ALL));
        for (Path vex : List.of(
                vex("openvex", "--kernel=6.18.20", PRODUCT),
                vex("openvex", "--kernel=6.18.20", PRODUCT, "--vex-customer"))) {
            assertThat(scanners.grype(packages, "--vex", vex))
                    .containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(LEFT));
            assertThat(scanners.trivy("rootfs", packages, "--vex", vex))
                    .containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(LEFT));
        }
    }

    @Test
    void bothScannersKnowADistributionsKernelWithNoOption() throws Exception {
        String image = "linux-image-6.1.0-47-amd64";
        Path root = Roots.debian(folder, image + " 6.1.170-3", image + "-unsigned 6.1.170-3", OLDER + " 6.18.1-1");
        String[] kernel = {
            "--kernel=6.1.0-47-amd64", "--kernel-build=#1 SMP PREEMPT_DYNAMIC Debian 6.1.170-3 (2026-05-08)"
        };
        List<String> left = Stream.of(found(image, LEFT), found(image + "-unsigned", LEFT), found(OLDER, ALL))
                .flatMap(List::stream)
                .toList();
        Path vex = vex("openvex", kernel);
        assertThat(scanners.grype(root, "--vex", vex)).containsExactlyInAnyOrderElementsOf(left);
        assertThat(scanners.trivy("rootfs", root, "--vex", vex)).containsExactlyInAnyOrderElementsOf(left);
        Path sbom = scanners.trivyAs("cyclonedx", "rootfs", root);
        assertThat(scanners.trivy("sbom", sbom, "--vex", vex("cyclonedx", kernel[0], kernel[1], "--vex-sbom=" + sbom)))
                .containsExactlyInAnyOrderElementsOf(left);
    }

    @Test
    void aSandboxThatNamesAContainerImageDoesNotHideAKernelInIt() throws Exception {
        Path vex = vex("openvex", "--kernel=6.18.20", "--vex-product=narrow=pkg:oci/box");
        Path image = Roots.containerImage(packages, "box:1");
        assertThat(scanners.grype(image, "--name=box", "--vex", vex))
                .containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(ALL));

        // It is the subcomponent that prevents it.
        Files.writeString(vex, Files.readString(vex).replace("pkg:generic/linux@6.18.20", "pkg:deb/debian/" + RUNNING));
        assertThat(scanners.grype(image, "--name=box", "--vex", vex))
                .containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(List.of(UNKNOWN_TO_US)));
    }

    @Test
    void trivyFollowsCycloneDxIntoItsSbom() throws Exception {
        Path sbom = scanners.trivyAs("cyclonedx", "rootfs", packages);
        Path vex = vex("cyclonedx", "--kernel=6.18.20", PRODUCT, "--vex-sbom=" + sbom);
        assertThat(scanners.trivy("sbom", sbom, "--vex", vex))
                .containsExactlyInAnyOrderElementsOf(withTheOlderKernelsAll(LEFT));
    }

    @Test
    void vexctlWhichIgnoresProductsStillKeepsWhatOnlyASandboxBlocks() throws Exception {
        Path root = Roots.kernelImage(folder, "6.18.20");
        Path sarif = scanners.grypeAs("sarif", root);
        Path vex = vex("openvex", "--kernel=6.18.20");
        Path merged = scanners.vexctl("merge", vex, vex("openvex", "--kernel=6.18.20", "--vex-customer"));
        for (Path document : List.of(vex, merged)) {
            assertThat(Scanners.json(scanners.vexctl("filter", sarif, document))
                            .at("/runs/0/results")
                            .findValuesAsText("ruleId"))
                    .containsExactlyInAnyOrder(BLOCKED + "-linux-kernel", UNKNOWN_TO_US + "-linux-kernel");
        }
        assertThat(scanners.grype(root, "--vex", merged))
                .containsExactlyInAnyOrderElementsOf(found("linux-kernel", LEFT));
    }
}
