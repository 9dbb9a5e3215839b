package dev.joulebox.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the scripts in bin/ build, and what they remove. Maven and Java are stand-ins that do next to nothing. */
class ScriptsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void layOutACheckout() throws Exception {
        Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
        run("""
                cp -r "$REPOSITORY/bin" .
                mkdir -p tools runtime/a/src/main runtime/a/src/test site
                echo one >runtime/a/src/main/A.java
                touch pom.xml site/page
                printf '#!/bin/sh\\n' >tools/java
                printf '#!/bin/sh\\nmkdir -p support/dist/target/lib && echo x >support/dist/target/lib/a.jar; eval "$MEANWHILE"' >tools/mvn
                chmod +x tools/*
                mkdir -p support/dist
                """);
    }

    private String run(String lines) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", lines).directory(folder.toFile());
        builder.environment().remove("JAVA_HOME");
        builder.environment().put("REPOSITORY", Repository.root().toString());
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        builder.environment().put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
        Process process = builder.redirectErrorStream(true).start();
        List<String> output = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as(lines + output).isZero();
        return String.join("\n", output);
    }

    private boolean buildsAfter(String change) throws Exception {
        return run(change + "\nbin/playd").contains("building Joulebox");
    }

    @Test
    void aCheckoutIsBuiltAgainWhenTheContentOfItsSourcesChanges() throws Exception {
        String file = "runtime/a/src/main/A.java";
        for (String change : List.of(
                "",
                "cp -p %1$s old; echo two >%1$s; touch -r old %1$s".formatted(file),
                "touch -d 2001-01-01 runtime/a/src/main/B.java runtime/a/src/main",
                "mv runtime/a/src/main/B.java runtime/a/src/main/C.java",
                "rm runtime/a/src/main/C.java",
                "rm -r site",
                "echo damaged >.build/current/lib/a.jar",
                "echo three >%1$s; MEANWHILE='sleep 0.05; echo four >%1$s; echo three >%1$s' bin/playd 2>/dev/null"
                        .formatted(file))) {
            assertThat(buildsAfter(change)).as(change).isTrue();
            assertThat(buildsAfter("")).as("again after " + change).isFalse();
        }
        assertThat(buildsAfter("touch " + file + " runtime/a/src/test/ATest.java README.md; mkdir runtime/a/target"))
                .isFalse();
        assertThat(run("printf '#!/bin/sh\\necho read >&2' >tools/cksum; chmod +x tools/cksum; bin/playd"))
                .isEmpty();
    }

    @Test
    void aRecordOfARunServesOnlyWhileTheCheckoutIsUnchanged() throws Exception {
        run("""
                bin/joulebox 2>/dev/null
                bin/joulebox
                mkdir -p cache/joulebox/rerun
                link=cache/joulebox/rerun/$(pwd -P | tr / _)
                printf '#!/bin/sh\\n[ $1 = check ] && echo {} || echo again' >$link
                chmod +x $link
                """);

        assertThat(run("bin/joulebox run job.go")).isEqualTo("again");
        assertThat(run("echo two >runtime/a/src/main/A.java; bin/joulebox run job.go"))
                .contains("building Joulebox");
    }

    @Test
    void anArchiveRemovesTheStartFilesThatHaveLongBeenUnused() throws Exception {
        Path starts = folder.resolve("cache/joulebox/start");
        run("""
                cp "$REPOSITORY/support/release/archive/bin/lib/launch.sh" bin/lib
                mkdir lib && touch lib/joulebox-analyzer-2.jar
                for start in cache/joulebox/start/{old,used}/java; do
                  mkdir -p $start && touch $start/{classes.jsa,used} && touch -d '31 days ago' $start $start/*
                done
                touch cache/joulebox/start/used/java/used
                bin/joulebox-assess
                """);

        assertThat(starts.resolve("old")).doesNotExist();
        assertThat(starts.resolve("used/java/classes.jsa")).exists();
        try (var marks = Files.find(starts, 3, (file, about) -> about.isRegularFile() && file.endsWith("used"))) {
            assertThat(marks).hasSize(2);
        }
    }
}
