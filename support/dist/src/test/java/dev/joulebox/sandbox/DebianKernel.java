package dev.joulebox.sandbox;

import dev.joulebox.golang.CacheFolders;
import dev.joulebox.policy.Landlock;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The arm64 kernel of the host's Debian release. */
record DebianKernel(Path image) {
    private static final String MODULES = ".*/(loop|quota_tree|quota_v2)\\.ko";

    static DebianKernel fetch(Path cache) throws IOException {
        Path boot = CacheFolders.ensure(cache.resolve("debian-arm64-boot"), scratch -> {
            Arm64Packages packages = Arm64Packages.in(scratch);
            String name = packages.apt("apt-cache", "depends", "linux-image-cloud-arm64")
                    .replaceFirst("(?s).*Depends: (linux-image-\\d\\S+).*", "$1");
            packages.apt("apt-get", "download", name);
            Arm64Packages.run(
                    scratch, "dpkg-deb", "--extract", only(scratch, "*.deb").toString(), "package");
            Path kept = scratch.resolve("package/boot");
            try (Stream<Path> files = Files.walk(scratch.resolve("package"))) {
                for (Path module :
                        files.filter(file -> file.toString().matches(MODULES)).toList()) {
                    Files.copy(module, kept.resolve(module.getFileName()));
                }
            }
            return kept;
        });
        return new DebianKernel(only(boot, "vmlinuz-*"));
    }

    Path module(String name) {
        return image.resolveSibling(name + ".ko");
    }

    int landlockAbi() {
        String[] numbers = image.getFileName().toString().split("\\D+", -1);
        return Math.min(
                Landlock.abiOfKernel(Integer.parseInt(numbers[1]), Integer.parseInt(numbers[2])),
                Confinement.MAX_LANDLOCK_ABI);
    }

    private static Path only(Path folder, String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            return files.iterator().next();
        }
    }
}
