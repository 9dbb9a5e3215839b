package dev.joulebox.analyzer.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Small systems for a scanner to look at. */
final class Roots {
    private Roots() {}

    /** A root folder of Debian 12, where each "NAME VERSION" is installed and was built from {@code linux}. */
    static Path debian(Path folder, String... installed) throws Exception {
        Path root = Files.createTempDirectory(folder, "root");
        Path etc = Files.createDirectories(root.resolve("etc"));
        Files.writeString(etc.resolve("os-release"), "ID=debian\nVERSION_ID=\"12\"\nVERSION_CODENAME=bookworm\n");
        Files.writeString(etc.resolve("debian_version"), "12.5\n");
        StringBuilder status = new StringBuilder();
        for (String one : installed) {
            status.append(
                    "Package: %s\nStatus: install ok installed\nArchitecture: amd64\nSource: linux\nVersion: %s\n\n"
                            .formatted((Object[]) one.split(" ", -1)));
        }
        Files.writeString(Files.createDirectories(root.resolve("var/lib/dpkg")).resolve("status"), status);
        return root;
    }

    /** A root folder with the header of an x86 kernel image, as the boot protocol lays it out. */
    static Path kernelImage(Path folder, String release) throws Exception {
        ByteBuffer header = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        header.putShort(0x1fe, (short) 0xaa55).put(0x202, "HdrS".getBytes(US_ASCII));
        header.putShort(0x206, (short) 0x20f).putShort(0x20e, (short) 0x200).put(0x211, (byte) 1);
        header.put(0x400, (release + " (build@example.org) #1 SMP").getBytes(US_ASCII));
        Path root = Files.createTempDirectory(folder, "root");
        Files.write(Files.createDirectories(root.resolve("boot")).resolve("vmlinuz-" + release), header.array());
        return root;
    }

    /** The root folder as {@code docker save} would write it. */
    static Path containerImage(Path root, String tag) throws Exception {
        Path parts = Files.createTempDirectory(root.getParent(), "image");
        byte[] layer = Files.readAllBytes(tar(root, parts.resolve("layer.tar")));
        Files.writeString(parts.resolve("config.json"), """
                {"architecture": "amd64", "os": "linux", "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}
                """.formatted(HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(layer))));
        Files.writeString(parts.resolve("manifest.json"), """
                [{"Config": "config.json", "RepoTags": ["%s"], "Layers": ["layer.tar"]}]""".formatted(tag));
        return tar(parts, Path.of(parts + ".tar"));
    }

    private static Path tar(Path folder, Path archive) throws Exception {
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(Files.newOutputStream(archive));
                Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                out.putArchiveEntry(
                        out.createArchiveEntry(file, folder.relativize(file).toString()));
                Files.copy(file, out);
                out.closeArchiveEntry();
            }
        }
        return archive;
    }
}
