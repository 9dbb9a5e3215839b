package dev.joulebox.analyzer.site;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteCheckTest {
    private static void verify(String kernel, String body, String style) throws Exception {
        SiteCheck.verify(
                Map.of("index.html", "<h1 id=top>A</h1>", "cases/a.html", "<h1 id=a>A</h1>" + body, "site.css", style),
                Cases.assess(Cases.review("{syscall: bpf}"), Policies.confined(Policies.allowing()), Host.of(kernel)));
    }

    @Test
    void aSoundSitePasses() {
        String body =
                "<h2><a href=../index.html#top></a><a href=#a></a><a href=https://example.org></a></h2>" + Cases.CVE;
        assertThatCode(() -> verify(Sites.KERNEL, body, "a { fill: url('#hatch') }"))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<a href=index.html>                 | leads to nothing",
                "<a href=../index.html#bottom>       | leads to nothing",
                "<a href=/index.html>                | leads to nothing",
                "<a href=javascript:void(0)>         | leads to nothing",
                "<img src=https://example.org/a.png> | leads to nothing",
                "<h3>B</h3>                          | skips a level",
                "<h1>B</h1>                          | exactly one h1",
                "<p id=a>                            | two elements have the id",
                "<p aria-labelledby=b>               | no element has the id",
                "<p style=color:red>                 | inline style",
                "cve&#8209;2099&#8209;0001           | names cve",
                "CVE-2098-0001                       | names CVE-2098-0001"
            })
    void aFaultIsNamedWithItsPage(String body, String fault) {
        assertThatThrownBy(() -> verify("6.18.20", body, "")).hasMessageContainingAll("cases/a.html", fault);
    }

    @Test
    void aStyleSheetMakesNoRequest() {
        assertThatThrownBy(() -> verify(Sites.KERNEL, "", "a { background: url(https://example.org/a.png) }"))
                .hasMessageContaining("site.css");
    }
}
