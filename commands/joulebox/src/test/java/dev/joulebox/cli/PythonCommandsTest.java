package dev.joulebox.cli;

import static dev.joulebox.cli.Ran.joulebox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonCommandsTest {
    @TempDir
    Path folder;

    @Test
    void runsAScriptWithItsArgumentsAndItsOwnModule() throws IOException {
        Files.writeString(folder.resolve("greeting.py"), "WORD = 'hello'");
        Path job = job("import sys, greeting\nprint(greeting.WORD, *sys.argv[1:])\nsys.exit(3)");

        assertThat(joulebox("run", job, "one", "two")).isEqualTo(new Ran(3, "hello one two\n", ""));
    }

    @Test
    void refusesBeforeRunning() throws IOException {
        Path job = job("print('started')\nimport subprocess");

        Ran ran = joulebox("run", job);

        assertThat(ran.status()).isEqualTo(126);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains(job + ":2:1: module 'subprocess' is not supported");
    }

    @Test
    void printsTheTranslation() throws IOException {
        Ran ran = joulebox("build", "--emit-go", job("print('hello')"));

        assertThat(ran.status()).isZero();
        assertThat(ran.out()).contains("package main", "py.Main(");
    }

    private Path job(String text) throws IOException {
        return Files.writeString(folder.resolve("job.py"), text);
    }
}
