package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static dev.joulebox.sandbox.Rig.withoutLandlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Mount.Flag;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each layer on the real kernel, with the others open: the filter allows everything, there is no Landlock layer, or the
 * mounts have no flags. All of it runs as this user, and again without privileges.
 */
@ParameterizedClass(name = "unprivileged: {0}")
@ValueSource(booleans = {false, true})
class LayersTest {
    private static final String DENIED = "permission denied";
    private static final String READ_ONLY = "read-only file system";
    private static final String ABSENT = "no such file or directory";
    private static final String NO_BITS = "0000000000000000";

    @Parameter
    boolean unprivileged;

    @TempDir
    Path folder;

    private Path home;
    private Path program;
    private Sandbox sandbox;

    @BeforeEach
    void prepare() throws IOException {
        home = Files.createDirectory(folder.resolve("home"));
        Files.createDirectories(home.resolve("open"));
        Files.writeString(home.resolve("open/note"), "hello");
        Files.writeString(home.resolve("secret"), "secret");
        program = Files.copy(Rig.SUBJECT, home.resolve("program"));
        sandbox = unprivileged ? Rig.unprivileged(folder) : Rig.SANDBOX;
    }

    @Test
    void seccompAloneRefusesACallAndLetsItsNearMissRun() throws IOException {
        Bundle bundle =
                withoutLandlock(standard(Rig.refusing("getpriority", Action.errno(13), Condition.intEquals(0, 1))));
        String call = "syscall " + Rig.number("getpriority");
        assertThat(run(bundle, call + " 0", call + " 1")).containsExactly("ok", DENIED);
    }

    @Test
    void landlockAloneGuardsFilesOnAMountWithoutFlags() throws IOException {
        String[] actions = {
            "read /home/open/note", "read /home/secret", "write /home/open/new 1", "list /", "run /home/program cat"
        };
        Bundle open = mount(standard(), Mount.bind("/home", "home"));
        Landlock.Layer layer = new Landlock.Layer(
                LandlockRight.ofAbi(sandbox.landlockAbi()),
                List.of(new Landlock.PathRule("/home/open", Confinement.READ)),
                List.of());
        assertThat(run(open.withLandlock(new Landlock(sandbox.landlockAbi(), List.of(layer))), actions))
                .containsExactly("hello", DENIED, DENIED, DENIED, DENIED);
        assertThat(run(withoutLandlock(open), actions)).containsExactly("hello", "secret", "ok", "[home]", "ok", "ok");
    }

    @Test
    void everyLandlockLayerMustAllow() throws IOException {
        Set<LandlockRight> read = Set.of(LandlockRight.READ_FILE);
        Landlock layers = new Landlock(
                1,
                List.of(
                        new Landlock.Layer(read, List.of(new Landlock.PathRule("/home/open", read)), List.of()),
                        new Landlock.Layer(read, List.of(new Landlock.PathRule("/home", read)), List.of())));
        assertThat(run(Rig.withHome(standard()).withLandlock(layers), "read /home/open/note", "read /home/secret"))
                .containsExactly("hello", DENIED);
    }

    @Test
    void landlockAloneGuardsPorts() throws IOException {
        Needs.that(sandbox.landlockAbi() >= 4, "Landlock ABI 4");
        Set<LandlockRight> bind = Set.of(LandlockRight.BIND_TCP);
        Landlock.Layer layer = new Landlock.Layer(bind, List.of(), List.of(new Landlock.PortRule(8000, bind)));
        assertThat(run(standard().withLandlock(new Landlock(4, List.of(layer))), "bind 8000", "bind 8001"))
                .containsExactly("ok", DENIED);
    }

    @Test
    void mountsAloneHideTheHost() throws IOException {
        assertThat(run(withoutLandlock(standard()), "list /", "list /../..", "read " + program, "write /new 1"))
                .containsExactly("[]", "[]", ABSENT, READ_ONLY);
    }

    @Test
    void mountFlagsAloneStopWritingExecutingAndDevices() throws IOException {
        Bundle bundle = mount(
                withoutLandlock(standard()),
                Rig.HOME,
                Mount.bind("/copy", "home", Flag.RO),
                Mount.device("/dev/null", "/dev/null"),
                Mount.device("/dev/dead", "/dev/null", Flag.NODEV));
        assertThat(run(
                        bundle,
                        "write /home/new 1",
                        "write /copy/new 1",
                        "run /home/program cat",
                        "run /copy/program cat",
                        "write /dev/null 1",
                        "write /dev/dead 1"))
                .containsExactly("ok", READ_ONLY, DENIED, "ok", "ok", "ok", DENIED);
    }

    @Test
    void aRootCanBeBuiltOfLinksABoundedTmpfsAndAHiddenProcfs() throws IOException {
        Bundle bundle = mount(
                standard(),
                Mount.symlink("/bin", "usr/bin"),
                Mount.of("/.proc", "proc", Flag.NODEV, Flag.NOEXEC, Flag.NOSUID, Flag.RO)
                        .withOptions("subset=pid,hidepid=invisible"),
                Mount.symlink("/dev/stdout", "/.proc/self/fd/1"));
        bundle = Confinement.mount(
                bundle, Rig.bindOf(program, "/usr/bin/tool"), Set.of(LandlockRight.READ_FILE, LandlockRight.EXECUTE));
        bundle = Confinement.mount(
                bundle, Mount.of("/tmp", "tmpfs", Flag.NOEXEC).withOptions("size=64k"), Confinement.READ_WRITE);
        List<String> argv = List.of(
                "tool",
                "write /tmp/a 40000",
                "write /tmp/b 40000",
                "read /.proc/self/status",
                "readlink /.proc/self",
                "write /dev/stdout 0");
        assertThat(Rig.run(sandbox, bundle, Launch.byPath("/bin/tool").withArgv(argv))
                        .lines())
                .containsExactly("ok", "no space left on device", DENIED, "1", "ok");
    }

    @Test
    void aPreparedRootTakesMountsOnlyWhereItHasMountPoints() throws IOException {
        Bundle root = withoutLandlock(standard()).withMounts(List.of(Mount.bind("/", "home", Flag.RO)));
        assertThat(run(mount(root, Mount.of("/open", "tmpfs")), "list /open", "write /open/new 1", "write /new 1"))
                .containsExactly("[]", "ok", READ_ONLY);

        Files.createSymbolicLink(home.resolve("link"), Path.of("open"));
        for (String target : List.of("/link", "/absent")) {
            assertThat(ran(mount(root, Mount.of(target, "tmpfs")), "exit 0").outcome())
                    .isInstanceOfSatisfying(
                            Termination.LaunchFailed.class,
                            failure -> assertThat(failure.detail()).startsWith("open " + target));
        }
        assertThat(home.resolve("absent")).doesNotExist();
    }

    @Test
    void noCapabilityIsLeftOrCanComeBack() throws IOException {
        assertThat(run(
                        withoutLandlock(Rig.withProc(standard())),
                        "status CapInh",
                        "status CapPrm",
                        "status CapEff",
                        "status CapBnd",
                        "status CapAmb",
                        "status NoNewPrivs",
                        "chroot"))
                .containsExactly(NO_BITS, NO_BITS, NO_BITS, NO_BITS, NO_BITS, "1", "operation not permitted");
    }

    @Test
    void everyNamespaceIsNew() throws IOException {
        List<String> links = List.of("cgroup", "ipc", "mnt", "net", "pid", "user", "uts").stream()
                .map(name -> "/proc/self/ns/" + name)
                .toList();
        List<String> inside = run(
                Rig.withProc(standard()),
                links.stream().map(link -> "readlink " + link).toArray(String[]::new));
        assertThat(inside).hasSize(7).allMatch(line -> line.matches("\\w+:\\[\\d+]"));
        for (String link : links) {
            assertThat(inside)
                    .doesNotContain(Files.readSymbolicLink(Path.of(link)).toString());
        }
    }

    @Test
    void onlyDeclaredDescriptorsArriveAndAsTheirDeclaredKind() throws IOException {
        sandbox = Rig.fromShell(sandbox, "exec \"$@\" </dev/null 2>/dev/null 7</ 8>/dev/null");
        Bundle bundle = withoutLandlock(standard());
        assertThat(run(bundle, "descriptors")).containsExactly("[0:pipe 1:pipe 2:pipe]");

        // Go's runtime puts /dev/null in the place of a closed descriptor.
        Bundle withoutInput = bundle.withDescriptors(
                List.of(Descriptor.of(1, Descriptor.Kind.PIPE), Descriptor.of(2, Descriptor.Kind.PIPE)));
        assertThat(run(mount(withoutInput, Mount.device("/dev/null", "/dev/null")), "descriptors"))
                .containsExactly("[0: 1:pipe 2:pipe]");
    }

    @Test
    void filesInTheHomeBelongToItsOwnerAndTheProgramIsNotRoot() throws IOException {
        Rig.Ran ran = ran(Rig.withHome(standard()), "write /home/new 1", "write /home/secret 1");
        assertThat(ran.lines()).containsExactly("ok", "ok");
        assertThat(Files.readAttributes(home.resolve("new"), "unix:uid,gid"))
                .isEqualTo(Files.readAttributes(home, "unix:uid,gid"));
        Needs.that(ran.result().hostUid() != 0, "idmapped mounts in the temporary folder");
        assertThat(run(Rig.withProc(standard()), "read /proc/self/uid_map").get(0))
                .matches(" +1000 +" + ran.result().hostUid() + " +1");
    }

    private static Bundle mount(Bundle bundle, Mount... mounts) {
        for (Mount mount : mounts) {
            bundle = Confinement.mount(bundle, mount, Set.of());
        }
        return bundle;
    }

    private Rig.Ran ran(Bundle bundle, String... actions) throws IOException {
        return Rig.run(sandbox, bundle, subject(program, actions).withContent("home", home));
    }

    private List<String> run(Bundle bundle, String... actions) throws IOException {
        Rig.Ran ran = ran(bundle, actions);
        assertThat(ran.outcome()).isInstanceOf(Termination.Exited.class);
        return ran.lines();
    }
}
