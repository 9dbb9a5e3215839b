package dev.joulebox.plumbing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InertTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "می\u200cخواهم",
                "שלום!\u200f (עולם)",
                "\u06001234",
                "👩\u200d💻 ❤\ufe0f",
                "🏴\udb40\udc67\udb40\udc62\udb40\udc73\udb40\udc63\udb40\udc74\udb40\udc7f",
                "crème bru\u0302lée",
                "::1 and fe80::2",
                "::before, ::after {",
                "std::vector::at, #[derive] and ## [a heading]"
            })
    void realWritingIsLeftAlone(String text) {
        assertThat(Text.printable(text)).isEqualTo(text);
        assertThat(Inert.values())
                .allSatisfy(syntax -> assertThat(syntax.apply(text)).isEqualTo(text));
    }

    @Test
    void whatSteersOrHidesIsShown() {
        assertThat(Text.printable("a\u001b[2J\u009b\u202eb\u2066\u200f\udb40\udc41\ud800\uffff\u2028c\r\n"))
                .isEqualTo("a?[2J??b????? c  ");
        assertThat(Text.quote("a".repeat(79) + "😀😀")).endsWith("a😀...'");
    }

    @Test
    void eachSyntaxBreaksACommandInItsOwnWay() {
        assertThat(Inert.TEXT.apply("\u00a0\t::error file=a::b\r\nx\r::stop::\n\r::a::###[b]##vso[c]"))
                .isEqualTo("\u00a0\t\\::error file=a::b\r\nx ::stop::\n \\::a::###\\[b]##vso\\[c]");
        assertThat(Inert.MARKUP.apply("::a::\u202e##teamcity[b]")).isEqualTo("&#58;:a::?##teamcity&#91;b]");
        assertThat(Inert.JSON.apply("[\"##[a]\u202e\udb40\udc41\"]"))
                .isEqualTo("[\"##\\u005ba]\\u202e\\udb40\\udc41\"]");
    }

    @Test
    void aCommandIsFoundAcrossWritesAndColoursAloneReachATerminal() throws IOException {
        StringWriter screen = new StringWriter();
        try (Writer out = Inert.colouredText(screen)) {
            for (char c : "\u001b[1ma\u001b[0m\u001b[2J\n::b::##[c]".toCharArray()) {
                out.write(c);
            }
        }
        assertThat(screen).hasToString("\u001b[1ma\u001b[0m?[2J\n\\::b::##\\[c]");
    }
}
