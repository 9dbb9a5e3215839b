package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.CacheFolders;
import dev.joulebox.policy.Landlock;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The arm64 kernel of the host's Debian release. apt checks its signature, and the host's own packages are untouched. */
record DebianKernel(Path image) {
    private static final String MODULES = ".*/(loop|quota_tree|quota_v2)\\.ko";

    static DebianKernel fetch(Path cache) throws IOException {
        Path boot = CacheFolders.ensure(cache.resolve("debian-arm64-boot"), scratch -> {
            Files.createDirectories(scratch.resolve("lists/partial"));
            Files.createFile(scratch.resolve("status"));
            apt(scratch, "apt-get", "update");
            String name = apt(scratch, "apt-cache", "depends", "linux-image-cloud-arm64")
                    .replaceFirst("(?s).*Depends: (linux-image-\\d\\S+).*", "$1");
            apt(scratch, "apt-get", "download", name);
            run(scratch, List.of("dpkg-deb", "--extract", only(scratch, "*.deb").toString(), "package"));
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

    private static String apt(Path folder, String program, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Needs.program(program).toString(),
                "-oAPT::Architecture=arm64",
                "-oAPT::Architectures=arm64",
                "-oDir::State::Lists=" + folder.resolve("lists"),
                "-oDir::State::status=" + folder.resolve("status"),
                "-oDir::Cache=" + folder));
        words.addAll(List.of(arguments));
        return run(folder, words);
    }

    private static String run(Path folder, List<String> words) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().put("LC_ALL", "C");
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }

    private static Path only(Path folder, String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            return files.iterator().next();
        }
    }
}
