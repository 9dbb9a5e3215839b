package dev.joulebox.shell.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.shell.support.HelperProcess;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * The dispatcher's end of one shell. Each request gets a thread, which is interrupted when the process that asked is
 * gone; that ends its build or its guest.
 */
public final class Channel implements AutoCloseable {
    static final String BELL = "bell";

    private final Job job;
    private final Path bell;
    private final Dispatcher dispatcher;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final Map<Integer, Conversation> conversations = new ConcurrentHashMap<>();
    private final HelperProcess helper;

    /** {@code folder} is what the shell sees at {@link ShellPolicy#CHANNEL_PATH}. */
    public Channel(Path executable, Path folder, Job job, Dispatcher dispatcher) throws IOException {
        this.job = job;
        this.bell = folder.resolve(BELL);
        this.dispatcher = dispatcher;
        this.helper = new HelperProcess(executable, List.of("channel", bell.toString()), new Events());
        try {
            Threads.await(ready);
        } catch (IOException e) {
            helper.close();
            throw e;
        }
    }

    /** Returns when no guest of this shell is left. */
    @Override
    public void close() {
        helper.close();
        List<Conversation> left = List.copyOf(conversations.values());
        left.forEach(Conversation::end);
        left.forEach(conversation -> Threads.join(conversation.thread));
    }

    private final class Events implements HelperProcess.Listener {
        @Override
        public void hear(String event, JsonNode details) {
            int id = details.path("id").asInt();
            Conversation conversation = conversations.get(id);
            if (event.equals("ready")) {
                ready.complete(true);
            } else if (event.equals("request")) {
                conversation = new Conversation(
                        id,
                        details.path("offset").asLong(),
                        details.path("text").asText());
                conversations.put(id, conversation);
                conversation.thread.start();
            } else if (conversation != null && event.equals("acknowledged")) {
                conversation.acknowledged.release();
            } else if (conversation != null && event.equals("gone")) {
                conversation.end();
            }
        }

        @Override
        public void failed(String detail) {
            ready.completeExceptionally(new IOException(detail));
            job.stop(Exit.of(Ending.FAILED, detail));
        }
    }

    private final class Conversation implements ShellCaller {
        private final int id;
        private final long offset;
        private final Thread thread;
        private final Semaphore acknowledged = new Semaphore(0);
        private List<Integer> descriptors = List.of();
        private volatile boolean ended;

        Conversation(int id, long offset, String text) {
            this.id = id;
            this.offset = offset;
            this.thread = Threads.named("dispatcher").newThread(() -> serve(text));
        }

        /** The thread that carries a guest's output may be the one that waits for the caller. */
        void end() {
            ended = true;
            thread.interrupt();
            acknowledged.release();
        }

        private void serve(String text) {
            ObjectNode last = JsonFields.object().put("status", 125);
            try {
                ShellRequest request = ShellRequest.parse(text);
                descriptors = request.descriptors();
                last.put("status", dispatcher.handle(request, this));
            } catch (IOException | IllegalArgumentException e) {
                last.put("err", "joulebox: " + e.getMessage() + "\n");
            } finally {
                send(last);
                conversations.remove(id);
            }
        }

        @Override
        public void print(String out, String err) throws IOException {
            tell(JsonFields.object().put("out", out).put("err", err));
        }

        @Override
        public Exit launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException {
            return launch(kind, bundle, launch, reads, Optional.empty());
        }

        @Override
        public Exit launch(String kind, Bundle bundle, Launch launch, boolean reads, Optional<OutputStream> output)
                throws IOException {
            List<Integer> taken =
                    new ArrayList<>(output.isPresent() ? List.of(descriptors.get(0), -1, -1) : descriptors);
            if (reads) {
                tell(JsonFields.object().put("input", true));
            } else {
                taken.set(0, -1);
            }
            OutputStream both = output.orElseGet(OutputStream::nullOutputStream);
            return job.launch(kind, bundle, launch.borrowingStreams(bell, offset, taken), Streams.to(both, both));
        }

        @Override
        public void save(String path, String text, boolean append) throws IOException {
            ObjectNode message = JsonFields.object();
            message.putObject("save").put("path", path).put("text", text).put("append", append);
            tell(message);
        }

        private synchronized void tell(JsonNode message) throws IOException {
            try {
                if (!ended) {
                    send(message);
                    acknowledged.acquire();
                }
            } catch (InterruptedException e) {
                throw Threads.interrupted();
            }
            if (ended) {
                throw Threads.interrupted();
            }
        }

        private void send(JsonNode message) {
            helper.send(JsonFields.object().put("id", id).set("message", message));
        }
    }
}
