package dev.joulebox.playd.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.store.Store;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.GuestRecord;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The records of one session's latest runs, a file for each, and their output. Their ids sort by time. */
public final class RunLog {
    static final Pattern ID = Pattern.compile("\\d{8,18}");

    private static final int VERSION = 1;
    private static final int MOST_RUNS = 1000;
    private static final String SUFFIX = ".json";

    private final Store store;
    private final String session;
    private final Path folder;
    private final KeptOutput output;
    private final long mostOutputBytes;

    /** With the bytes of output kept, in the order in which they ended, so that a long run is not the first to go. */
    private final Map<String, Long> ended = new LinkedHashMap<>();

    private long lastNumber;

    public RunLog(Store store, String session, Path folder, long mostOutputBytes) throws IOException {
        this.store = store;
        this.session = session;
        this.folder = Files.createDirectories(folder);
        this.output = new KeptOutput(folder);
        this.mostOutputBytes = mostOutputBytes;
        try (Stream<Path> files = Files.list(folder)) {
            files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches(ID + "\\.json"))
                    .map(name -> name.replace(SUFFIX, ""))
                    .sorted()
                    .forEach(id -> ended.put(id, output.size(id)));
        }
        this.lastNumber =
                ended.keySet().stream().mapToLong(Long::parseLong).max().orElse(0);
    }

    public KeptOutput output() {
        return output;
    }

    public synchronized String nextId() {
        return String.format(Locale.ROOT, "%08d", ++lastNumber);
    }

    /** Leaves a record that stands if the supervisor dies during the run. */
    void begin(RunRecord record) throws IOException {
        store.write(folder.resolve(record.id() + SUFFIX), toJson(record) + "\n", false);
    }

    public synchronized void end(RunRecord record) throws IOException {
        begin(record);
        ended.put(record.id(), output.size(record.id()));
        long kept = ended.values().stream().mapToLong(Long::longValue).sum();
        for (String id : List.copyOf(ended.keySet())) {
            long bytes = ended.getOrDefault(id, 0L);
            boolean surplus = ended.size() > MOST_RUNS;
            if (surplus || (kept > mostOutputBytes && bytes > 0)) {
                output.drop(id);
                ended.put(id, 0L);
                kept -= bytes;
            }
            if (surplus) {
                Files.deleteIfExists(folder.resolve(id + SUFFIX));
                ended.remove(id);
            }
        }
        store.log(toJson(record));
    }

    public synchronized List<String> ids() {
        return List.copyOf(new TreeSet<>(ended.keySet()));
    }

    public synchronized List<RunRecord> all() throws IOException {
        List<RunRecord> records = new ArrayList<>();
        for (String id : ids()) {
            find(id).ifPresent(records::add);
        }
        return records;
    }

    public synchronized Optional<RunRecord> find(String id) throws IOException {
        Path file = folder.resolve((ended.containsKey(id) ? id : "none") + SUFFIX);
        // A record can be empty after a power cut.
        if (!Files.exists(file) || Files.size(file) == 0) {
            return Optional.empty();
        }
        try {
            return Optional.of(fromJson(JsonFields.parse(Files.readString(file))));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private ObjectNode toJson(RunRecord record) {
        ObjectNode node = JsonFields.object()
                .put("version", VERSION)
                .put("session", session)
                .put("id", record.id())
                .put("kind", record.kind())
                .put("started", record.started().toString())
                .put("durationMillis", record.duration().toMillis());
        put(
                node,
                new GuestRecord(
                        record.command(),
                        record.ending(),
                        record.exitStatus(),
                        record.message(),
                        record.policyRevision()));
        ArrayNode guests = node.putArray("guests");
        record.guests().forEach(guest -> put(guests.addObject(), guest));
        record.notes().forEach(node.putArray("notes")::add);
        return node;
    }

    private static void put(ObjectNode node, GuestRecord record) {
        node.put("command", record.command())
                .put("ending", record.ending().label())
                .put("exitStatus", record.exitStatus());
        record.message().ifPresent(message -> node.put("message", message));
        record.policyRevision().ifPresent(revision -> node.put("policyRevision", revision));
    }

    static RunRecord fromJson(JsonNode node) {
        JsonFields.checkVersion(node, VERSION);
        GuestRecord own = guest(node);
        return new RunRecord(
                JsonFields.text(node, "id"),
                JsonFields.text(node, "kind"),
                own.command(),
                JsonFields.instant(node, "started"),
                Duration.ofMillis(JsonFields.number(node, "durationMillis")),
                own.ending(),
                own.exitStatus(),
                own.message(),
                own.policyRevision(),
                JsonFields.list(node.path("guests"), RunLog::guest),
                JsonFields.list(node.path("notes"), JsonNode::asText));
    }

    private static GuestRecord guest(JsonNode node) {
        return new GuestRecord(
                JsonFields.text(node, "command"),
                Ending.labelled(JsonFields.text(node, "ending")),
                (int) JsonFields.number(node, "exitStatus"),
                JsonFields.optionalText(node, "message"),
                JsonFields.optionalText(node, "policyRevision"));
    }
}
