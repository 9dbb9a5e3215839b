package dev.joulebox.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.RecordText;
import dev.joulebox.corpus.SourceRecord;
import dev.joulebox.corpus.VersionFacts;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.review.Review;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildJudgeTest {
    private static final HostVerdict OPEN =
            new HostVerdict(HostStatus.AFFECTED, List.of("By version."), Optional.of(KernelVersion.parse("6.12.90")));

    private static HostVerdict judge(RecordSource.Kind kind, String files, String options, String needs)
            throws Exception {
        Host host = new Host(
                KernelRelease.parse("6.12.80"),
                Optional.empty(),
                Optional.of(KernelConfig.parse("config", "CONFIG_" + options.replace(" ", "\nCONFIG_"))));
        CveRecord record = new CveRecord(List.of(new SourceRecord(
                CveId.parse(Cases.CVE),
                new RecordSource(kind, "", "record.json", Optional.empty()),
                false,
                "",
                VersionFacts.none("it is made up"),
                Optional.empty(),
                RecordText.of("A flaw.", "", List.of(), files == null ? List.of() : List.of(files.split(" "))))));
        Optional<Review> review = needs == null
                ? Optional.empty()
                : Cases.reviews((needs.equals("nothing") ? "" : "config: [CONFIG_" + needs + "]\n")
                                + Cases.review("{syscall: bpf}"))
                        .find(record.id());
        return new BuildJudge(host, EnumSet.copyOf(host.architectures())).judge(record, OPEN, review);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            net/rds/send.c                               | RDS=n               |              | NOT_AFFECTED
            net/rds/send.c net/rds/rds.h                 | NET=n               |              | NOT_AFFECTED
            net/rds/send.c arch/s390/mm/fault.c          | RDS=n               |              | NOT_AFFECTED
            net/rds/send.c Documentation/networking/r.rst| RDS=n               |              | NOT_AFFECTED
            net/rds/send.c tools/testing/selftests/a.c   | RDS=n               |              | NOT_AFFECTED
            Documentation/networking/r.rst               | RDS=n               |              | AFFECTED
                                                         | RDS=n               |              | AFFECTED
            net/rds/send.c net/socket.c                  | RDS=n               |              | AFFECTED
            net/rds/send.c include/uapi/linux/rds.h      | RDS=n               |              | AFFECTED
            net/rds/send.c net/rds/Kconfig               | RDS=n               |              | AFFECTED
            net/rds/send.c tools/lib/bpf/relo_core.c     | RDS=n               |              | AFFECTED
            net/rds/send.c net/rds/moved.c               | RDS=n               |              | AFFECTED
            fs/io_uring.c                                | IO_URING=n          |              | AFFECTED
            net/rds/send.c                               | RDS=m               |              | AFFECTED
            net/rds/send.c                               | TIPC=n              |              | AFFECTED
            drivers/gpu/drm/i915/display/intel_dp.c      | DRM_I915=n DRM_XE=m |              | AFFECTED
            drivers/perf/arm_spe_pmu.c                   | X86_64=y            |              | NOT_AFFECTED
            drivers/perf/arm_spe_pmu.c                   | NET=y               |              | AFFECTED
            arch/riscv/kvm/new.c arch/riscv/kvm/vcpu.c   | NET=y               |              | NOT_AFFECTED
            arch/arm/mach-sa1100/generic.h               | BACKLIGHT_LOCOMO=y  |              | AFFECTED
            net/rds/send.c                               | RDS=n               | nothing      | NOT_AFFECTED
            net/rds/send.c                               | RDS=n TIPC=m        | TIPC         | AFFECTED
            net/rds/send.c                               | RDS=n               | TIPC         | AFFECTED
            net/socket.c                                 | TARGET_CORE=n       | ISCSI_TARGET | NOT_AFFECTED
            net/socket.c                                 | TARGET_CORE=n       | RENAMED      | AFFECTED
            """)
    void aFlawIsClearedWhenNoneOfItsFilesIsCompiled(String files, String options, String needs, HostStatus expected)
            throws Exception {
        assertThat(judge(RecordSource.Kind.KERNEL_CNA, files, options, needs).status())
                .isEqualTo(expected);
    }

    @Test
    void onlyTheKernelsOwnRecordIsTrustedForItsFiles() throws Exception {
        assertThat(judge(RecordSource.Kind.OTHER_CNA, "net/rds/send.c", "RDS=n", null))
                .isEqualTo(OPEN);
    }

    @Test
    void theReasonNamesTheFilesTheOptionAndTheIndex() throws Exception {
        HostVerdict verdict = judge(RecordSource.Kind.KERNEL_CNA, "net/rds/send.c net/rds/recv.c", "RDS=n", null);
        assertThat(verdict.fixedIn()).isEmpty();
        assertThat(verdict.reasons().get(1))
                .startsWith("By the bundled build index of Linux 6.12, ")
                .contains("net/rds/send.c", "net/rds/recv.c")
                .endsWith(" are not compiled: CONFIG_RDS is off.");
    }

    @Test
    void aModuleIsNamedWithWhatWouldLoadIt() throws Exception {
        HostVerdict verdict = judge(RecordSource.Kind.KERNEL_CNA, "net/rds/send.c", "MODULES=y NET=y RDS=m", null);
        assertThat(verdict.fixedIn()).isEqualTo(OPEN.fixedIn());
        assertThat(verdict.reasons().get(1))
                .contains("net/rds/send.c is in the module rds", "a socket of its family (PF_RDS)");
    }
}
