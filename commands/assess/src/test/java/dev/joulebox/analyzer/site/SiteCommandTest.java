package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.Sites.KERNEL;
import static dev.joulebox.analyzer.site.Sites.folderWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.assess.Run;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteCommandTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final List<String> CASES = List.of(GHOSTLOCK, "CVE-2026-46274", "CVE-2026-23111", "CVE-2025-38686");

    @TempDir
    Path folder;

    private Path site;
    private String small;

    @BeforeEach
    void paths() throws Exception {
        site = folder.resolve("site");
        small = "--policy=" + Policies.save(folder, "small");
    }

    private Document page(String name) throws Exception {
        return Jsoup.parse(site.resolve(name));
    }

    private String listing(String cve) throws Exception {
        return "--content="
                + folderWith(folder.resolve("content"), "site.yaml", "cases: [" + GHOSTLOCK + ", " + cve + "]");
    }

    private String review(String text) throws Exception {
        return "--reviews=" + Files.writeString(folder.resolve("review.yaml"), text);
    }

    @Test
    void withNoOptionsItMakesAllThatItNeeds() throws Exception {
        Run.of("site", "--kernel", KERNEL, "--output", site).exits(0);
        Document index = page("index.html");
        assertThat(index.select(".claims h2")).hasSize(4);
        assertThat(index.select("#chart-changes").text()).contains("+215% not verified", "+26% Year on year");
        assertThat(index.select(".chart .missing"))
                .hasSize(1)
                .allMatch(gap -> gap.select("rect").isEmpty());
        assertThat(index.select(".figures .figure").eachText().get(0))
                .isEqualTo("2 system calls for hello: exit_group, write");
        assertThat(index.select(".matrix summary .case code").eachText()).isEqualTo(CASES);
        assertThat(index.select(".matrix summary .status").eachText()).containsOnly("blocked", "patched");
        assertThat(index.select("#capability").text())
                .contains("bash: ./probe-arm64.elf: Permission denied", "140-byte AArch64 ELF file with mode 0700");
        assertThat(index.select(".controls .status").eachText()).containsExactly("held", "held", "held");
        assertThat(index.select("#method").text()).contains("model-labelled", "not an independent audit");
        assertThat(page("cases/" + GHOSTLOCK + ".html").select("#evidence").text())
                .contains("FUTEX_CMP_REQUEUE_PI");
        assertThat(page("policies/hello.html").select("h2").eachText())
                .contains("Revision", "Stage: final", "Stage: launch", "Landlock", "Descriptors");
        assertThat(page("policies/shell.html").select(".calls").text()).contains("execve");
        assertThat(BundleJson.revision(BundleJson.read(site.resolve("policies/hello.json"))))
                .isEqualTo(page("policies/hello.html")
                        .selectFirst("#revision code")
                        .text());
    }

    @Test
    void withTheWholeFeedItNamesTheListedCasesAloneAndNoPathOfThisMachine() throws Exception {
        Path feed = Needs.shared("data/cve/kernel-cna.tar.xz");
        Path damaged =
                folderWith(folder.resolve("more"), "CVE-2026-99999.json", "{\"dataType\": \"CVE_RECORD\", \"cveMeta");
        assertThat(Sites.generate(KERNEL, site, "--feed", feed, damaged)
                        .exits(0)
                        .err())
                .contains("CVE-2026-99999");
        Map<String, String> files = Sites.read(site);
        assertThat(Pattern.compile("(?i)CVE-\\d+-\\d+")
                        .matcher(files.toString())
                        .results()
                        .map(MatchResult::group))
                .hasSameElementsAs(CASES);
        files.forEach((name, text) -> assertThat(text)
                .as(name)
                .doesNotContain(folder.toString(), Repository.root().toString(), "kernel-cna.tar"));
        var summary = new JsonMapper().readTree(files.get("data/matrix.json")).path("summary");
        assertThat(summary.path("records").asInt()).isEqualTo(CASES.size());
        assertThat(summary.at("/host/affected").asInt()
                        + summary.at("/host/unknown").asInt())
                .isZero();
        for (String download : List.of("data/matrix.json", "data/matrix.csv", "data/matrix.openvex.json")) {
            assertThat(files.get(download)).contains(CASES);
        }
    }

    @Test
    void aHostGivesItsKernelAndNothingOfTheMachine(@TempDir Path inputs) throws Exception {
        Path host = Files.writeString(inputs.resolve("host.json"), """
                {"hostVersion": 1, "name": "vault-7", "kernel": {"release": "%s", "build": "#1 SMP by-alice"},
                 "settings": {"kernel.io_uring_disabled": 2}, "filesystems": ["btrfs"],
                 "modules": {"blocked": ["rds"], "loaded": ["btrfs"]}}""".formatted(KERNEL));
        Run.of("site", "--host=" + host, "--output=" + site, "--transcript=" + Sites.transcript())
                .exits(0);
        assertThat(Sites.read(site).get("index.html")).contains("Linux " + KERNEL);
        assertThat(Sites.read(site))
                .allSatisfy((name, text) -> assertThat(text)
                        .as(name)
                        .doesNotContain("vault-7", "by-alice", "io_uring_disabled", "btrfs", "Blocked modules"));
    }

    @Test
    void thePageFollowsTheBundleAndTheKernelAndNothingElse() throws Exception {
        Sites.generate(KERNEL, site, small).exits(0);
        Map<String, String> before = Sites.read(site);
        Sites.generate(KERNEL, site, small).exits(0);
        assertThat(Sites.read(site)).isEqualTo(before);
        assertThat(page("index.html").select(".matrix summary").text())
                .contains("fixed in 6.18.27")
                .doesNotContain("reachable");

        Mount home = new Mount(
                "/home",
                Mount.BIND,
                Optional.of("home"),
                Optional.of(folder.toString()),
                Optional.empty(),
                Set.of(Mount.Flag.NOEXEC, Mount.Flag.NODEV),
                Optional.empty());
        var filter = Policies.allowing("userfaultfd", "ioctl").allow(Abi.X86_64, "read", Condition.intEquals(0, 7));
        Path wider = Files.writeString(
                folder.resolve("wider.json"),
                BundleJson.write(Confinement.mount(Policies.confined(filter), home, Confinement.READ)));
        Sites.generate("6.12.95", site, "--policy=" + wider, "--kernel-build=#1 SMP <acme>")
                .exits(0);
        Document index = page("index.html");
        assertThat(index.select("#scope").text()).contains("Linux 6.12.95");
        assertThat(index.select("#" + GHOSTLOCK + " summary").text()).contains("fixed in 6.12.86");
        assertThat(index.select("#CVE-2025-38686 summary .status").eachText()).containsExactly("reachable", "patched");
        assertThat(index.select(".figures .figure b").eachText()).containsExactly("5", "0", "0", "5");
        assertThat(index.select("#method").text()).contains("#1 SMP <acme>");
        assertThat(page("policies/wider.html").select(".calls").text()).containsPattern("read ALLOW when \\S+ is 7");
        assertThat(Sites.read(site)).doesNotContainKey("policies/small.html");
        assertThat(Sites.read(site).toString()).doesNotContain(folder.toString());
    }

    @Test
    void aClaimThatFailsIsNamedAndThePreviousSiteStaysWhole() throws Exception {
        Sites.generate(KERNEL, site, small).exits(0);
        Map<String, String> before = Sites.read(site);

        assertThat(Sites.generate("6.18.20", site, small).exits(2).err())
                .contains(
                        "\"Linux 6.18.20 is patched against", GHOSTLOCK + " is affected", "CVE-2026-46274 is affected");
        assertThat(Sites.generate(KERNEL + "-acme", site, small).exits(2).err()).contains(GHOSTLOCK + " is unknown");
        assertThat(Sites.generate(KERNEL, site, small, listing("CVE-2098-0001"))
                        .exits(2)
                        .err())
                .contains("CVE-2098-0001 has no record");
        String untriggered = Cases.review("").replaceFirst("(?s)trigger:.*", "note: Nothing is known.\n");
        assertThat(Sites.generate(KERNEL, site, small, listing(Cases.CVE), review(untriggered))
                        .exits(2)
                        .err())
                .contains(Cases.CVE + " is unreviewed");
        assertThat(Sites.generate(KERNEL, site, "--policy=" + Policies.save(folder, "wide", "futex", "clone"))
                        .exits(2)
                        .err())
                .contains("\"no guest futex\" fails: wide may call futex", "cannot issue the trigger of " + GHOSTLOCK);
        String telling = Cases.review("{syscall: bpf}") + "note: See also CVE-2026-43022.\n";
        assertThat(Sites.generate(KERNEL, site, small, listing(Cases.CVE), review(telling))
                        .exits(2)
                        .err())
                .contains("index.html names CVE-2026-43022");

        assertThat(Sites.read(site)).isEqualTo(before);
    }

    @Test
    void theTranscriptMustExistPassAndBeOfThisPolicy() throws Exception {
        String recorded = Files.readString(Sites.transcript());
        Path file = folder.resolve("transcript.json");
        Object[] command = {"site", "--kernel", KERNEL, "--output", site, small, "--transcript", file};
        assertThat(Run.of(command).exits(2).err()).contains("cannot be run\" fails", "transcript is missing");
        Files.writeString(file, recorded.replaceFirst("(\"shellRevision\"\\W+sha256:)\\w+", "$1" + "0".repeat(64)));
        assertThat(Run.of(command).exits(2).err()).contains("belongs to another policy revision");
        Files.writeString(file, recorded.replaceFirst("(\"held\"\\W+)true", "$1false"));
        assertThat(Run.of(command).exits(2).err()).contains("did not pass");
        Files.writeString(file, "[]");
        assertThat(Run.of(command).exits(2).err()).contains("is not a capability transcript");
        assertThat(site).doesNotExist();
    }

    @Test
    void contentAndTemplatesAreOverriddenAndUsersTextStaysText() throws Exception {
        String markup = "<img src=x> `a` [b](https://example.org/c) {kernel}";
        Path content = folder.resolve("content");
        folderWith(
                content,
                "site.yaml",
                "publisher: \"%s\"\ncontact: team@example.org\ncases: [%s, %s]"
                        .formatted(markup, GHOSTLOCK, Cases.CVE));
        folderWith(content, "copy.yaml", "close: {title: \"<i>Ask</i> about `{example}`\"}");
        folderWith(
                content,
                "cve-counts.csv",
                "year,quarter,published,verified,source\n2024,1,200,yes,A\n2025,1,150,yes,A");
        Path templates = folderWith(folder.resolve("templates"), "figures.css", ".own {}");
        String signed = Cases.review("{syscall: bpf}")
                .replace("A made-up flaw", '"' + markup + '"')
                .replace("by: model-labelled", "by: some-login");
        Sites.generate(
                        KERNEL,
                        site,
                        "--policy=" + Policies.save(folder, "<b>#1"),
                        review(signed),
                        "--content",
                        content,
                        "--templates",
                        templates)
                .exits(0);

        Document index = page("index.html");
        assertThat(index.select("#contact-title").html())
                .isEqualTo("&lt;i&gt;Ask&lt;/i&gt; about <code>&lt;b&gt;#1</code>");
        assertThat(index.select("#contact .lead").text()).contains(markup);
        assertThat(index.select("#contact a").eachAttr("href")).containsExactly("mailto:team@example.org");
        assertThat(index.select("#" + Cases.CVE).text()).contains(markup);
        assertThat(index.select("#chart-changes b").text()).isEqualTo("−25%");
        assertThat(site.resolve("assets/site.css")).content().endsWith(".own {}");
        Sites.read(site).forEach((name, text) -> {
            assertThat(text).as(name).doesNotContain("some-login");
            assertThat(name.endsWith(".html") && text.contains("<img")).as(name).isFalse();
        });
    }
}
