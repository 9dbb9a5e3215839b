package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mount -t proc none home                                           | is on proc
            mount -t sysfs none home                                          | is on sysfs
            mount -t sysfs none other; mount --bind other/kernel home         | is on sysfs
            mount -t sysfs none other; rm -r home; ln -s other/kernel home    | is on sysfs
            mount -t sysfs none home/in                                       | has sysfs mounted at HOME/in,
            mount -t devpts none home/in                                      | has devpts mounted at HOME/in,
            mount -t mqueue none home/in                                      | has mqueue mounted at HOME/in,
            mount -t cgroup2 none home/in                                     | has cgroup2 mounted at HOME/in,
            mkdir "home/a - b"; mount -t proc none "home/a - b"               | has proc mounted at HOME/a - b,
            mount -t tmpfs a home/in; mkdir home/in/x; mount -t proc b home/in/x | has proc mounted at HOME/in/x,
            mount -t proc none home/in; mount -t tmpfs cover home/in          | has proc mounted at HOME/in,
            touch home/net; mount --bind /proc/self/ns/net home/net           | has nsfs mounted at HOME/net,
            mount -t devpts none other; mount -t overlay -o lowerdir=$PWD/spare:$PWD/other none home | is on an overlay of devpts
            """)
    void aHomeOnOrOverAPseudoFilesystemIsRefused(String mounts, String reason, @TempDir Path folder) throws Exception {
        String home = folder.resolve("home").toString();
        for (boolean root : Rig.ROOT ? List.of(true, false) : List.of(false)) {
            assertThat(launchAfter(mounts, root, Rig.HOME, folder))
                    .isInstanceOfSatisfying(Termination.LaunchFailed.class, failure -> {
                        assertThat(failure.step()).isEqualTo("mounts");
                        assertThat(failure.detail()).startsWith(home + " " + reason.replace("HOME", home));
                    });
            assertThat(folder.resolve("output")).isEmptyFile();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "mount -t tmpfs proc home",
                "mount -t tmpfs a home/in; mkdir home/in/x; mount --bind other home/in/x",
                "mount -t proc none other; ln -s ../other home/link",
                "mount -t overlay -o lowerdir=$PWD/other:$PWD/spare none home"
            })
    void aHomeOfOrdinaryFilesRuns(String mounts, @TempDir Path folder) throws Exception {
        for (boolean root : Rig.ROOT ? List.of(true, false) : List.of(false)) {
            assertThat(launchAfter(mounts, root, Rig.HOME, folder)).isEqualTo(new Termination.Exited(7));
            assertThat(folder.resolve("output")).isNotEmptyFile();
        }
    }

    @Test
    void aBindWithoutTheFlagMayHoldAnything(@TempDir Path folder) throws Exception {
        assertThat(launchAfter("mount -t proc none home/in", false, Rig.HOME.without(Mount.Flag.NOPSEUDO), folder))
                .isEqualTo(new Termination.Exited(7));
    }

    /** The launcher of a real root copies the mounts itself, and any other leaves that to its child. */
    private static Termination launchAfter(String mounts, boolean root, Mount home, Path folder) throws Exception {
        Bundle bundle = Rig.withProc(Confinement.mount(Rig.standard(), home, Confinement.READ));
        Launch launch = Rig.subject("list /home", "exit 7").withContent("home", folder.resolve("home"));
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(bundle), launch, 0);
        Files.deleteIfExists(folder.resolve("result"));
        Files.writeString(folder.resolve("script"), """
                set -e
                rm -rf --one-file-system home other spare; mkdir home home/in other spare
                %s
                %s >output
                """.formatted(mounts, CommandLine.words()));
        Process shell = line.shell(Needs.program("unshare") + (root ? "" : " --map-root-user")
                        + " --mount --net --ipc --cgroup --pid --fork --mount-proc /bin/sh script 2>&1")
                .start();
        assertThat(shell.inputReader(UTF_8).lines()).isEmpty();
        assertThat(shell.waitFor()).isEqualTo(line.outcome().exitStatus());
        return line.outcome();
    }
}
