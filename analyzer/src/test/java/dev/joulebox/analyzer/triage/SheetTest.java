package dev.joulebox.analyzer.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.triage.TriageSheet;
import dev.joulebox.corpus.yaml.YamlNode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading sheets, on the real vocabulary. */
class SheetTest {
    private static final String SHEET = """
            cve,title,entry,routes,reasoning,reviewer,date,sources,sheet_version
            CVE-2099-0001,'-1 flaw,io-uring,every,"Two
            lines",Zoë,2026-08-24,https://example.org/a https://example.org/b,1
            CVE-2099-0002,Not begun,,,,,,https://example.org/c,1
            """;

    private static Prerequisites prerequisites;

    @TempDir
    Path folder;

    @BeforeAll
    static void tables() throws CorpusException {
        prerequisites = new Prerequisites(new PolicyVocabulary());
    }

    private TriageSheet read(String text, Charset charset) throws Exception {
        return TriageSheet.read(Files.writeString(folder.resolve("s.csv"), text, charset), prerequisites);
    }

    private TriageSheet read(String text) throws Exception {
        return read(text, StandardCharsets.UTF_8);
    }

    private TriageSheet with(String cell, String replacement) throws Exception {
        return read(SHEET.replace(cell, "\"" + replacement.replace("\"", "\"\"") + "\""));
    }

    private static Review only(TriageSheet sheet) throws CorpusException {
        assertThat(sheet.problems()).isEmpty();
        assertThat(sheet.reviews()).hasSize(1);
        return sheet.reviews().get(0).read(new ReviewReader(prerequisites));
    }

    @Test
    void readsAsSpreadsheetsSaveIt() throws Exception {
        Review clean = only(read(SHEET));
        assertThat(clean.title()).isEqualTo("-1 flaw");
        assertThat(clean.sources()).hasSize(2);
        assertThat(clean.trigger().orElseThrow().reasoning()).isEqualTo("Two lines");
        for (TriageSheet saved : List.of(
                read("\ufeff" + SHEET.replace("\n", "\r\n")),
                read(SHEET.replace(',', '\t'), StandardCharsets.UTF_16),
                read("sep=;\n" + SHEET.replace(',', ';'), Charset.forName("windows-1252")),
                read("Kernel triage,,\n\n" + SHEET + ",,,,\nTotal: 2\n"),
                read(SHEET.replace("cve,title,entry", "CVE ID, Title ,Entry Point")
                        .replace("every", "Every\u00a0")),
                read(SHEET + SHEET))) {
            assertThat(only(saved).revision()).isEqualTo(clean.revision());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            socket AF_RDS > {interface: socket, family: AF_RDS}
            IO_URING > {interface: io-uring}
            keyctl OR syscall: add_key > {anyOf: [{syscall: keyctl}, {syscall: add_key}]}
            (bpf or pipe) and CAP_BPF initial > {allOf: [{anyOf: [{interface: bpf}, {interface: pipe}]}, {capability: CAP_BPF, scope: initial}]}
            outside “a cable or a radio” or always: exit > {anyOf: [{outside: a cable or a radio}, {always: exit}]}
            {syscall: ioctl, args: [{index: 1, value: 0x10}]} > {syscall: ioctl, args: [{index: 1, value: 0x10}]}
            """)
    void anEntryMeansWhatItsYamlDoes(String cell, String yaml) throws Exception {
        assertThat(only(with("io-uring", cell)).trigger().orElseThrow().requires())
                .isEqualTo(prerequisites.readWhole(YamlNode.parse("", yaml)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            bpf and pipe or mount > add parentheses
            socket AF_INET|AF_INET6 > is not one family
            files-on ext4,xfs > is not one type
            files-on ext4. > is not one type
            socket AF_INET AF_INET6 > is not one protocol
            socket AF_INET SOCK_RAW > is not one protocol
            outside "a packet" socket AF_RDS > quotation marks
            outside: a packet, bpf > quotation marks
            socket > socket FAMILY [PROTOCOL]
            socket AF_NOPE > known constant
            io-uring bpf > join several
            syscall opne > no supported architecture
            looks-closed > is not an entry point
            (bpf > is not closed
            bpf) > expected
            bpf or > missing at the end
            outside: a cable or a radio > is not an entry point
            """)
    void aDoubtfulEntryIsAnError(String cell, String cause) throws Exception {
        TriageSheet sheet = with("io-uring", cell);
        assertThat(sheet.reviews()).isEmpty();
        assertThat(sheet.problems().toString()).contains("row 2, column C (entry): ", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026/8/24",
                "24.08.2026",
                "8/24/2026",
                "24/08/2026",
                "8/24/26",
                "24-Aug-26",
                "20260824",
                "August 24th, 2026",
                "Mon, 24 Aug 2026",
                "2026-08-24T00:00:00Z",
                "8/24/2026 12:00:00 AM"
            })
    void readsADateThatHasOneMeaning(String date) throws Exception {
        assertThat(only(with("2026-08-24", date)).signature().orElseThrow().date())
                .isEqualTo(LocalDate.of(2026, 8, 24));
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2026", "3-4-2026", "24/08/26", "46258", "2026-02-30", "yesterday", "########", ""})
    void guessesNoDate(String date) throws Exception {
        assertThat(with("2026-08-24", date).problems().toString()).contains("row 2, column G (date): ", "2026-08-21");
    }

    @Test
    void keepsANameAsItIsSpelt() throws Exception {
        String name = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627";
        assertThat(only(with("Zoë", name)).signature().orElseThrow().by()).isEqualTo(name);
    }

    @Test
    void refusesWhatItCannotTrust() throws Exception {
        assertThatThrownBy(() -> read(SHEET.replace("/b,1", "/b,2"))).hasMessageContaining("version 1, not '2'");
        assertThatThrownBy(() -> read(SHEET + "\"open")).hasMessageContaining("row 4: a quoted cell");
        assertThatThrownBy(() -> read(SHEET.replace("title", "date"))).hasMessageContaining("two columns");
        assertThat(read(SHEET.replace("Not begun", "a, b")).problems().toString())
                .contains("row 3: it has more cells");
        assertThat(read(SHEET + SHEET.replace("io-uring", "bpf")).problems().toString())
                .contains("row 5, column A (cve): it is reviewed otherwise");
    }

    @Test
    void aRowWithNoEntryIsNoReview() throws Exception {
        TriageSheet sheet = with("io-uring", "TBD");
        assertThat(sheet.reviews()).isEmpty();
        assertThat(sheet.unfilled()).isEqualTo(2);
        assertThat(sheet.warnings()).hasSize(1);
    }
}
