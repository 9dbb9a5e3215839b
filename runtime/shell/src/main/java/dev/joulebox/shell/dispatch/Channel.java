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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * The dispatcher's end of one shell. Each request gets a thread, which is interrupted when the process that asked is
 * gone; that ends its build or its guest.
 */
public final class Channel implements AutoCloseable {

    private final Job job;
    private final Path bell;
    private final Dispatcher dispatcher;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final Map<Integer, Conversation> conversations = new ConcurrentHashMap<>();
    private final HelperProcess helper;

    /** {@code folder} is what the shell sees at {@link ShellPolicy#CHANNEL_PATH}. */
    public Channel(Path executable, Path folder, Job job, Dispatcher dispatcher) throws IOException {
        this.job = job;
        this.bell = folder.resolve("bell");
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
        left.forEach(conversation -> conversation.thread.interrupt());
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
                conversation.thread.interrupt();
            }
        }

        @Override
        public void failed(String detail) {
            ready.completeExceptionally(new IOException(detail));
            job.stop(Exit.of(Ending.FAILED, detail));
        }
    }

    private final class Conversation implements Caller {
        private final int id;
        private final long offset;
        private final Thread thread;
        private final Semaphore acknowledged = new Semaphore(0);
        private List<Integer> descriptors = List.of();

        Conversation(int id, long offset, String text) {
            this.id = id;
            this.offset = offset;
            this.thread = Threads.named("dispatcher").newThread(() -> serve(text));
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
            List<Integer> taken = new ArrayList<>(descriptors);
            if (reads) {
                tell(JsonFields.object().put("input", true));
            } else {
                taken.set(0, -1);
            }
            OutputStream unused = OutputStream.nullOutputStream();
            Streams streams = Streams.to(unused, unused);
            return job.launch(kind, bundle, launch.borrowingStreams(bell, offset, taken), streams);
        }

        private void tell(JsonNode message) throws IOException {
            send(message);
            try {
                acknowledged.acquire();
            } catch (InterruptedException e) {
                throw Threads.interrupted();
            }
        }

        private void send(JsonNode message) {
            helper.send(JsonFields.object().put("id", id).set("message", message));
        }
    }
}
