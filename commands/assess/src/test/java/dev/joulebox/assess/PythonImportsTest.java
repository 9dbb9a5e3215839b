package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script is judged with the modules that its runs import, or the user hears that it was not. */
class PythonImportsTest {
    private static final String EDIT = "import sys\nsys.path.insert(0, '/home/guest/lib')\n";

    @TempDir
    Path home;

    private Path lib;

    @BeforeEach
    void aModuleThatNeedsARight() throws IOException {
        Files.createDirectory(home.resolve("jobs"));
        lib = Files.createDirectory(home.resolve("lib"));
        Files.writeString(lib.resolve("pause.py"), "import time\ntime.sleep(0)\n");
    }

    private Path script(String text) throws IOException {
        return Files.writeString(home.resolve("jobs/job.py"), text);
    }

    private static Run assess(Map<String, String> variables, Object... more) {
        String arch = System.getProperty("os.arch").equals("aarch64") ? "aarch64" : "x86_64";
        List<Object> args = new ArrayList<>(List.of("--kernel=6.18.56", "--arch=" + arch, "--format=json"));
        args.addAll(List.of(more));
        return Run.with(variables, false, args.toArray());
    }

    private static String policy(Run run) {
        return run.exits(0)
                .json()
                .path("subjects")
                .valueStream()
                .filter(subject -> subject.path("name").asText().equals("job"))
                .findFirst()
                .orElseThrow()
                .path("syscalls")
                .toString();
    }

    @Test
    void aModuleOfTheHomeCountsAndIsNeverLeftOutInSilence() throws IOException {
        Path job = script(EDIT + "import pause\n");
        assertThat(assess(Map.of(), "--program", job).exits(2).err())
                .contains("job.py: cannot find the module pause; give its --home");

        Run alone = assess(Map.of(), "--home", home.resolve("jobs"), "--program", job);
        assertThat(alone.err()).contains("is judged without the module pause");
        Run whole = assess(Map.of(), "--home", home.resolve("jobs"), "--home", home, "--program", job);
        assertThat(whole.err()).doesNotContain("job.py");
        assertThat(policy(alone)).doesNotContain("nanosleep");
        assertThat(policy(whole)).contains("nanosleep");
    }

    @Test
    void thePathComesFromTheProjectFileAndTheEnvironment() throws IOException {
        Path job = script("try:\n    import pause\nexcept ImportError:\n    pass\n");
        Path project = Files.writeString(
                home.resolve("joulebox.yaml"), "projectVersion: 1\nprogram: jobs/job.py\npython-path: lib\n");
        assertThat(assess(Map.of(), "--program", job).exits(0).err()).contains("is judged without the module pause");
        assertThat(policy(assess(Map.of(), "--project", project))).contains("nanosleep");
        assertThat(policy(assess(Map.of("PYTHONPATH", lib.toString()), "--python-path", home, "--program", job)))
                .contains("nanosleep");
    }

    @Test
    void aNamespaceMayHaveOtherPortionsAndAnEditedPathOtherModules() throws IOException {
        Files.createDirectory(home.resolve("jobs/company"));
        assertThat(assess(Map.of(), "--program", script("import os.path, company.tools\n"))
                        .exits(2)
                        .err())
                .contains("cannot find the module company.tools;");
        assertThat(assess(Map.of(), "--program", script(EDIT)).exits(0).err()).contains("chooses where to import from");
        assertThat(assess(Map.of(), "--home", home.resolve("typo"), "--program", script(EDIT))
                        .exits(2)
                        .err())
                .contains("typo: no such folder");
    }
}
