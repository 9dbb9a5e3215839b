package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No file of a folder, and no document of a file, is dropped. */
class PolicyFolderTest {
    private static final String OPEN = "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}";
    private static final String MANIFEST =
            "kind: SeccompProfile\nmetadata: {name: web}\nspec: {defaultAction: SCMP_ACT_ALLOW}\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private PolicySet read() throws PolicyException {
        return PolicyReader.readAll(List.of(folder), List.of(), ReadOptions.NONE);
    }

    private List<String> skipped(PolicySet set, boolean mayBePolicy) {
        return set.skipped().stream()
                .filter(skipped -> skipped.mayBePolicy() == mayBePolicy)
                .map(skipped -> folder.relativize(skipped.file()).toString())
                .toList();
    }

    @Test
    void everyFileIsJudgedOrNamed() throws Exception {
        byte[] filter = FilterBuilder.withDefault(Action.ALLOW).build().bytes();
        for (String name : List.of("0.bpf", "1.BPF", "dump.bin")) {
            Files.write(folder.resolve(name), filter);
        }
        write("a.toml", Files.readString(Repository.fixture("policies/service.toml")));
        write("b.TOML", Files.readString(Repository.fixture("policies/service.toml")));
        for (String name :
                List.of("one.JSON", "no-extension", ".hidden", "sub/deeper/two.txt", "README", "json.toml")) {
            write(name, OPEN);
        }
        write("web.YML", MANIFEST);
        for (String name : List.of("README.md", ".gitkeep", ".DS_Store", "._0.bpf", "._a.toml", ".git/config")) {
            write(name, "Uses defaultAction: [SCMP_ACT_ERRNO");
        }
        write("package.json", "{\"name\": \"x\"}");
        write("pyproject.toml", "[project]\nname = 'x'\n");
        write("unit.service", "[Service]\nSystemCallFilter=@system-service\n");
        write("empty.json", "");
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("nowhere"));
        Files.createSymbolicLink(folder.resolve("sub/loop"), folder);

        PolicySet set = read();
        String name = folder.getFileName().toString();
        assertThat(set.policies())
                .extracting(found -> found.policy().name())
                .containsExactly(
                        name,
                        "unit",
                        name + "-landlock",
                        ".hidden",
                        "README",
                        "dump",
                        "json",
                        "no-extension",
                        "one",
                        "two",
                        "web");
        assertThat(set.policies().get(0).policy().bundle().stack().filters()).hasSize(2);
        assertThat(set.policies().get(9).file()).contains(folder.resolve("sub/deeper/two.txt"));
        assertThat(skipped(set, true)).containsExactly("dangling", "empty.json", "package.json", "pyproject.toml");
        assertThat(skipped(set, false))
                .containsExactly(".DS_Store", "._0.bpf", "._a.toml", ".git", ".gitkeep", "README.md", "sub/loop");
        assertThat(set.skipped())
                .allSatisfy(each -> assertThat(each.reason()).isNotBlank().doesNotContain(name));
        assertThatThrownBy(() -> PolicyReader.read(folder)).hasMessageContaining("the folder holds several policies");
    }

    @Test
    void aPipeIsNamedAndNotOpened() throws Exception {
        write("a.json", OPEN);
        assertThat(new ProcessBuilder(
                                Needs.program("mkfifo").toString(),
                                folder.resolve("b.bpf").toString())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(skipped(read(), true)).containsExactly("b.bpf");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b.json | {"defaultAction": "SCMP_ACT_ALLOW",
            b.json | {"defaultAction": "SCMP_ACT_PERMIT"}
            b      | {"bundleVersion": 1}
            b.yaml | kind: SeccompProfile
            b.toml | [[path_beneath]
            b.bpf  | not a filter
            """)
    void aDamagedPolicyIsAnError(String name, String text) throws IOException {
        write("a.json", OPEN);
        Path file = write(name, text);
        assertThatThrownBy(this::read).isInstanceOf(PolicyException.class).hasMessageStartingWith(file + ":");
    }

    @Test
    void aFolderWithNoPolicyIsAnError() throws IOException {
        write("README.md", "Nothing yet");
        assertThatThrownBy(this::read).hasMessage(folder + ": the folder holds no policy");
    }

    @Test
    void objectsBesideAProfileAreNamed() throws Exception {
        write(
                "all.yaml",
                MANIFEST + "---\nkind: List\nitems:\n- kind: Pod\n- kind: Service\n---\n---\ndefaultAction: x\n");
        PolicySet set = read();
        assertThat(set.policies()).hasSize(1);
        assertThat(set.skipped())
                .extracting(each -> each.mayBePolicy() + " " + each.reason())
                .containsExactly(
                        "true line 7: /items/0: this 'Pod' has no containers at spec.containers",
                        "true line 11: this document has no kind",
                        "false objects that run no container: Service");
        assertThat(PolicyReader.read(folder).warnings()).anyMatch(warning -> warning.contains("'Pod'"));
    }

    @Test
    void theItemsOfATypedListNeedNoKind() throws Exception {
        write(
                "all.yaml",
                "kind: SeccompProfileList\nitems:\n- {metadata: {name: a}, spec: {defaultAction: SCMP_ACT_LOG}}\n");
        assertThat(read().policies()).hasSize(1);
    }
}
