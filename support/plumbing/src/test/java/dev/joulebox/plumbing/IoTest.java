package dev.joulebox.plumbing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IoTest {
    /** Short, mostly ASCII, or with the only accent at the very end: what misleads a detector. */
    private static final List<String> TEXTS = List.of(
            "",
            "x",
            "a: M\u00fcller\n",
            "by: Jos\u00e9\nreason: We are waiting for the vendor and the risk is accepted.\n",
            "cve;note\nCVE-2024-1086;it\u2019s 5 \u20ac\n",
            "CONFIG_NET=y\n".repeat(10_000) + "# caf\u00e9");

    @ParameterizedTest
    @CsvSource({
        "UTF-8,false",
        "UTF-8,true",
        "UTF-16LE,false",
        "UTF-16LE,true",
        "UTF-16BE,false",
        "UTF-16BE,true",
        "windows-1252,false"
    })
    void everyEncodingAndLineEndingGivesTheSameText(Charset charset, boolean marked) {
        for (String text : TEXTS) {
            for (String ending : List.of("\n", "\r\n", "\r")) {
                String saved = (marked ? "\ufeff" : "") + text.replace("\n", ending);
                assertThat(Io.text(saved.getBytes(charset))).isEqualTo(text);
            }
        }
    }
}
