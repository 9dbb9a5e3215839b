package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.Sites.folderWith;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentTest {
    private static final String HEADER = "year,quarter,published,verified,source\n";

    @TempDir
    Path folder;

    @Test
    void theVerifiedFiguresAreThoseOfTheCveProgram() throws Exception {
        JsonNode metrics = new JsonMapper()
                .readTree(Needs.shared("data/cve/cve-counts/metrics.json").toFile());
        Map<String, String> published = new HashMap<>();
        metrics.path("publishedCveRecords")
                .forEach(year -> year.path("data")
                        .forEach(quarter -> published.put(
                                "Q" + quarter.path("quarter").asText() + " "
                                        + year.path("year").asText(),
                                quarter.path("value").asText().replace(",", ""))));
        assertThat(SiteContent.load(Optional.empty()).quarters)
                .filteredOn(Quarter::verified)
                .isNotEmpty()
                .allSatisfy(quarter -> assertThat(published)
                        .containsEntry(quarter.label(), "" + quarter.count().getAsLong()));
    }

    @Test
    void aSpreadsheetsTableReadsLikeACleanOne() throws Exception {
        Files.writeString(
                folder.resolve("cve-counts.csv"),
                String.join(
                        "\r\n",
                        "CVEs by quarter;;",
                        "",
                        "Source;Year;Quarter;Published;Verified",
                        ";2024;Q3;\"11 716\";",
                        ";;;;",
                        "A, B;2024;q1;8.697;TRUE",
                        ";2024;4;TBA;"),
                UTF_16);
        assertThat(SiteContent.load(Optional.of(folder)).quarters)
                .containsExactly(
                        new Quarter(2024 * 4, OptionalLong.of(8697), true, "A, B"),
                        new Quarter(2024 * 4 + 1, OptionalLong.empty(), false, ""),
                        new Quarter(2024 * 4 + 2, OptionalLong.of(11716), false, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "11716, 11701, −0.1%",
        "11701, 11716, +0.1%",
        "100000, 99999, −0.001%",
        "100, 100, 0%",
        "200, 199, −1%",
        "10000, 1, −99.99%",
        "100, 0, −100%",
        "1, 100, '+9,900%'"
    })
    void aChangeKeepsItsSignHoweverSmall(int before, int after, String shown) throws Exception {
        String rows = "2024,1,%d,yes,A\n2025,1,%d,yes,A".formatted(before, after);
        assertThat(Chart.of(QuarterTable.read("a.csv", HEADER + rows)).changes())
                .extracting(Chart.Change::percent)
                .containsExactly(shown);
    }

    @Test
    void aChangeIsAsUnverifiedAsEitherOfItsFigures() throws Exception {
        Chart chart = Chart.of(
                QuarterTable.read(
                        "a.csv",
                        HEADER
                                + "2024,1,100,yes,A\n2024,2,100,no,\n2024,3,0,yes,A\n2025,1,110,yes,A\n2025,2,300,yes,A\n2025,3,5,yes,A"));
        assertThat(chart.changes().stream().map(change -> List.of(change.percent(), change.verified())))
                .containsExactly(List.of("+200%", false), List.of("+10%", true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2024,5,1,no,                | line 2: | is not a quarter",
                "2024,1,1.5,no,              | line 2: | is not a count",
                "2024,1,7,015,yes,A          | line 2: | more cells than the header",
                "2024,1,1,perhaps,A          | line 2: | is not yes or no",
                "2024,1,1,yes,               | line 2: | needs its source",
                "2024,1,1,no,~2024,Q1,2,no,  | line 3: | Q1 2024 is there twice",
                "2024,1,,,                   | a.csv:  | no figure",
                "2024,1,1,no,~9024,1,1,no,   | a.csv:  | more than 30 years"
            })
    void aBadRowIsLocated(String rows, String place, String cause) {
        assertThatThrownBy(() -> QuarterTable.read("a.csv", HEADER + rows.replace('~', '\n')))
                .hasMessageContainingAll(place, cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "site.yaml | contact: javascript:void(0)           | is neither an email address nor a link",
                "site.yaml | publsher: Acme                        | publsher",
                "site.yaml | siteVersion: 2                        | siteVersion",
                "site.yaml | cases: [CVE-2026-1111, cve-2026-1111] | is listed twice",
                "copy.yaml | openin: {title: A}                    | openin",
                "copy.yaml | opening: {eyebrow: \"{kernal}\"}      | {kernal} is not one of",
                "copy.yaml | opening: {eyebrow: {if: rain, then: A}} | compiled-guests",
                "other.txt | text                                  | --content needs a folder that holds"
            })
    void badSettingsAndCopyAreRefused(String file, String text, String cause) {
        assertThatThrownBy(() -> SiteContent.load(Optional.of(folderWith(folder, file, text)))
                        .copy
                        .fill(Map.of(), Set.of()))
                .hasMessageContainingAll(folder.toString(), cause);
    }
}
