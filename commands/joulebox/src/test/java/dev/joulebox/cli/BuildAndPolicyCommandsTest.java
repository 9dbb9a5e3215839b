package dev.joulebox.cli;

import static dev.joulebox.cli.Ran.joulebox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.ShippedBundles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildAndPolicyCommandsTest {
    private static final Path HELLO = Repository.fixture("hello.go");

    @TempDir
    Path folder;

    @Test
    void policyPrintsTheShippedBundleForAnyTarget() throws Exception {
        Ran ran = joulebox("policy", "--arch", "arm64", "--landlock-abi", 3, HELLO);

        assertThat(BundleJson.revision(BundleJson.read("out", ran.out().getBytes(UTF_8))))
                .isEqualTo(BundleJson.revision(ShippedBundles.reference("hello", Arch.AARCH64, 3)));
    }

    @Test
    void whyNamesTheCodeBehindEachSyscall() {
        Ran ran = joulebox("policy", "--why", Repository.fixture("goroutines.go"));

        assertThat(ran.out()).startsWith("""
                        exit_group to exit [every guest]
                        write to descriptors 1 and 2 [every guest]
                        rt_sigreturn to return from the signal that preempts goroutines [goroutines]
                            main.main -> sync.(*WaitGroup).Go -> a go statement
                        policy revision sha256:""");
    }

    @Test
    void buildWritesTheBinaryThatItsBundleNames() throws Exception {
        Path binary = folder.resolve("hello");
        Path json = folder.resolve("hello.json");

        for (int time = 0; time < 2; time++) {
            assertThat(joulebox("build", "--arch", "aarch64", "-o", binary, "--bundle", json, HELLO))
                    .isEqualTo(new Ran(0, "", ""));
        }

        Bundle bundle = BundleJson.read(json);
        assertThat(bundle.arch()).contains(Arch.AARCH64);
        assertThat(binary)
                .isExecutable()
                .hasDigest("SHA-256", bundle.program().orElseThrow().sha256());
        assertThat(Files.readAllBytes(binary)[18]).as("EM_AARCH64").isEqualTo((byte) 183);
    }

    @Test
    void buildNeverOverwritesTheSource() throws Exception {
        Path source = Files.copy(HELLO, folder.resolve("hello.go"));

        Ran ran = joulebox("build", "-o", source, source);

        assertThat(ran.status()).isEqualTo(125);
        assertThat(ran.err()).contains("would overwrite a file of the program");
        assertThat(source).hasSameBinaryContentAs(HELLO);
    }
}
