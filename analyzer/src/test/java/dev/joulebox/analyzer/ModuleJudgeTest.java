package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.RecordText;
import dev.joulebox.corpus.SourceRecord;
import dev.joulebox.corpus.VersionFacts;
import dev.joulebox.corpus.build.KernelArch;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Namespace;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A module clears a flaw only if it is not loaded and cannot be. */
class ModuleJudgeTest {
    private static final String CONFIG =
            "X86_64=y MODULES=y NET=y INET=y RDS=m RDS_TCP=m TIPC=m PACKET=y CRYPTO=y CRYPTO_USER_API=m CRYPTO_USER_API_AEAD=m";

    private static Optional<Set<String>> names(String text) {
        return Optional.ofNullable(text).map(list -> list.equals("-") ? Set.of() : Set.of(list.split(" ")));
    }

    private static Host host(String loaded, String blocked, String installed) throws Exception {
        return Host.of("6.12.80")
                .withConfig(KernelConfig.parse("config", "CONFIG_" + CONFIG.replace(" ", "\nCONFIG_")))
                .withMachine(Machine.UNKNOWN.with(new Modules(
                        Optional.empty(),
                        names(installed),
                        names(loaded),
                        names(blocked).orElse(Set.of()))));
    }

    private static Assessment assess(Host host, String files, String needs, Bundle bundle) throws Exception {
        SourceRecord record = new SourceRecord(
                CveId.parse(Cases.CVE),
                new RecordSource(RecordSource.Kind.KERNEL_CNA, "", "record.json", Optional.empty()),
                false,
                "",
                VersionFacts.none("it is made up"),
                Optional.empty(),
                RecordText.of("A flaw.", "", List.of(), List.of(files.split(" "))));
        Reviews reviews = needs == null
                ? Reviews.NONE
                : Cases.reviews("config: [CONFIG_" + needs + "]\n" + Cases.review("{syscall: bpf}"));
        Corpus corpus = Corpus.merge(List.of(record), List.of(), Optional.empty());
        return Classifier.assess(corpus, reviews, List.of(Subject.of("app", Role.GUEST, bundle)), host, Cases.TODAY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            net/rds/send.c                           | -       | rds         |          |                      | true
            net/rds/send.c                           | tipc    |             | tipc     |                      | true
            net/rds/send.c                           | -       |             |          |                      | false
            net/rds/send.c                           | -       |             | rds      |                      | false
            net/rds/send.c                           | rds     | rds         |          |                      | false
            net/rds/send.c                           | rds     |             | tipc     |                      | false
            net/rds/send.c                           |         | rds         | tipc     |                      | false
            net/rds/send.c net/rds/tcp.c             | -       | rds_tcp     |          |                      | false
            net/rds/send.c net/rds/tcp.c             | -       | rds rds_tcp |          |                      | true
            net/rds/send.c net/socket.c              | -       | rds         |          |                      | false
            net/rds/send.c net/rds/rds.h             | -       | rds         |          |                      | false
            net/rds/send.c net/rds/moved.c           | -       | rds         |          |                      | false
            net/rds/send.c arch/s390/mm/fault.c      | -       | rds         |          |                      | true
            net/packet/af_packet.c                   | -       | af_packet   | rds      |                      | false
            net/rds/send.c                           | -       | rds         |          | RDS                  | true
            net/rds/send.c                           | -       | rds         |          | TIPC                 | false
            net/rds/send.c include/net/sock.h        | -       | rds         |          | RDS                  | true
            net/rds/send.c include/net/sock.h        | -       | rds         |          | NET                  | false
            net/rds/send.c net/socket.c              | -       | rds         |          | RDS                  | false
            crypto/algif_aead.c crypto/af_alg.c      | af_alg  | algif_aead  |          | CRYPTO_USER_API_AEAD | true
            crypto/algif_aead.c crypto/af_alg.c      | af_alg  | algif_aead  |          | CRYPTO_USER_API      | false
            crypto/algif_aead.c crypto/af_alg.c      | af_alg  | algif_aead  |          |                      | false
            """)
    void eachFileMustBeOutOfReach(
            String files, String loaded, String blocked, String installed, String needs, boolean cleared)
            throws Exception {
        Finding finding = assess(host(loaded, blocked, installed), files, needs, confined(allowing()))
                .findings()
                .get(0);
        assertThat(finding.host().status()).isEqualTo(cleared ? HostStatus.NOT_AFFECTED : HostStatus.UNKNOWN);
        assertThat(finding.absentFromBuild()).isFalse();
        if (cleared) {
            assertThat(String.join(" ", finding.host().reasons()))
                    .contains("is not loaded, and it is ")
                    .doesNotContain("clears nothing");
        }
    }

    @Test
    void aSubjectThatLoadsModulesItselfIsStoppedOnlyByTheKernel() throws Exception {
        Bundle loader = confined(allowing("finit_module"))
                .withNamespaces(Set.of(Namespace.MOUNT))
                .withCapabilities(Set.of(Capability.SYS_MODULE));
        Host blocked = host("-", "rds", "tipc");
        Assessment open = assess(blocked, "net/rds/send.c", null, loader);
        assertThat(open.open()).hasSize(1);
        assertThat(open.notes()).contains("Blocked modules clear nothing, since app may load modules itself.");

        Subject without = Subject.of("app", Role.GUEST, loader.withCapabilities(Set.of()));
        assertThat(new Reassessor(open).assess(blocked, List.of(without)).open())
                .isEmpty();
        assertThat(new Reassessor(open)
                        .assess(blocked.withSetting(Setting.MODULES_DISABLED, 1), open.subjects())
                        .open())
                .isEmpty();
        assertThat(assess(
                                host("rds", null, null).withSetting(Setting.MODULES_DISABLED, 1),
                                "net/rds/send.c",
                                null,
                                loader)
                        .open())
                .hasSize(1);
    }

    @Test
    void blockingOneModuleSaysNothingOfTheOthers() throws Exception {
        Host host = host(null, "tipc", null)
                .withSetting(Setting.MODULES_DISABLED, 1)
                .withBlocked("rds");
        assertThat(assess(host, "net/rds/send.c", null, confined(allowing())).open())
                .isEmpty();
        assertThat(assess(host, "net/tipc/link.c", null, confined(allowing())).open())
                .hasSize(1);
    }

    @Test
    void noFileOfARealKernelProperIsCalledAModulesAlone() throws Exception {
        Path data = Needs.shared("data/kernel-build");
        KernelBuild build = KernelBuild.bundled(
                KernelRelease.parse("6.12.122"), KernelConfig.read(data.resolve("debian-6.12.122-cloud-amd64.config")));
        var inModules = Files.readAllLines(data.resolve("debian-6.12.122-cloud-amd64.compiled.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> build.holders(row[0], List.of(KernelArch.X86_64)).isPresent())
                .collect(Collectors.groupingBy(row -> row[1], Collectors.mapping(row -> row[0], Collectors.toList())));
        assertThat(inModules.get("built-in")).isNull();
        assertThat(inModules.get("module")).hasSizeGreaterThan(2500);
    }
}
