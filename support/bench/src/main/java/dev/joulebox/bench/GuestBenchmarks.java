package dev.joulebox.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.golang.GoArch;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.python.PythonCompiler;
import dev.joulebox.python.PythonSource;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The rows that run a built guest, through the launcher and under its whole bundle. */
record GuestBenchmarks(Workbench bench) {
    private static final int LAUNCHES = 50;
    private static final int ROWS = 500_000;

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

    Pair rows(String format) throws IOException {
        Path script = bench.checkout.resolve("support/bench/rows.py");
        File data = writeRows(format).toFile();
        ProcessBuilder baseline = bench.command(bench.python(), script, format).redirectInput(data);
        String result = Workbench.run(baseline, ROWS + " ");
        ProcessBuilder confined = bench.command(launcher(compile(script), List.of("rows", format)))
                .redirectInput(data);
        return new Pair(() -> Workbench.run(confined, result), () -> Workbench.run(baseline, result), 7, 1);
    }

    /** One city in four needs quotes in CSV, and one is not ASCII. */
    private Path writeRows(String format) throws IOException {
        List<String> cities = List.of("Lisbon", "Z\u00fcrich", "Portland, Oregon", "Nairobi");
        boolean isCsv = format.equals("csv");
        String row = isCsv
                ? "%d,customer%d,%s,%d,%d.%02d\n"
                : "{\"id\": %d, \"name\": \"customer%d\", \"city\": %s, \"quantity\": %d, \"price\": %d.%02d}";
        var text =
                new StringJoiner(isCsv ? "" : ",\n", isCsv ? "id,name,city,quantity,price\n" : "[", isCsv ? "" : "]");
        for (int i = 0; i < ROWS; i++) {
            String city = cities.get(i % cities.size());
            String field = isCsv && !city.contains(",") ? city : '"' + city + '"';
            text.add(String.format(Locale.ROOT, row, i, i % 9973, field, i % 97, i % 1009, i % 100));
        }
        return Files.writeString(bench.scratch.resolve("rows." + format), text.toString());
    }

    /** A cold launch has no checkpoints of the program's hash, like the first after a build. */
    Pair launch(boolean cold) throws IOException {
        Path bubblewrap = Workbench.program("bwrap");
        Guest hello = compile(bench.checkout.resolve("fixtures/hello.go"));
        Path executable = Files.copy(
                hello.binary(),
                Files.createTempDirectory(bench.scratch, "hello").resolve("hello"));
        Files.setPosixFilePermissions(executable, PosixFilePermissions.fromString("r-xr-xr-x"));
        ObjectNode request = request(hello, List.of("hello"));
        return new Pair(
                bench.repeated(LAUNCHES, launcher(hello, cold ? request.without("checkpoints") : request)),
                bench.repeated(LAUNCHES, bubblewrap, "--unshare-all", "--ro-bind", executable, "/hello", "/hello"),
                21,
                LAUNCHES);
    }

    private static Guest compile(Path source) throws IOException {
        GuestCompiler compiler = GuestCompiler.provision(System.getenv(), System.err);
        try {
            int abi = compiler.sandbox().landlockAbi();
            if (PythonSource.isPython(source)) {
                PythonSource script = PythonSource.of(source, Optional.empty(), Map.of());
                return new PythonCompiler(compiler, System.err)
                        .compile(script, Sandbox.hostArch(), abi, BuildOptions.DEFAULT);
            }
            return compiler.compile(source, Sandbox.hostArch(), abi, BuildOptions.DEFAULT);
        } catch (RejectedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Object[] launcher(Guest guest, List<String> argv) throws IOException {
        return launcher(guest, request(guest, argv));
    }

    private ObjectNode request(Guest guest, List<String> argv) {
        return guest.launch(argv, Map.of(), bench.scratch).request();
    }

    private Object[] launcher(Guest guest, ObjectNode request) throws IOException {
        Path folder = Files.createTempDirectory(bench.scratch, "launch");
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
