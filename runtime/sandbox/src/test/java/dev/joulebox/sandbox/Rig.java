package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The real launcher, the test program {@code subject}, and bundles to run it under. */
final class Rig {
    static final Arch ARCH = Arch.host().orElseThrow();
    static final Abi ABI = ARCH.nativeAbi();
    static final boolean ROOT = new UnixSystem().getUid() == 0;
    static final GoToolchain GO;
    static final Path LAUNCHER;
    static final Path SUBJECT;
    static final Sandbox SANDBOX;
    static final Mount HOME = Confinement.bind("/home", "home", Mount.Flag.NOEXEC);

    static {
        try {
            GO = GoToolchain.provision(System.getenv(), System.err);
            SANDBOX = Sandbox.provision(GO, System.err);
            LAUNCHER = SANDBOX.executable();
            SUBJECT = new TrustedProgram(Rig.class, "subject").build(GO, GoArch.host(), System.err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Rig() {}

    /** A result, with both outputs in the order written. */
    record Ran(Result result, String output) {
        Termination outcome() {
            return result.outcome();
        }

        List<String> lines() {
            return output.lines().toList();
        }
    }

    /** The standard confinement, with a filter that allows every call. */
    static Bundle standard() throws IOException {
        return standard(filter(FilterBuilder.withDefault(Action.ALLOW).abi(ABI)));
    }

    static Bundle standard(BpfProgram... filters) throws IOException {
        Needs.that(SANDBOX.features().landlockAbi() > 0, "Landlock");
        return Confinement.standard(
                ARCH, SANDBOX.landlockAbi(), List.of(new Bundle.Stage("launch", List.of(filters))), Limits.DEFAULT);
    }

    static Bundle limited(Limit limit, long value) throws IOException {
        return standard().withLimits(Limits.DEFAULT.with(limit, value).byKey());
    }

    static Bundle withHome(Bundle bundle) {
        return Confinement.mount(bundle, HOME, Confinement.READ_WRITE);
    }

    /** A read-only bind whose source is in the bundle. */
    static Mount bindOf(Path source, String target) {
        return new Mount(
                target,
                Mount.BIND,
                Optional.of("program"),
                Optional.of(source.toString()),
                Optional.empty(),
                Set.of(Mount.Flag.RO),
                Optional.empty());
    }

    static Bundle withoutLandlock(Bundle bundle) {
        return bundle.withLandlock(new Landlock(0, List.of()));
    }

    static Bundle withProc(Bundle bundle) {
        return Confinement.mount(
                bundle,
                Mount.of("/proc", "proc", Mount.Flag.NODEV, Mount.Flag.NOEXEC, Mount.Flag.NOSUID, Mount.Flag.RO),
                Confinement.READ);
    }

    /** A filter that allows all but one call. */
    static BpfProgram refusing(String syscall, Action action, Condition... conditions) {
        return filter(FilterBuilder.withDefault(Action.ALLOW).rule(ABI, syscall, action, conditions));
    }

    static BpfProgram filter(FilterBuilder builder) {
        try {
            return builder.build();
        } catch (PolicyException e) {
            throw new AssertionError(e);
        }
    }

    static String base64(BpfProgram filter) {
        return Base64.getEncoder().encodeToString(filter.bytes());
    }

    static int number(String syscall) {
        return ABI.number(syscall).orElseThrow();
    }

    static Launch subject(String... actions) {
        return subject(SUBJECT, actions);
    }

    static Launch subject(Path copy, String... actions) {
        return Launch.sealed(copy)
                .withArgv(
                        Stream.concat(Stream.of("subject"), Stream.of(actions)).toList());
    }

    /** A launcher that is itself under a filter, as on a host that lacks or forbids a call. */
    static Sandbox under(BpfProgram filter) {
        return new Sandbox(List.of(SUBJECT.toString(), "under", base64(filter), LAUNCHER.toString()));
    }

    /** A launcher that a shell script starts, with {@code exec "$@"}. */
    static Sandbox fromShell(String script) {
        return fromShell(SANDBOX, script);
    }

    static Sandbox fromShell(Sandbox inner, String script) {
        return new Sandbox(Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), inner.command().stream())
                .toList());
    }

    /** A launcher of a user without privileges: this one, or for root, uid 4242 with a copy in {@code folder}. */
    static Sandbox unprivileged(Path folder) throws IOException {
        if (!ROOT) {
            return SANDBOX;
        }
        Path copy = Files.copy(LAUNCHER, folder.resolve("launcher"));
        String script = "chown -R 4242:4242 " + folder + " ${3:+\"${3%/*}\"} && exec " + Needs.program("setpriv")
                + " --reuid 4242 --regid 4242 --clear-groups \"$@\"";
        return new Sandbox(List.of("/bin/sh", "-c", script, "sh", copy.toString()));
    }

    static Ran run(Bundle bundle, Launch launch) throws IOException {
        return run(SANDBOX, bundle, launch);
    }

    static Ran run(Sandbox sandbox, Bundle bundle, Launch launch) throws IOException {
        return run(sandbox, bundle, launch, InputStream.nullInputStream());
    }

    static Ran run(Sandbox sandbox, Bundle bundle, Launch launch, InputStream in) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        return new Ran(sandbox.run(bundle, launch, Streams.of(in, output, output)), output.toString(UTF_8));
    }
}
