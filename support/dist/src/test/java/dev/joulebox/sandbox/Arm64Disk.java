package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Arm64Packages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.cli.Prebuild;
import dev.joulebox.golang.CacheFolders;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** The disk of an AArch64 machine with Debian, Java, Go and Joulebox. All that can be is compiled on the host. */
final class Arm64Disk {
    private static final String PACKAGES =
            "bash coreutils default-jre-headless findutils git grep libc-bin mount sed util-linux";

    private static final String TOOLS = "pkg/tool/linux_arm64/";

    private Arm64Disk() {}

    /** The machine starts with {@code /job/init}, from this package's folder {@code job}. */
    static Path make(GoToolchain go, Path folder) throws IOException {
        Path root = folder.resolve("root");
        run(folder, "cp", "-a", debian(go.cache()).toString(), "root");
        addGo(go, Files.createDirectories(root.resolve("opt/go")));
        addJoulebox(go, root.resolve("opt/joulebox"));
        EmbeddedSources.of(Arm64Disk.class, "job").writeTo(root.resolve("job"));
        run(root, "chmod", "-R", "a+rX", ".");
        run(root, "chmod", "+x", "job/init");
        run(folder, Needs.program("mkfs.ext4").toString(), "-q", "-d", "root", "disk", "2G");
        Folders.delete(root);
        return folder.resolve("disk");
    }

    /** The packages are unpacked and not configured, which would take a machine that can run them. */
    private static Path debian(Path cache) throws IOException {
        return CacheFolders.ensure(cache.resolve("debian-arm64-root"), scratch -> {
            Arm64Packages.in(scratch)
                    .apt("apt-get", ("-y --download-only --no-install-recommends install " + PACKAGES).split(" ", -1));
            run(scratch, "bash", "-eo", "pipefail", "-c", """
                    mkdir -p root/{dev,proc,sys,tmp,usr/{bin,lib,sbin}}
                    ln -s usr/{bin,lib,sbin} root
                    for deb in archives/*.deb; do
                      dpkg-deb --fsys-tarfile "$deb" | tar -x -C root --keep-directory-symlink --exclude=./usr/share/{doc,locale,man}
                    done
                    """);
            return scratch.resolve("root");
        });
    }

    private static void addGo(GoToolchain go, Path target) throws IOException {
        Path built = CacheFolders.ensure(go.cache().resolve("arm64-" + go.version()), scratch -> {
            for (String tool : List.of("bin/go", "bin/gofmt", TOOLS + "compile", TOOLS + "link")) {
                List<String> arguments = List.of(
                        "build",
                        "-trimpath",
                        "-gcflags=cmd/...=-dwarf=false",
                        "-ldflags=-s -w",
                        "-o=" + scratch.resolve(tool),
                        "cmd/" + Path.of(tool).getFileName());
                go.run(GoArch.ARM64, go.root().resolve("src"), arguments);
            }
            return scratch;
        });
        run(go.root(), "cp", "-RL", "--parents", "VERSION", "lib", "pkg/include", "src", target.toString());
        run(built, "cp", "-R", "bin", "pkg", target.toString());
    }

    /** Lays this test's class path out as the archive's. */
    private static void addJoulebox(GoToolchain go, Path target) throws IOException {
        Path lib = Files.createDirectories(target.resolve("lib"));
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        for (int i = 0; i < entries.length; i++) {
            Path entry = Path.of(entries[i]);
            if (Files.isRegularFile(entry)
                    && !entry.toString().matches(".*(junit|jqwik|assertj|archunit|byte-buddy).*")) {
                Files.copy(entry, lib.resolve(entry.getFileName()));
            } else if (entry.startsWith(Repository.root())
                    && Files.isDirectory(entry)
                    && !entry.endsWith("test-classes")) {
                String[] arguments = {"-cM0f", lib.resolve(i + ".jar").toString(), "-C", entry.toString(), "."};
                assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                        .isZero();
            }
        }
        run(Repository.root(), "cp", "-R", "bin", "support/release/archive/.", target.toString());
        Prebuild.fill(go.withPrebuilt(lib.resolve("prebuilt")), Arch.AARCH64, false, System.err);
    }
}
