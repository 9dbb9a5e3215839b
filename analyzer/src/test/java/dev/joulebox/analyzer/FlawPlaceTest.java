package dev.joulebox.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.RecordText;
import dev.joulebox.corpus.SourceRecord;
import dev.joulebox.corpus.VersionFacts;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlawPlaceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    KERNEL_CNA | arch/powerpc/kvm/book3s.c arch/s390/mm/fault.c | []
                    KERNEL_CNA | arch/arm/mm/fault.c                            | []
                    KERNEL_CNA | arch/arm/xen/p2m.c                             | [aarch64]
                    KERNEL_CNA | arch/arm64/kvm/arm.c arch/riscv/kvm/vcpu.c     | [aarch64]
                    KERNEL_CNA | arch/x86/kvm/x86.c                             | [x86_64]
                    KERNEL_CNA | arch/powerpc/mm/fault.c mm/memory.c            | [x86_64, aarch64]
                    KERNEL_CNA | arch/Kconfig                                   | [x86_64, aarch64]
                    KERNEL_CNA |                                                | [x86_64, aarch64]
                    OTHER_CNA  | arch/powerpc/mm/fault.c                        | [x86_64, aarch64]
                    """)
    void theKernelsOwnRecordPlacesAFlawByItsFiles(RecordSource.Kind kind, String files, String expected) {
        CveRecord record = new CveRecord(List.of(new SourceRecord(
                CveId.parse(Cases.CVE),
                new RecordSource(kind, "", "record.json", Optional.empty()),
                false,
                "",
                VersionFacts.none("it is made up"),
                Optional.empty(),
                RecordText.of("A flaw.", "", List.of(), files == null ? List.of() : List.of(files.split(" "))))));
        assertThat(FlawPlace.of(record, Optional.empty()).ours()).hasToString(expected);
    }
}
