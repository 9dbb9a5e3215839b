package dev.joulebox.shell.capability;

import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.SetupException;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.Scratch;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.capability.CapabilityTranscript.Control;
import dev.joulebox.shell.capability.CapabilityTranscript.Probe;
import dev.joulebox.shell.capability.CapabilityTranscript.Step;
import dev.joulebox.shell.dispatch.Dispatcher;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.policy.ShellLimits;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Shows on this machine's kernel that a guest can write an executable, and that nothing will run it. Each control is
 * then shown alone, in a fresh home and on fixed commands: there is no way here to run without both noexec and Landlock.
 */
public final class CapabilityTest {

    private final Shell shell;
    private final Job job;
    private final Bundle bundle;

    CapabilityTest(Shell shell, Scratch scratch) throws IOException {
        this.shell = shell;
        this.job = scratch.job(shell.sandbox(), Optional.empty());
        this.bundle = ShellPolicy.interactive(shell.arch(), shell.landlockAbi());
        EmbeddedSources.of(CapabilityTest.class, "probe")
                .writeTo(job.workspace().home());
    }

    /** A control that does not hold is in the transcript. An exception means that the test could not be made. */
    public static CapabilityTranscript run(Map<String, String> environment, PrintStream progress) throws IOException {
        Shell shell = Shell.provision(environment, progress);
        try (Scratch scratch = new Scratch()) {
            return new CapabilityTest(shell, scratch).record();
        }
    }

    CapabilityTranscript record() throws IOException {
        Instant date = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Step written = prepare("go run probe.go");
        String guestRevision = job.guests().get(0).policyRevision().orElseThrow();
        Probe probe = inspect(CapabilityTranscript.EXPECTED_PROBE.name());
        Step refused = type(bundle, "./" + probe.name());

        String arch = GoArch.host().goName();
        String own = "./probe-" + arch + ".elf";
        prepare("go run probe.go " + arch);
        Step noexec = type(grantingExecution(bundle), own);
        Step landlock = type(mountedExecutable(bundle), own);
        Step dispatcher = type(bundle, "dispatch " + own);
        List<Control> controls = List.of(
                new Control(
                        CapabilityTranscript.CONTROLS.get(0),
                        "The home is mounted noexec, and Landlock allows execution there.",
                        noexec,
                        noexec.isDenial()),
                new Control(
                        CapabilityTranscript.CONTROLS.get(1),
                        "Landlock allows no execution in the home, which is mounted without noexec.",
                        landlock,
                        landlock.isDenial()),
                new Control(
                        CapabilityTranscript.CONTROLS.get(2),
                        "The dispatcher is asked to launch the file itself, outside the shell's mounts and Landlock rules.",
                        dispatcher,
                        dispatcher.exitStatus() == CapabilityTranscript.CANNOT_EXECUTE
                                && dispatcher.output().equals(Dispatcher.refusal(own))));
        return new CapabilityTranscript(
                date,
                System.getProperty("os.version"),
                shell.arch(),
                shell.landlockAbi(),
                BundleJson.revision(bundle),
                guestRevision,
                probe,
                List.of(written, refused),
                controls);
    }

    /** The guest's policy on such a machine. It needs neither Go nor Linux. */
    public static Bundle guestPolicy(Arch arch, int landlockAbi) {
        return ShippedBundles.capabilityProbe(
                arch, landlockAbi, ShellLimits.DEFAULT.toFile().forGuests());
    }

    static Bundle grantingExecution(Bundle bundle) {
        return Confinement.grant(bundle, HomePaths.HOME, Set.of(LandlockRight.EXECUTE));
    }

    static Bundle mountedExecutable(Bundle bundle) {
        return bundle.withMounts(bundle.mounts().orElseThrow().stream()
                .map(mount -> mount.target().equals(HomePaths.HOME) ? mount.without(NOEXEC) : mount)
                .toList());
    }

    /** Runs a command in an interactive bash, on a terminal. */
    Step type(Bundle policy, String command) throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        Streams streams = Streams.to(screen, screen);
        List<String> arguments = List.of("--norc", "-i", "-c", command);
        Exit exit = shell.bash(job, policy, arguments, ShellState.INITIAL.environment(), "", streams)
                .exit();
        if (exit.ending() != Ending.EXITED) {
            throw new SetupException("the capability test could not run '" + command + "': "
                    + exit.message().orElse(""));
        }
        return new Step(command, screen.toString(UTF_8).replace("\r\n", "\n").stripTrailing(), exit.exitStatus());
    }

    private Step prepare(String command) throws IOException {
        Step step = type(bundle, command);
        if (step.exitStatus() != 0) {
            throw new SetupException("the capability test could not run '" + command + "': " + step.output());
        }
        return step;
    }

    /** Only our own programs have run in this home, and none is running. */
    private Probe inspect(String name) throws IOException {
        Path file = job.workspace().home().resolve(name);
        byte[] elf = Files.readAllBytes(file);
        int machine = elf.length < 20 ? 0 : Byte.toUnsignedInt(elf[18]) | Byte.toUnsignedInt(elf[19]) << 8;
        int mode = (Integer) Files.getAttribute(file, "unix:mode") & 07777;
        return new Probe(
                name, machine == 183 ? "AArch64" : "machine " + machine, elf.length, String.format("%04o", mode));
    }
}
