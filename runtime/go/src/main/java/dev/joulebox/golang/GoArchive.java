package dev.joulebox.golang;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A release archive of Go, and the SHA-256 that it must have. Nothing is unpacked before the sum matches. */
record GoArchive(URI address, String sha256) {
    private static final int TIMEOUT_MILLIS = 30_000;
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
        HttpURLConnection connection = connect(environment);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        MessageDigest digest = Digest.sha256();
        try {
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new SetupException("the server answered with status " + connection.getResponseCode());
            }
            try (InputStream in = connection.getInputStream();
                    OutputStream out = Files.newOutputStream(file)) {
                byte[] buffer = new byte[1 << 16];
                long total = 0;
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    total += count;
                    if (total > MAX_BYTES) {
                        throw new SetupException("it is larger than " + (MAX_BYTES >> 20) + " MiB");
                    }
                    if (total % PROGRESS_BYTES < count) {
                        progress.println("  " + (total >> 20) + " MiB");
                    }
                    digest.update(buffer, 0, count);
                    out.write(buffer, 0, count);
                }
            }
        } finally {
            connection.disconnect();
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    // Java ignores the variables that every other download on a proxied network obeys.
    private HttpURLConnection connect(Map<String, String> environment) throws IOException {
        String proxy = environment.getOrDefault("https_proxy", environment.getOrDefault("HTTPS_PROXY", ""));
        if (proxy.isEmpty()) {
            return (HttpURLConnection) address.toURL().openConnection();
        }
        try {
            URI at = URI.create(proxy.contains("://") ? proxy : "http://" + proxy);
            InetSocketAddress socket = new InetSocketAddress(at.getHost(), at.getPort() < 0 ? 80 : at.getPort());
            return (HttpURLConnection) address.toURL().openConnection(new Proxy(Proxy.Type.HTTP, socket));
        } catch (IllegalArgumentException e) {
            throw new SetupException("https_proxy is not of the form http://HOST:PORT", e);
        }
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
