package dev.joulebox.sandbox;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds out whether this machine can run programs, by trying. Settings are read only to explain a failure. */
public final class Doctor {
    private static final String TOOLCHAIN = "Go toolchain";
    private static final String NAMESPACES = "user namespaces";
    private static final String LANDLOCK = "Landlock";
    private static final String SECCOMP = "seccomp";
    private static final String LAUNCH = "trial launch";

    // The steps that fail when user namespaces are forbidden, or give no capabilities.
    private static final List<String> NAMESPACE_STEPS = List.of("namespaces", "identity", "mounts", "capabilities");

    public enum Status {
        OK,
        FAILED,
        /** An earlier failure stood in the way. */
        UNKNOWN
    }

    /** One finding, and for a failure what to do about it. */
    public record Check(String name, Status status, String detail, Optional<String> fix) {
        public static Check ok(String name, String detail) {
            return new Check(name, Status.OK, detail, Optional.empty());
        }

        public static Check failed(String name, String detail, String fix) {
            return new Check(name, Status.FAILED, detail, Optional.of(fix));
        }

        public static Check unknown(String name) {
            return new Check(name, Status.UNKNOWN, "not checked", Optional.empty());
        }
    }

    private Doctor() {}

    /** Installs Go and builds the launcher if need be, as a first run would. */
    public static List<Check> examine(Map<String, String> environment, PrintStream progress) throws IOException {
        GoToolchain go;
        Sandbox sandbox;
        try {
            go = GoToolchain.provision(environment, progress);
            sandbox = Sandbox.provision(go, progress);
            sandbox.features();
        } catch (SetupException e) {
            return List.of(
                    Check.failed(TOOLCHAIN, "not usable", String.valueOf(e.getMessage())),
                    Check.unknown(NAMESPACES),
                    Check.unknown(LANDLOCK),
                    Check.unknown(SECCOMP),
                    Check.unknown(LAUNCH));
        }
        List<Check> checks = new ArrayList<>();
        checks.add(Check.ok(TOOLCHAIN, go.version() + " in " + go.root()));
        checks.addAll(examineKernel(sandbox, new Remedies(Path.of("/proc"), sandbox.executable())));
        return List.copyOf(checks);
    }

    /** For a later trial of a caller's own, which failed with this message. */
    public static Check failure(String name, String message, Sandbox sandbox) {
        String detail = message.replace(Termination.LaunchFailed.SEE_DOCTOR, "");
        return Check.failed(name, detail, new Remedies(Path.of("/proc"), sandbox.executable()).trial(detail));
    }

    static List<Check> examineKernel(Sandbox sandbox, Remedies remedies) throws IOException {
        Sandbox.Features features = sandbox.features();
        int abi = Confinement.usableAbi(features.landlockAbi());
        Result trial = trial(sandbox, abi);
        boolean launched = trial.outcome().equals(new Termination.Exited(0));

        Check namespaces = launched ? Check.ok(NAMESPACES, "available") : Check.unknown(NAMESPACES);
        if (trial.outcome() instanceof Termination.LaunchFailed failure && NAMESPACE_STEPS.contains(failure.step())) {
            namespaces = Check.failed(NAMESPACES, failure.detail(), remedies.namespaces());
        }
        Check landlock = abi == 0
                ? Check.failed(LANDLOCK, features.landlockError(), remedies.landlock())
                : Check.ok(LANDLOCK, "ABI " + features.landlockAbi() + "; runs use ABI " + abi);
        Check seccomp = features.seccompError().isEmpty()
                ? Check.ok(SECCOMP, "filters can kill a process")
                : Check.failed(SECCOMP, features.seccompError(), remedies.seccomp());

        List<Check> checks = new ArrayList<>(List.of(namespaces, landlock, seccomp));
        boolean explained = checks.stream().anyMatch(check -> check.status() == Status.FAILED);
        checks.add(explained ? Check.unknown(LAUNCH) : judge(trial, remedies));
        return checks;
    }

    private static Check judge(Result trial, Remedies remedies) {
        if (trial.outcome() instanceof Termination.LaunchFailed failure) {
            return Check.failed(LAUNCH, failure.step() + ": " + failure.detail(), remedies.step(failure.step()));
        }
        return trial.outcome().equals(new Termination.Exited(0))
                ? Check.ok(LAUNCH, "the program ran as the host's uid " + trial.hostUid())
                : Check.failed(LAUNCH, trial.outcome().toString(), remedies.step("exec"));
    }

    /** The launcher is the one static program at hand, so it is also the trial's program. */
    private static Result trial(Sandbox sandbox, int landlockAbi) throws IOException {
        Arch arch = Sandbox.hostArch();
        BpfProgram filter = Confinement.filter(
                FilterBuilder.withDefault(Action.ALLOW).rule(arch.nativeAbi(), "socket", Action.KILL_PROCESS));
        List<Bundle.Stage> stages = List.of(new Bundle.Stage(Bundle.Stage.LAUNCH, List.of(filter)));
        OutputStream nowhere = OutputStream.nullOutputStream();
        return sandbox.run(
                Confinement.standard(arch, landlockAbi, stages, Limits.DEFAULT),
                Launch.sealed(sandbox.executable()).withArgv(List.of("launcher", "--probe")),
                Streams.to(nowhere, nowhere));
    }
}
