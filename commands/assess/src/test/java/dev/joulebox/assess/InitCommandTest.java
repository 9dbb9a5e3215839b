package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Policies;
import dev.joulebox.corpus.yaml.YamlNode;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitCommandTest {
    private static final String PROFILE =
            "{\"defaultAction\": \"SCMP_ACT_ERRNO\", \"syscalls\": [{\"names\": [\"write\"], \"action\": \"SCMP_ACT_ALLOW\"}]}";

    @TempDir
    Path folder;

    private Path save(String name, String text) throws Exception {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Run init(Object... more) {
        List<Object> args = new ArrayList<>(List.of("init", folder, "--kernel=6.18.20", "--arch=x86_64"));
        args.addAll(List.of(more));
        return Run.of(args.toArray());
    }

    private YamlNode project() throws Exception {
        return YamlNode.parse("joulebox.yaml", Files.readString(folder.resolve("joulebox.yaml")));
    }

    private Run offlineGate() {
        return Run.of("gate", "--project", folder.resolve("joulebox.yaml"), "--fail-on=exposed,widened");
    }

    private List<Path> contents() throws Exception {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.sorted().toList();
        }
    }

    @Test
    void itFindsProgramsAndPoliciesAndNamesWhatItLeavesOut() throws Exception {
        String hello = Files.readString(Repository.fixture("hello.go"));
        save("go.mod", "module acme\n\ngo 1.26\n");
        save("cmd/hello/main.go", hello);
        save("cmd/hello/main_test.go", "package main\n");
        save("lib/lib.go", "package lib\n");
        save(
                "server/main.go",
                "package main\n\nimport \"net/http\"\n\nfunc main() { http.ListenAndServe(\"\", nil) }\n");
        save("jobs/report.py", "import words\n\nprint(words.HELLO)\n");
        save("jobs/words.py", "HELLO = 'hello'\n");
        save("jobs/test_report.py", "import report\n");
        save("vendor/x/main.go", hello);
        save("node_modules/x/seccomp.json", PROFILE);
        save("deploy/seccomp/web.json", PROFILE);
        save("deploy/seccomp/README.md", "Ours.");
        save("odd: #name.json", PROFILE);
        save("cut.json", PROFILE.substring(0, 40));
        save("package.json", "{\"name\": \"acme\"}");

        Run run = init().exits(0);
        assertThat(project().findTexts("program")).containsExactly("cmd/hello", "jobs/report.py");
        assertThat(project().findTexts("policy")).containsExactly("deploy/seccomp", "odd: #name.json");
        assertThat(project().findTexts("fail-on")).containsExactly("exposed", "widened", "kev", "incomplete-data");
        for (String text : List.of(run.err(), Files.readString(folder.resolve("joulebox.yaml")))) {
            assertThat(text).contains("cut.json", "net/http").doesNotContain("package.json", "words.py");
        }
        assertThat(run.words()).contains("The gate FAILS", "joulebox-assess sync");
        offlineGate().exits(0);
        save("deploy/seccomp/worker.json", PROFILE);
        offlineGate().exits(1);
    }

    @Test
    void itsOptionsGoIntoTheFileWhichCanThenMove() throws Exception {
        Path policy = save("p/web.json", PROFILE);
        save("other.json", PROFILE);
        init("--policy", policy, "--caps=NET_RAW,CHOWN", "--runtime=docker").exits(0);
        assertThat(project().findTexts("policy")).containsExactly("p/web.json");
        assertThat(project().findTexts("caps")).containsExactly("NET_RAW", "CHOWN");
        assertThat(Files.readString(folder.resolve("joulebox.yaml"))).doesNotContain(folder.toString());
        offlineGate().exits(0);
    }

    @Test
    void withNoKernelItKeepsADescriptionOfThisMachine() throws Exception {
        save("web.json", PROFILE);
        assertThat(Run.of("init", folder).exits(0).words()).contains(System.getProperty("os.version"));
        assertThat(project().findTexts("host")).containsExactly("joulebox-host.json");
        offlineGate().exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"joulebox.yaml", "Joulebox.yml", "joulebox-baseline.json", ".github/workflows/joulebox.yml"})
    void itOverwritesNothing(String name) throws Exception {
        Policies.save(folder, "app");
        Path own = save(name, "ours");
        List<Path> before = contents();
        assertThat(init("--ci=github").exits(2).err()).contains(name + " exists");
        assertThat(contents()).isEqualTo(before);
        assertThat(own).hasContent("ours");
    }

    @Test
    void aFailureLeavesNothing() throws Exception {
        save("cut.json", PROFILE.substring(0, 40));
        List<Path> before = contents();
        assertThat(init("--ci=gitlab").exits(2).err()).contains("nothing that was found can be judged");
        init("--policy", folder.resolve("cut.json")).exits(2);
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "github, .github/workflows/joulebox.yml, ~/.local/share/joulebox",
        "GitLab, .gitlab/joulebox.yml, [.joulebox]"
    })
    void aJobIsAddedAtTheTopOfTheRepositoryAndItsCommandsAreOurs(String service, String name, String cached)
            throws Exception {
        save(".git/HEAD", "");
        Path pipeline = save(".gitlab-ci.yml", "ours");
        Path inner = save("services/web/web.json", PROFILE).getParent();
        Run.of("init", inner, "--kernel=6.18.20").exits(0);
        Run.of("init", inner, "--ci", service).exits(0);
        assertThat(pipeline).hasContent("ours");

        String job = Files.readString(folder.resolve(name));
        assertThat(YamlNode.parse(name, job).keys()).containsAnyOf("jobs", "kernel-gate");
        assertThat(job).contains(cached, "joulebox-assess sync --project=services/web/joulebox.yaml ||");
        List<String> gates = Pattern.compile("joulebox-assess (gate [^>\\n]*)")
                .matcher(job)
                .results()
                .map(found -> found.group(1).strip())
                .toList();
        assertThat(gates).isNotEmpty();
        for (String gate : gates) {
            String here = gate.replace("--project=", "--project=" + folder + "/")
                    .replace("--output ", "--output " + folder + "/");
            assertThat(Run.of((Object[]) here.split(" ")).exits(1).err()).contains("incomplete-data");
        }
    }
}
