package dev.joulebox.bench;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.bench.Comparison.Work;
import dev.joulebox.corpus.CveId;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The analyzer's rows. Each times the whole command, from the script in bin/ to the last line of the table. */
record Assessments(Workbench bench) {
    private static final String KERNEL = "6.18.56";
    private static final String SMALL_KERNEL = "microvm-kernel-ci-x86_64-6.18";
    private static final String LOAD_EACH = """
            import json, os, sys
            count = 0
            for folder, _, names in os.walk(sys.argv[1]):
                for name in names:
                    if name.startswith("CVE-") and name.endswith(".json"):
                        with open(os.path.join(folder, name), "rb") as file:
                            json.load(file)
                        count += 1
            print("loaded", count)
            """;
    /** Policy n allows the first n + 1 of these, and write. */
    private static final List<String> CALLS = List.of(("exit_group read close openat mmap futex clone ioctl socket"
                    + " sendmsg fcntl splice madvise epoll_ctl keyctl unshare mount bpf io_uring_setup perf_event_open")
            .split(" ", -1));

    Pair folder() throws IOException {
        return new Pair(
                assess("-Xmx256m", "--feed", bench.feedFolder(), "--config", config(SMALL_KERNEL)), python(), 9, 1);
    }

    Pair store() throws IOException {
        return new Pair(assess("", "--db", filledStore(), "--config", config(SMALL_KERNEL)), python(), 9, 1);
    }

    Pair records() throws IOException {
        Path copies = Files.createTempDirectory(bench.scratch, "records");
        Path feed = bench.feedFolder();
        try (Stream<Path> files = Files.walk(feed)) {
            for (Path file : files.filter(each -> each.getFileName().toString().matches("CVE-.*\\.(json|dyad)"))
                    .toList()) {
                copyTenTimes(file, copies.resolve(feed.relativize(file)));
            }
        }
        return new Pair(assess("", "--feed", copies), assess("", "--feed", feed), 3, 1);
    }

    /** The first copy keeps its id, and each other has a new one. */
    private static void copyTenTimes(Path file, Path target) throws IOException {
        String name = file.getFileName().toString();
        CveId id = CveId.parse(name.substring(0, name.indexOf('.')));
        String text = Files.readString(file);
        Files.createDirectories(target.getParent());
        for (int copy = 0; copy < 10; copy++) {
            String other = new CveId(id.year(), id.number() + copy * 10_000_000L).toString();
            Files.writeString(
                    target.resolveSibling(name.replace(id.toString(), other)), text.replace(id.toString(), other));
        }
    }

    Pair programs() throws IOException {
        Path store = filledStore();
        Path folder = Files.createTempDirectory(bench.scratch, "programs");
        List<Object> arguments = new ArrayList<>(List.of("--db", store, "--policy"));
        for (int i = 0; i < 1000; i++) {
            arguments.add(Files.writeString(folder.resolve("job" + i + ".json"), policy(i % CALLS.size())));
        }
        return new Pair(assess("", arguments.toArray()), assess("", "--db", store), 5, 1);
    }

    /** Each file is as large as a real one, and no two are the same. */
    Pair fleet() throws IOException {
        String options = Files.readString(config("Debian_13_Trixie_x86_64"));
        List<String> modules = options.lines()
                .filter(line -> line.endsWith("=m") && !line.equals("CONFIG_RDS=m"))
                .map(line ->
                        line.substring("CONFIG_".length(), line.length() - 2).toLowerCase(Locale.ROOT))
                .toList();
        Path folder = Files.createTempDirectory(bench.scratch, "fleet");
        JsonMapper json = new JsonMapper();
        for (int i = 0; i < 1000; i++) {
            json.writeValue(
                    folder.resolve("web" + i + ".json").toFile(),
                    Map.of(
                            "hostVersion", 1,
                            "kernel", Map.of("release", "6.12." + (70 + i % 10)),
                            "settings", Map.of("user.max_user_namespaces", 30_000 + i, "kernel.io_uring_disabled", 2),
                            "modules",
                                    Map.of(
                                            "installed",
                                            modules,
                                            "loaded",
                                            modules.subList(i, i + 100),
                                            "blocked",
                                            List.of("rds")),
                            "config", options));
        }
        ProcessBuilder all = bench.command(script(), "--db", filledStore(), "--host", folder);
        ProcessBuilder one = bench.command(script(), "--db", filledStore(), "--host", folder.resolve("web0.json"));
        return new Pair(
                () -> Workbench.run(all, "1,000 hosts in 10 groups"),
                () -> Workbench.run(one, "Joulebox assessment of web0"),
                3,
                1);
    }

    private static String policy(int n) throws IOException {
        FilterBuilder filter = FilterBuilder.withDefault(Action.KILL_PROCESS).allow(Abi.X86_64, "write");
        for (String call : CALLS.subList(0, n + 1)) {
            filter = filter.allow(Abi.X86_64, call);
        }
        try {
            List<Bundle.Stage> stages = List.of(new Bundle.Stage(Bundle.Stage.FINAL, List.of(filter.build())));
            return BundleJson.write(
                    Confinement.standard(Arch.X86_64, Confinement.MAX_LANDLOCK_ABI, stages, Limits.DEFAULT));
        } catch (PolicyException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Path config(String name) throws IOException {
        Path config = bench.checkout.resolve("../shared/data/kconfig/" + name + ".config");
        if (!Files.exists(config)) {
            throw new Workbench.Missing(config.normalize().toString());
        }
        return config;
    }

    private Path filledStore() throws IOException {
        Path store = bench.scratch.resolve("store.db");
        if (!Files.exists(store)) {
            Workbench.run(bench.command(script(), "import", "--db", store, bench.feedFolder()), "");
        }
        return store;
    }

    private Work assess(String javaOptions, Object... arguments) {
        ProcessBuilder command =
                bench.command(Stream.concat(Stream.of(script(), "--kernel", KERNEL), Stream.of(arguments))
                        .toArray());
        command.environment().put("JOULEBOX_JAVA_OPTS", javaOptions);
        return () -> Workbench.run(command, "Joulebox assessment of Linux " + KERNEL);
    }

    private Work python() throws IOException {
        // What is on PATH may be a version manager's slow script.
        String interpreter = Workbench.run(
                        bench.command(Workbench.program("python3"), "-c", "import sys; print(sys.executable)"), "")
                .strip();
        ProcessBuilder command = bench.command(interpreter, "-I", "-c", LOAD_EACH, bench.feedFolder());
        return () -> Workbench.run(command, "loaded ");
    }

    private Path script() {
        return bench.checkout.resolve("bin/joulebox-assess");
    }
}
