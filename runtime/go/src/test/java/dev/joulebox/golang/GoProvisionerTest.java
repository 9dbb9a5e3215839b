package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.plumbing.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoProvisionerTest {
    private static final Map<String, String> TREE =
            Map.of("go/VERSION", "go1.26.3\ntime\n", "go/bin/go", "#!/bin/sh\n", "go/src/runtime/proc.go", "");

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private final ByteArrayOutputStream progress = new ByteArrayOutputStream();
    private final AtomicInteger downloads = new AtomicInteger();
    private HttpServer server;
    private GoArchive archive;
    private volatile byte[] served;

    @BeforeEach
    void start() throws IOException {
        environment.put("HOME", folder.toString());
        environment.put("PATH", folder.resolve("bin").toString());
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/go.tar.gz", exchange -> {
            downloads.incrementAndGet();
            exchange.sendResponseHeaders(200, served.length);
            exchange.getResponseBody().write(served);
            exchange.close();
        });
        server.start();
        publish(TREE);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void anEarlierGoGoesOnceItHasLongBeenUnused() throws IOException {
        Path earlier = CacheFolders.ensure(folder.resolve(".cache/joulebox/go/go1.26.0-amd64"), empty -> empty);
        Files.setLastModifiedTime(Files.createFile(Path.of(earlier + ".lease")), FileTime.fromMillis(0));
        Path buildCache = Files.createDirectory(earlier.resolveSibling("build"));

        assertThat(provision().root()).exists();

        assertThat(earlier).doesNotExist();
        assertThat(buildCache).exists();
    }

    @Test
    void theVariableComesBeforePath() throws IOException {
        linkOnPath(tree("on-path", "go1.26.1"));
        environment.put("JOULEBOX_GOROOT", tree("chosen", "go1.26.2").toString());
        assertThat(provision().version()).isEqualTo("go1.26.2");
    }

    @Test
    void aWrongVariableIsAnErrorAndNotAFallback() throws IOException {
        environment.put("JOULEBOX_GOROOT", tree("old", "go1.25.4").toString());
        assertThatThrownBy(this::provision).hasMessageContainingAll("JOULEBOX_GOROOT", "not a Go 1.26 tree");
        assertThat(downloads).hasValue(0);
    }

    @Test
    void pathComesBeforeTheCache() throws IOException {
        provision();
        linkOnPath(tree("on-path", "go1.26.1-X:nodwarf5"));
        assertThat(provision().version()).isEqualTo("go1.26.1");
    }

    @Test
    void aShimIsAskedForItsTree() throws IOException {
        Path root = tree("managed", "go1.26.4");
        script("bin/go", "echo " + root);
        assertThat(provision().root()).isEqualTo(root.toRealPath());
    }

    @Test
    void anotherReleaseOnPathIsPassedOver() throws IOException {
        linkOnPath(tree("on-path", "go1.27.0"));
        assertThat(provision().root()).startsWith(folder.resolve(".cache/joulebox"));
    }

    @Test
    void condaComesBeforeTheArchiveAndUsesOneChannel() throws IOException {
        Path root = tree("package", "go1.26.3");
        Path words = folder.resolve("words");
        script(
                "bin/mamba",
                "PATH=/usr/bin:/bin; echo \"$*\" >" + words + "; mkdir \"$5\"; cp -r " + root + " \"$5/go\"");
        assertThat(provision().version()).isEqualTo("go1.26.3");
        assertThat(words).content().endsWith("--override-channels --channel conda-forge go-nocgo=1.26.3\n");
        assertThat(downloads).hasValue(0);
    }

    @Test
    void theArchiveServesWhenCondaFails() throws IOException {
        script("bin/micromamba", "exit 1");
        assertThat(provision().root().resolve("bin/go")).isExecutable();
        assertThat(progress.toString(UTF_8)).contains("with micromamba", "/go.tar.gz");
    }

    @Test
    void manyAtOnceDownloadOnce() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<GoToolchain> result :
                threads.invokeAll(Collections.<Callable<GoToolchain>>nCopies(4, this::provision))) {
            assertThat(result.get().version()).isEqualTo("go1.26.3");
        }
        threads.shutdown();
        assertThat(downloads).hasValue(1);
    }

    @Test
    void aDamagedInstallationIsRepaired() throws IOException {
        GoToolchain go = provision();
        Files.writeString(go.root().resolve("VERSION"), "");
        assertThat(provision()).isEqualTo(go);

        Files.delete(go.root().resolve("src/runtime/proc.go"));
        provision().check(Depth.QUICK, name -> true);
        assertThat(go.root().resolve("src/runtime/proc.go")).exists();
        assertThat(downloads).hasValue(3);
    }

    @Test
    void anInstallationWithNoChecksumsIsNotDownloadedAgain() throws IOException {
        Files.delete(Path.of(provision().root() + CacheEntry.SUMS));
        provision().check(Depth.FULL, name -> true);
        assertThat(downloads).hasValue(1);
    }

    @Test
    void aWrongSumInstallsNothingAndEveryFailureIsExplained() throws IOException {
        script("bin/conda", "echo no such package; exit 1");
        served[served.length / 2] ^= 1;
        assertThatThrownBy(this::provision)
                .hasMessageContainingAll("no such package", "must be " + archive.sha256(), "Install Go 1.26");
        assertThat(GoToolchain.find(environment)).isEmpty();

        publish(TREE);
        assertThat(provision().version()).isEqualTo("go1.26.3");
    }

    @Test
    void aMissingArchiveNamesTheStatus() {
        archive = new GoArchive(archive.address().resolve("/absent"), archive.sha256());
        assertThatThrownBy(this::provision).hasMessageContaining("answered 404");
    }

    @Test
    void anEntryOutsideTheTreeIsRefused() throws IOException {
        publish(Map.of("go/../../stray", ""));
        assertThatThrownBy(this::provision).hasMessageContaining("unexpected entry");
    }

    @Test
    void theProxyGetsItsNameAndPassword() throws IOException {
        server.createContext("/guarded", exchange -> {
            boolean known =
                    "Basic bWU6cEBzcw==".equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=\"proxy\"");
            exchange.sendResponseHeaders(known ? 200 : 407, served.length);
            exchange.getResponseBody().write(served);
            exchange.close();
        });
        environment.put("HTTP_PROXY", "me:p%40ss@" + archive.address().getAuthority());
        archive = new GoArchive(archive.address().resolve("/guarded"), archive.sha256());
        assertThat(provision().version()).isEqualTo("go1.26.3");
    }

    @Test
    void condaGetsTheSameProxy() throws IOException {
        String proxy = archive.address().getAuthority();
        environment.put("HTTPS_PROXY", "me:p@ss@" + proxy);
        script("bin/micromamba", "echo \"through $https_proxy\"; exit 1");
        archive = new GoArchive(archive.address().resolve("/absent"), archive.sha256());
        assertThatThrownBy(this::provision).hasMessageContaining("through http://me:p%40ss@" + proxy);
    }

    @Test
    void anUnwritableCacheNamesTheVariable() throws IOException {
        environment.put(
                "XDG_CACHE_HOME", Files.createFile(folder.resolve("file")).toString());
        assertThatThrownBy(this::provision).hasMessageContaining("Set XDG_CACHE_HOME");
    }

    @Test
    void aRelativeXdgFolderIsIgnored() {
        assertThat(Xdg.data(Map.of("HOME", "/h", "XDG_DATA_HOME", "relative"))).hasToString("/h/.local/share/joulebox");
    }

    @Test
    void aMissingShellcheckSaysWhatToInstall() {
        assertThatThrownBy(() -> Linters.shellcheck(environment, System.err))
                .hasMessageContaining("apt-get install shellcheck");
    }

    private GoToolchain provision() throws IOException {
        return new GoProvisioner(environment).provision(archive, new PrintStream(progress, true, UTF_8));
    }

    private void publish(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setMode(file.getKey().contains("/bin/") ? 0755 : 0644);
                entry.setSize(file.getValue().length());
                tar.putArchiveEntry(entry);
                tar.write(file.getValue().getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        }
        served = bytes.toByteArray();
        archive = new GoArchive(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/go.tar.gz"),
                HexFormat.of().formatHex(Digests.sha256().digest(served)));
    }

    private Path tree(String name, String version) throws IOException {
        Path root = folder.resolve(name);
        Files.createDirectories(root.resolve("src/runtime"));
        Files.writeString(root.resolve("VERSION"), version + "\n");
        script(name + "/bin/go", "exit 1");
        return root;
    }

    private void linkOnPath(Path root) throws IOException {
        Files.createSymbolicLink(Files.createDirectories(folder.resolve("bin")).resolve("go"), root.resolve("bin/go"));
    }

    private void script(String name, String body) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
