package dev.joulebox.release;

import dev.joulebox.cli.Prebuild;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.policy.Arch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/**
 * One version's archive. Its bytes depend on the sources, the jars, Go and the stated time alone.
 *
 * @param target the build folder, which holds the plugins' {@code bom.json} and {@code licences.json}, and the
 *     prebuilt layer
 * @param licences the SPDX ids of those that are allowed, the preferred one first
 */
public record Release(Path checkout, Path target, List<String> licences, String version, Instant time) {
    static final String PREBUILT = "lib/prebuilt";

    private static final List<String> COPIED = List.of(
            "README.md",
            "LICENSE",
            "SECURITY.md",
            "CONTRIBUTING.md",
            "bin/lib/java.sh",
            "bin/lib/rerun.sh",
            "docs",
            "fixtures");

    /** Ships the jars on its own class path. */
    public static void main(String[] args) throws IOException {
        Release release = new Release(
                Path.of(args[0]).normalize(),
                Path.of(args[1]),
                List.of(args[2].split("\\|")),
                args[3],
                Instant.parse(args[4]));
        List<Path> jars = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .toList();
        release.prebuild(args[5], args[6]);
        Path archive = release.target().resolve(release.name() + ".tar.gz");
        release.write(jars, archive);
        Files.writeString(
                Path.of(archive + ".sha256"),
                sha256(Files.readAllBytes(archive)) + "  " + archive.getFileName() + "\n");
    }

    String name() {
        return "joulebox-" + version;
    }

    /** The Go that compiles the prebuilt layer, and where that lies. */
    GoToolchain go() throws IOException {
        return GoToolchain.provision(System.getenv(), System.err).withPrebuilt(target.resolve("prebuilt"));
    }

    /** The layer starts empty, so that it holds what was asked for and no more. Go's cache spares the compiling. */
    private void prebuild(String libraries, String architectures) throws IOException {
        if (!libraries.matches("all|core")) {
            throw new IOException("prebuilt.libraries is " + libraries + ", and must be all or core");
        }
        List<Arch> chosen = new ArrayList<>();
        for (String name : architectures.split(",", -1)) {
            Optional<Arch> arch = name.equals("host") ? Arch.host() : Arch.named(name);
            chosen.add(arch.orElseThrow(
                    () -> new IOException("prebuilt.arch has " + name + ", and must name x86_64, aarch64 or both")));
        }
        GoToolchain go = go();
        Folders.delete(go.prebuilt());
        for (Arch arch : chosen) {
            Prebuild.fill(go, arch, libraries.equals("all"), System.err);
        }
    }

    void write(List<Path> jars, Path file) throws IOException {
        Archive archive = new Archive();
        for (String path : COPIED) {
            archive.copy(checkout.resolve(path), path);
        }
        archive.remove("fixtures/released/");
        archive.copy(checkout.resolve("support/release/archive"), "");
        archive.copy(checkout.resolve("support/kubernetes"), "share/kubernetes");
        for (Path jar : jars) {
            archive.copy(jar, "lib/" + jar.getFileName());
        }
        archive.copy(go().prebuilt(), PREBUILT);
        for (CommandSpec command : Commands.in(checkout)) {
            String name = command.name();
            archive.copy(checkout.resolve("bin").resolve(name), "bin/" + name);
            archive.add("share/bash-completion/completions/" + name, Completions.bash(command));
            archive.add("share/zsh/site-functions/_" + name, Completions.zsh(command));
            archive.add("share/fish/vendor_completions.d/" + name + ".fish", Completions.fish(command));
            for (CommandSpec each : Commands.withSubcommands(command)) {
                archive.add("share/man/man1/" + ManPage.name(each) + ".1", ManPage.of(each, version, time));
            }
        }
        ThirdParty thirdParty = new ThirdParty(this, jars);
        archive.add("THIRD-PARTY-NOTICES.txt", thirdParty.notices());
        archive.add("sbom.cdx.json", thirdParty.sbom());
        archive.write(file, name(), time);
    }

    static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(Digests.sha256().digest(bytes));
    }
}
