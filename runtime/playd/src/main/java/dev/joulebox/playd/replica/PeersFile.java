package dev.joulebox.playd.replica;

import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The operator's list of replicas: a line {@code NAME HOST:PORT} for each. It is the only source of a peer's address.
 *
 * @param tls whether playd has TLS, and so its peers too
 */
public record PeersFile(Path file, boolean tls) {
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
    private static final int MOST_BYTES = 1 << 20;

    /** Throws IllegalArgumentException unless it can name a replica. */
    public static String name(String text) {
        if (!NAME.matcher(text).matches()) {
            throw new IllegalArgumentException(Text.quote(text)
                    + " is not the name of a replica: 1 to 63 lower-case letters, digits and inner hyphens");
        }
        return text;
    }

    public Map<String, URI> read() throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MOST_BYTES + 1);
        } catch (IOException e) {
            throw new IOException(file + ": " + Io.describe(e), e);
        }
        if (bytes.length > MOST_BYTES) {
            throw new IOException(file + ": it is larger than " + Text.size(MOST_BYTES));
        }
        Map<String, URI> replicas = new TreeMap<>();
        List<String> lines = Io.text(bytes).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line =
                    lines.get(i).replaceFirst("#.*", "").replace('\u00a0', ' ').strip();
            try {
                if (!line.isEmpty()) {
                    add(line.toLowerCase(Locale.ROOT).split("[\\s=,;]+"), replicas);
                }
            } catch (IllegalArgumentException e) {
                throw new IOException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return replicas;
    }

    private void add(String[] words, Map<String, URI> replicas) {
        if (words.length != 2) {
            throw new IllegalArgumentException("a line is a name and an address, such as 'playd-0 10.0.0.5:7470'");
        }
        String name = name(words[0]);
        URI address = address(words[1]);
        if (replicas.containsKey(name) || replicas.containsValue(address)) {
            throw new IllegalArgumentException(
                    (replicas.containsKey(name) ? name : words[1]) + " is on an earlier line too");
        }
        replicas.put(name, address);
    }

    private URI address(String text) {
        String scheme = tls ? "https://" : "http://";
        if (text.startsWith(tls ? "http://" : "https://")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + ": this playd has " + (tls ? "" : "no ") + "TLS, and its peers must be alike");
        }
        String wrong = Text.quote(text) + " is not HOST:PORT";
        try {
            URI uri = new URI((text.startsWith(scheme) ? text : scheme + text).replaceFirst("/$", ""));
            if (uri.getPort() < 1
                    || uri.getPort() > 65_535
                    || !uri.toString().equals(scheme + uri.getHost() + ":" + uri.getPort())) {
                throw new IllegalArgumentException(wrong);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(wrong, e);
        }
    }
}
