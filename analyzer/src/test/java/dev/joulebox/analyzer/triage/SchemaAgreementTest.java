package dev.joulebox.analyzer.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewSchema;
import dev.joulebox.corpus.review.ReviewText;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The schema and the reader, on the real vocabulary. */
class SchemaAgreementTest {
    private static final ReviewSchema SCHEMA = new ReviewSchema();
    private static final String GOOD = Cases.review("{syscall: bpf}");

    private static ReviewReader reader;

    @BeforeAll
    static void reader() throws CorpusException {
        reader = new ReviewReader(new Prerequisites(new PolicyVocabulary()));
    }

    private static ReviewText changed(String from, String to) {
        assertThat(GOOD).contains(from);
        return new ReviewText("r.yaml", GOOD.replace(from, to));
    }

    @Test
    void bothAcceptEveryBundledReview() throws CorpusException {
        assertThat(ReviewFiles.bundledTexts())
                .hasSizeGreaterThan(200)
                .allSatisfy(text -> assertThat(SCHEMA.problems(text, reader)).isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            reviewVersion: 1 > Review_Version: "1"
            CVE-2099-0001 > cve-2099-0001
            "6.1" > 5.10
            "6.1" > UNKNOWN
            ["6.18.30", "6.19"] > Never
            routes: every > ROUTES: One_Known
            [https://example.org/flaw] > {URL: "HTTP://example.org", title: 5.10}
            title: A made-up flaw > title:
            title: A made-up flaw > featured: Yes
            title: A made-up flaw > config: config_net
            title: A made-up flaw > architectures: [X86-64, AArch64]
            {syscall: bpf} > {any-of: {Sys_Call: BPF, ABI: X32, exact: TRUE, args: {index: 0, value: 0x10}}}
            {syscall: bpf} > {allOf: [{second_task: Inside}, {capability: net_admin, scope: INITIAL}, {always: exit}]}
            {syscall: bpf} > {Interface: Socket, FAMILY: af_inet, protocol: }
            {syscall: bpf} > {interface: open-file, path: /proc/*, access: READ}
            {syscall: bpf} > {path: /proc/*, access: read}
            """)
    void bothAcceptWhatPeopleType(String from, String to) {
        assertThat(SCHEMA.problems(changed(from, to), reader)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            reviewVersion: 1 > reviewVersion: 2
            reviewVersion: 1 > name: x
            CVE-2099-0001 > CVE-99-1
            title: A made-up flaw > titel: x
            title: A made-up flaw > titel:
            title: A made-up flaw > title: [a, b]
            title: A made-up flaw > featured: perhaps
            title: A made-up flaw > config: [NET]
            title: A made-up flaw > architectures: [vax]
            by: model-labelled > by:
            date: 2026-08-21} > date: 21/08/2026}
            date: 2026-08-21} > date: 2026-08-21, record: abc}
            [https://example.org/flaw] > []
            [https://example.org/flaw] > ["javascript:alert(1)"]
            [https://example.org/flaw] > [~]
            "6.1" > six
            ["6.18.30", "6.19"] > []
            routes: every > routes: all
            routes: every > routes:
            {syscall: bpf} > bpf
            {syscall: bpf} > {}
            {syscall: bpf} > {allOf: []}
            {syscall: bpf} > {sycsall: bpf}
            {syscall: bpf} > {syscall: bpf, host: x}
            {syscall: bpf} > {syscall: bpf, abi: vax}
            {syscall: bpf} > {syscall: bpf, args: [{index: 6, value: 1}]}
            {syscall: bpf} > {anyOf: [{capability: CAP_BPF, exact: true}]}
            {syscall: bpf} > {path: proc, access: read}
            {syscall: bpf} > {path: /proc}
            {syscall: bpf} > {secondTask: maybe}
            """)
    void bothRefuseABadShapeAndSayWhere(String from, String to) {
        ReviewText text = changed(from, to);
        assertThatThrownBy(() -> text.read(reader)).hasMessageStartingWith("r.yaml: line ");
        assertThat(SCHEMA.problems(text))
                .isNotEmpty()
                .allMatch(problem -> problem.place().startsWith("line "));
    }

    @Test
    void bothReadPastedTextAndKeepItsLines() {
        String pasted = "```yaml\n" + GOOD.replace(": ", ":\u00a0") + "```\n";
        assertThat(SCHEMA.problems(new ReviewText("r.yaml", pasted), reader)).isEmpty();
        assertThat(SCHEMA.problems(new ReviewText("r.yaml", pasted.replace("every", "all")), reader))
                .singleElement()
                .matches(problem -> problem.place().equals("line 11, column 11"));
    }

    @Test
    void theSchemaTakesEveryInterfaceWithItsParameters() throws CorpusException {
        for (Prerequisites.Interface known : new Prerequisites(new PolicyVocabulary()).interfaces()) {
            String parameters = Stream.concat(known.needs().stream(), known.takes().stream())
                    .map(name -> ", " + name + ": x")
                    .collect(Collectors.joining());
            assertThat(SCHEMA.problems(changed("{syscall: bpf}", "{interface: " + known.name() + parameters + "}")))
                    .isEmpty();
        }
    }
}
