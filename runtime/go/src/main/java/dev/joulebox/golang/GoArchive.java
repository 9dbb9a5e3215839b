package dev.joulebox.golang;

import dev.joulebox.plumbing.Address;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Downloader;
import dev.joulebox.plumbing.FetchFailure;
import dev.joulebox.plumbing.Proxies;
import dev.joulebox.plumbing.Retries;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A release archive of Go, and the SHA-256 that it must have. Nothing is unpacked before the sum matches. */
record GoArchive(URI address, String sha256) {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Retries RETRIES = new Retries(2, Duration.ofSeconds(1));
    private static final long PROGRESS_BYTES = 16 << 20;
    // The real archives are about 65 MB.
    private static final long MAX_BYTES = 256 << 20;

    static GoArchive official(GoArch arch) {
        String sha256 = switch (arch) {
            case AMD64 -> "2b2cfc7148493da5e73981bffbf3353af381d5f93e789c82c79aff64962eb556";
            case ARM64 -> "9d89a3ea57d141c2b22d70083f2c8459ba3890f2d9e818e7e933b75614936565";
        };
        return new GoArchive(
                URI.create("https://go.dev/dl/go" + GoProvisioner.RELEASE + ".linux-" + arch.goName() + ".tar.gz"),
                sha256);
    }

    /** Returns the root of the Go tree, below {@code scratch}. */
    Path install(Path scratch, Map<String, String> environment, PrintStream progress) throws IOException {
        Path archive = scratch.resolve("go.tar.gz");
        String actual = download(archive, environment, progress);
        if (!actual.equals(sha256)) {
            throw new SetupException("its SHA-256 is " + actual + ", and must be " + sha256);
        }
        Path root = scratch.resolve("go");
        unpack(archive, scratch, root);
        return root;
    }

    private String download(Path file, Map<String, String> environment, PrintStream progress) throws IOException {
        Downloader downloader = new Downloader(Proxies.of(environment), TIMEOUT, MAX_BYTES);
        AtomicLong shown = new AtomicLong();
        Downloader.Listener listener = (bytes, total) -> {
            if (shown.getAndSet(bytes / PROGRESS_BYTES) < bytes / PROGRESS_BYTES) {
                progress.println("  " + (bytes >> 20) + " MiB");
            }
        };
        try {
            RETRIES.run(
                    () -> downloader.fetch(Address.parse(address.toString()), Downloader.Edition.NONE, file, listener),
                    failure -> progress.println("  " + failure.getMessage() + "; trying again."));
        } catch (FetchFailure e) {
            throw new SetupException(String.valueOf(e.getMessage()), e);
        }
        MessageDigest digest = Digests.sha256();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void unpack(Path archive, Path scratch, Path root) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(
                new GZIPInputStream(new BufferedInputStream(Files.newInputStream(archive))), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                // Go's own tests have a few non-ASCII names, which Java cannot create under the C locale.
                if (entry.isDirectory() || !entry.getName().chars().allMatch(c -> c < 0x80)) {
                    continue;
                }
                Path file = scratch.resolve(entry.getName()).normalize();
                if (!file.startsWith(root.normalize()) || entry.isSymbolicLink() || entry.isLink()) {
                    throw new SetupException("it holds an unexpected entry, " + entry.getName());
                }
                Files.createDirectories(file.getParent());
                Files.copy(tar, file);
                boolean executable = (entry.getMode() & 0100) != 0;
                Files.setPosixFilePermissions(
                        file, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }
}
