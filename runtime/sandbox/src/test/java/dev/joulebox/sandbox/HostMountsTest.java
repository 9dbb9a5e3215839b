package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the host mounts below a bind. The "host" is a mount namespace of the test's, with or without a user namespace. */
class HostMountsTest {
    @ParameterizedTest
    @ValueSource(strings = {"--mount", "--mount --map-root-user"})
    void earlierMountsGetTheBindsFlagsAndLaterOnesStayOut(String options, @TempDir Path folder) throws Exception {
        Needs.that(Rig.ROOT || options.contains("user"), "root");
        Bundle bundle = Confinement.mount(
                Rig.withoutLandlock(Rig.standard()), Mount.bind("/home", "home", Mount.Flag.RO), Set.of());
        Launch launch = Rig.subject("list /home/early", "write /home/early/new 1", "take 1", "list /home/late")
                .withContent("home", folder.resolve("home"));
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(bundle), launch, 0);
        Files.writeString(folder.resolve("script"), """
                set -e
                mkdir home; mount -t tmpfs home home; mount --make-shared home
                mkdir home/early home/late; mount -t tmpfs early home/early; touch home/early/seen
                mkfifo input
                %s 0<>input | {
                  read -r line; echo "$line"
                  mount -t tmpfs late home/late; touch home/late/unseen
                  printf x >input
                  cat
                }
                """.formatted(CommandLine.words()));

        Process shell = line.shell(Needs.program("unshare") + " " + options + " /bin/sh script 2>&1")
                .start();

        assertThat(shell.inputReader(UTF_8).lines()).containsExactly("[seen]", "read-only file system", "x", "[]");
    }
}
