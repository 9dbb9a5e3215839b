package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.http.Client;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Real replicas on free ports of loopback. Each has a peers file of its own, as each pod has. */
final class ReplicaSet implements AutoCloseable {
    static final String PEER_TOKEN = "the-secret-of-these-replicas";

    private final Path folder;
    private final List<String> flags;
    private final Map<String, PlaydProcess> running = new TreeMap<>();
    private final Map<String, String> addresses = new TreeMap<>();

    /** A killed replica's port could go to anything, so its address is then a port of ours on which nothing listens. */
    private final Map<String, Socket> closed = new HashMap<>();

    ReplicaSet(Path folder, String... flags) {
        this.folder = folder;
        this.flags = List.of(flags);
    }

    void start(String... names) throws Exception {
        Map<String, Future<PlaydProcess>> starting = new TreeMap<>();
        for (String name : names) {
            Path own = Files.createDirectories(folder.resolve(name));
            write(name, addresses);
            List<String> arguments = new ArrayList<>(List.of("--replica", name, "--peers", own + "/peers"));
            arguments.addAll(flags);
            FutureTask<PlaydProcess> task = new FutureTask<>(() -> PlaydProcess.start(
                    own, Map.of("PLAYD_TOKEN", Client.TOKEN, "PLAYD_PEER_TOKEN", PEER_TOKEN), arguments));
            Threads.start("start", task);
            starting.put(name, task);
        }
        for (String name : names) {
            running.put(name, starting.get(name).get());
            addresses.put(name, client(name).base().getAuthority());
        }
        publish();
    }

    Client client(String name) {
        return running.get(name).client();
    }

    Path state(String name) {
        return folder.resolve(name + "/state");
    }

    long pid(String name) {
        return running.get(name).process().pid();
    }

    void signal(String name, String signal) throws Exception {
        assertThat(new ProcessBuilder("/bin/sh", "-c", "kill -" + signal + " " + pid(name))
                        .start()
                        .waitFor())
                .isZero();
    }

    /** With SIGKILL. It stays in the peers files. */
    void kill(String name) throws Exception {
        Socket port = new Socket(Proxy.NO_PROXY);
        port.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        closed.put(name + closed.size(), port);
        running.remove(name).close();
        addresses.put(name, "127.0.0.1:" + port.getLocalPort());
        publish();
    }

    void remove(String name) throws Exception {
        addresses.remove(name);
        running.remove(name).close();
        publish();
    }

    /** Gives one replica another view, until the next change. A null address leaves the peer out. */
    void mislead(String name, String peer, String address) throws Exception {
        Map<String, String> view = new TreeMap<>(addresses);
        view.compute(peer, (key, old) -> address);
        write(name, view);
        settle();
    }

    void publish() throws Exception {
        for (String name : running.keySet()) {
            write(name, addresses);
        }
        settle();
    }

    /** The path of a new session on this replica. */
    String sessionOn(String name) throws Exception {
        List<String> others = new ArrayList<>();
        String session = client(name).session();
        for (;
                !session.startsWith("/v1/sessions/" + name + "-");
                session = client(name).session()) {
            others.add(session);
        }
        for (String other : others) {
            client(name).delete(other).is(204);
        }
        return session;
    }

    /** What a subcommand says, after its status. */
    String command(String through, String... words) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int status = PlaydMain.run(
                new PlaydMain.Console(
                        InputStream.nullInputStream(),
                        said,
                        new PrintStream(said, true, UTF_8),
                        Map.of("PLAYD_TOKEN", Client.TOKEN, "HOME", folder.toString()),
                        stop -> {}),
                Stream.concat(
                                Stream.of(words),
                                Stream.of("--url", client(through).base().toString()))
                        .toArray(String[]::new));
        return status + " " + said.toString(UTF_8);
    }

    @Override
    public void close() throws IOException {
        running.values().forEach(PlaydProcess::close);
        for (Socket port : closed.values()) {
            port.close();
        }
    }

    private static void settle() throws InterruptedException {
        Thread.sleep(300);
    }

    private void write(String name, Map<String, String> view) throws IOException {
        StringBuilder text = new StringBuilder();
        view.forEach((peer, address) -> text.append(peer + " " + address + "\n"));
        AtomicFiles.write(
                folder.resolve(name + "/peers"), AtomicFiles.Kind.PLAIN, AtomicFiles.Content.of(text.toString()));
    }
}
