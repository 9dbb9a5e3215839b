package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The unpacked archive in a newcomer's hands. The tests share one newcomer, and so one first build of a guest. */
class InstallTest {
    /** These reach the publishers, run this very test, take minutes, or serve until they are stopped. */
    private static final Pattern NOT_RUN =
            Pattern.compile("bin/(joulebox-assess sync|check|bench|playd)(\\s.*)?|mvn .*");

    private static Newcomer user;

    @BeforeAll
    static void arrive() throws IOException {
        user = new Newcomer().withGoBuildCache();
        assertThat(user.home()).isEmptyDirectory();
    }

    @Test
    void everyPartWorks() throws IOException {
        user.usesEveryPartOf(Shipped.FOLDER);
    }

    @Test
    void aFirstRunCompilesNothingButTheProgram() throws IOException {
        Output first = user.run("""
                mkdir first; cd first; export XDG_CACHE_HOME=$PWD/cache; echo 'print(6 * 7)' >job.py
                "$1/bin/joulebox" run "$1/fixtures/hello.go"; "$1/bin/joulebox" run job.py
                """, Shipped.FOLDER);
        assertThat(first.succeeded()).isEqualTo("hello\n42\n");
        assertThat(first.err()).isEmpty();
    }

    @Test
    void eachCommandWorksThroughALinkAndKnowsItsVersion() throws IOException {
        assertThat(Shipped.files("bin"))
                .extracting(file -> file.getFileName().toString())
                .containsExactly("joulebox", "joulebox-assess", "playd");
        for (Path command : Shipped.files("bin")) {
            Path name = command.getFileName();
            assertThat(user.run("ln -s \"$1\" \"$2\"; \"./$2\" --version", command, name)
                            .succeeded())
                    .startsWith(name + " " + Shipped.RELEASE.version());
        }
    }

    @Test
    void aCommandStartsFromWhatTheFirstPreparedAndAlsoWithNoCache() throws IOException {
        String assess = "\"$1/bin/joulebox-assess\" --kernel 6.18.56 --record --db quick.db";
        String prepared = user.run(
                        "JOULEBOX_JAVA_OPTS='-Xlog:class+load:file=loaded' " + assess
                                + "; grep -qF 'java.sql.Connection source: shared objects file' loaded",
                        Shipped.FOLDER)
                .succeeded();
        assertThat(user.run("XDG_CACHE_HOME=/dev/null/none " + assess, Shipped.FOLDER)
                        .succeeded())
                .isEqualTo(prepared);
    }

    @Test
    void theReadmesExamplesRun() throws IOException {
        Markdown readme = Markdown.read(Repository.root().resolve("README.md"));
        user.run(
                        "mkdir readme; cd readme; ln -s \"$1/bin\" \"$1/fixtures\" .; cp fixtures/hello.go job.go",
                        Shipped.FOLDER)
                .succeeded();
        for (String block : readme.blocks("sh")) {
            for (String line : block.replace("\\\n", "")
                    .lines()
                    .filter(text -> !text.isBlank())
                    .toList()) {
                if (NOT_RUN.matcher(line).matches()) {
                    continue;
                }
                assertThat(line)
                        .as("an example that is safe to run")
                        .startsWith("bin/joulebox")
                        .doesNotContain(" sync ");
                Output output = user.run("cd readme; " + line);
                if (line.startsWith("bin/joulebox-assess gate") && output.status() == 1) {
                    assertThat(output.out()).as(line).containsIgnoringCase("fail");
                } else {
                    output.succeeded();
                }
            }
        }
    }

    /** A copy of the feed stands in for sync. */
    @Test
    void theReadmesSampleIsWhatTheWholeFeedGives() throws IOException {
        Markdown readme = Markdown.read(Repository.root().resolve("README.md"));
        String assess = readme.blocks("sh").get(0).lines().skip(1).findFirst().orElseThrow();
        Files.copy(Needs.shared("data/cve/kernel-cna.tar.xz"), user.home().resolve("feed.tar.xz"));
        List<String> printed = user.run(
                        "export XDG_DATA_HOME=$PWD/whole; \"$1/bin/joulebox-assess\" import feed.tar.xz; cd \"$1\"; "
                                + assess,
                        Shipped.FOLDER)
                .succeeded()
                .lines()
                .map(String::stripTrailing)
                .toList();
        assertThat(readme.blocks("")).isNotEmpty();
        for (String sample : readme.blocks("")) {
            assertThat(printed)
                    .containsSubsequence(
                            sample.lines().filter(line -> !line.isBlank()).toList());
        }
    }
}
