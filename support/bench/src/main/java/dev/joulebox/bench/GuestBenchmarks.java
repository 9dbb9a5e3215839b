package dev.joulebox.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.bench.Comparison.Work;
import dev.joulebox.golang.GoArch;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that run a built guest, through the launcher and under its whole bundle. */
record GuestBenchmarks(Workbench bench) {
    private static final int LAUNCHES = 50;

    Pair work(String kind) throws IOException {
        Path source = bench.checkout.resolve("support/bench/work.go");
        Path stock = bench.scratch.resolve("work");
        bench.go()
                .run(
                        GoArch.host(),
                        bench.scratch,
                        List.of("build", "-trimpath", "-o", stock.toString(), source.toString()));
        ProcessBuilder baseline = bench.command(stock, kind);
        baseline.environment().clear();
        baseline.environment().put("GOMAXPROCS", "1");
        String checksum = Workbench.run(baseline, "");
        ProcessBuilder confined = bench.command(launcher(compile(source), List.of("work", kind)));
        return new Pair(() -> Workbench.run(confined, checksum), () -> Workbench.run(baseline, checksum), 15, 1);
    }

    Pair launch() throws IOException {
        Path bubblewrap = Workbench.program("bwrap");
        Guest hello = compile(bench.checkout.resolve("fixtures/hello.go"));
        Path executable = Files.copy(
                hello.binary(),
                Files.createTempDirectory(bench.scratch, "hello").resolve("hello"));
        Files.setPosixFilePermissions(executable, PosixFilePermissions.fromString("r-xr-xr-x"));
        return new Pair(
                repeated(launcher(hello, List.of("hello"))),
                repeated(bubblewrap, "--unshare-all", "--ro-bind", executable, "/hello", "/hello"),
                21,
                LAUNCHES);
    }

    /** A shell starts a process with less ado than Java, whose share would flatter the ratio. */
    private Work repeated(Object... words) {
        String loop = "i=0; while [ $i -lt " + LAUNCHES + " ]; do \"$@\" || exit; i=$((i + 1)); done";
        ProcessBuilder command = bench.command(Stream.concat(Stream.of("/bin/sh", "-c", loop, "sh"), Stream.of(words))
                .toArray());
        command.environment().clear();
        return () -> Workbench.run(command, "hello\n".repeat(LAUNCHES));
    }

    private static Guest compile(Path source) throws IOException {
        GuestCompiler compiler = GuestCompiler.provision(System.getenv(), System.err);
        try {
            return compiler.compile(
                    source, Sandbox.hostArch(), compiler.sandbox().landlockAbi(), BuildOptions.DEFAULT);
        } catch (RejectedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Object[] launcher(Guest guest, List<String> argv) throws IOException {
        Path folder = Files.createTempDirectory(bench.scratch, "launch");
        Map<String, Object> request = Map.of(
                "sealed", guest.binary().toString(), "argv", argv, "env", List.of(), "cwd", "/", "contents", Map.of());
        return new Object[] {
            Sandbox.launcher(bench.go(), GoArch.host(), System.err),
            Files.writeString(folder.resolve("bundle.json"), BundleJson.write(guest.bundle())),
            Files.write(folder.resolve("request.json"), new ObjectMapper().writeValueAsBytes(request)),
            // Truncating one file again and again would time the filesystem; a real run's is new, and never reaches the
            // disk.
            "/dev/null"
        };
    }
}
