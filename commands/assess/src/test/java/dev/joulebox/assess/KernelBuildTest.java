package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --config}, {@code --kernel-source} and {@code index}, on the kernel CNA's own records. */
class KernelBuildTest {
    private static final String FIRECRACKER = "data/kconfig/microvm-kernel-ci-x86_64-6.18.config";

    /** In net/rds/rdma.c alone. */
    private static final String IN_RDS = "CVE-2026-46053";

    @TempDir
    static Path home;

    @TempDir
    Path folder;

    @BeforeAll
    static void importTheFeed() {
        run("import", Needs.shared("data/cve/kernel-cna.tar.xz")).exits(0);
    }

    private static Run run(Object... args) {
        return Run.with(Map.of("XDG_DATA_HOME", home + "/data", "XDG_CACHE_HOME", home + "/cache"), false, args);
    }

    private static Run judging(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.add("--policy=" + Repository.fixture("bundles/x86_64/hello.json"));
        return run(all.toArray());
    }

    private static Set<String> open(Object... host) {
        List<Object> args = new ArrayList<>(List.of(host));
        args.add("--format=json");
        return judging(args.toArray())
                .exits(0)
                .json()
                .path("findings")
                .valueStream()
                .filter(finding -> finding.path("host").asText().matches("affected|unknown"))
                .map(finding -> finding.path("cve").asText())
                .collect(Collectors.toSet());
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Path tree() throws IOException {
        file("linux/Makefile", "VERSION = 5\nPATCHLEVEL = 15\nSUBLEVEL = 190\n");
        file("linux/net/Makefile", "obj-$(CONFIG_OURS) += rds/rdma.o\n");
        for (String name : List.of("Kconfig", "init/main.c", "net/rds/rdma.c", "arch/x86/Makefile")) {
            file("linux/" + name, "");
        }
        return folder.resolve("linux");
    }

    @Test
    void debiansCloudConfigClearsHalfOfWhatIsOpen() {
        Set<String> before = open("--kernel=6.12.80");
        Set<String> after = open(
                "--kernel=6.12.80", "--config", Needs.shared("data/kernel-build/debian-6.12.122-cloud-amd64.config"));
        assertThat(before).containsAll(after);
        assertThat((double) after.size() / before.size()).isBetween(0.4, 0.5);
    }

    @Test
    void aRootOfDebiansIsDecidedAndItsBlockedModuleClearsMore() throws IOException {
        String release = "6.12.122+deb12-cloud-amd64";
        file(
                "root/proc/version",
                "Linux version " + release + " (a@b) #1 SMP Debian 6.12.122-1~deb12u1 (2026-12-17)\n");
        file(
                "root/boot/config-" + release,
                Files.readString(Needs.shared("data/kernel-build/debian-6.12.122-cloud-amd64.config")));
        JsonNode summary = judging("--host", folder.resolve("root"), "--format=json")
                .exits(0)
                .json()
                .path("summary");
        assertThat(summary.at("/host/unknown").asInt())
                .isLessThan(summary.path("records").asInt() / 100);
        assertThat(summary.at("/funnel/built").asInt())
                .isPositive()
                .isLessThan(summary.at("/funnel/affecting").asInt());

        file("root/proc/version", "Linux version 6.12.60 (a@b) #1 SMP\n");
        Files.move(folder.resolve("root/boot/config-" + release), folder.resolve("root/boot/config-6.12.60"));
        file("root/etc/modprobe.d/ours.conf", "install algif_aead /bin/false\n");
        assertThat(open("--host", folder.resolve("root"))).contains("CVE-2026-31431");
        file("root/proc/modules", "af_alg 36864 0 - Live 0x0000000000000000\n");
        assertThat(open("--host", folder.resolve("root"))).doesNotContain("CVE-2026-31431");
    }

    @Test
    void firecrackersConfigClearsSevenInTenAndAPartOfItNoOthers() throws IOException {
        Set<String> before = open("--kernel=6.18.20");
        Set<String> after = open("--kernel=6.18.20", "--config", Needs.shared(FIRECRACKER));
        assertThat((double) after.size() / before.size()).isBetween(0.25, 0.33);

        List<String> lines = Files.readAllLines(Needs.shared(FIRECRACKER));
        Path half = file("half", String.join("\n", lines.subList(0, lines.size() / 2)));
        assertThat(open("--kernel=6.18.20", "--config", half))
                .containsAll(after)
                .hasSizeLessThan(before.size());
    }

    @Test
    void aKernelOutsideEveryBracketIsClearedByItsOwnTreeAlone() throws IOException {
        Path config = file("config", "# CONFIG_OURS is not set\n# CONFIG_RDS is not set\n");
        assertThat(judging("explain", IN_RDS, "--kernel=5.15.190", "--config", config)
                        .exits(0)
                        .words())
                .doesNotContain("not compiled");
        assertThat(judging("explain", IN_RDS, "--kernel=5.15.190", "--config", config, "--kernel-source", tree())
                        .exits(0)
                        .words())
                .contains(
                        "not-affected",
                        "own source tree (Linux 5.15.190), net/rds/rdma.c is not compiled: CONFIG_OURS is off")
                .doesNotContain(folder.toString());
        assertThat(home.resolve("cache/joulebox/build-index")).isDirectoryRecursivelyContaining("glob:**.gz");
    }

    @Test
    void aTreeNeedsAConfigAndMustBeTheKernels() throws IOException {
        assertThat(judging("--kernel=5.15.190", "--kernel-source", tree())
                        .exits(2)
                        .err())
                .contains("give --config too");
        assertThat(judging("--kernel=5.15.191", "--config", file("config", "CONFIG_A=y"), "--kernel-source", tree())
                        .exits(2)
                        .err())
                .contains("Makefile: this is the source of Linux 5.15.190, and the kernel is 5.15.191");
    }

    @Test
    void aProjectsTreeIsNotAppliedToAnotherKernel() throws IOException {
        Path project = file("p.yaml", "projectVersion: 1\nkernel: 5.15.190\nconfig: config\nkernel-source: linux\n");
        assertThat(judging("explain", IN_RDS, "--project", project, "--kernel=6.1.150")
                        .exits(0)
                        .err())
                .contains("leaving out config, kernel-source");
    }

    @Test
    void indexWritesTheSameBytesEachTime() throws IOException {
        run("index", tree(), "--output", folder.resolve("a.gz")).exits(0);
        run("index", tree(), "--output", folder.resolve("b.gz")).exits(0);
        assertThat(folder.resolve("a.gz")).isNotEmptyFile().hasSameBinaryContentAs(folder.resolve("b.gz"));
    }
}
