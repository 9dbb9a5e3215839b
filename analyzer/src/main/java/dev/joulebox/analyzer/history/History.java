package dev.joulebox.analyzer.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.store.Database;
import dev.joulebox.corpus.store.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The recorded assessments and probe results in a store. Nothing here is ever changed or deleted. */
public final class History {
    /** The version covers the JSON inside the columns too. Statuses and report are gzipped. */
    private static final Schema SCHEMA = new Schema(
            "history",
            List.of(
                    List.of("""
                    CREATE TABLE assessments (id INTEGER PRIMARY KEY, recorded_at TEXT NOT NULL,
                      provenance TEXT NOT NULL, statuses BLOB NOT NULL, report BLOB NOT NULL)""", """
                    CREATE TABLE probes (id INTEGER PRIMARY KEY, recorded_at TEXT NOT NULL,
                      policy_revision TEXT NOT NULL, summary TEXT NOT NULL, result TEXT NOT NULL)""", """
                    CREATE TABLE assessment_probes (assessment INTEGER NOT NULL REFERENCES assessments,
                      probe INTEGER NOT NULL REFERENCES probes, PRIMARY KEY (assessment, probe))"""),
                    // A provenance may have "hosts" and "machine".
                    List.of()));

    private static final JsonMapper JSON = new JsonMapper();

    /** An assessment, with the newest probe of each of its policies as of its recording. */
    public record Entry(long id, String recordedAt, Provenance provenance, List<Probe> probes) {}

    /** {@code result} is the probe's own JSON document. */
    public record Probe(String recordedAt, String policyRevision, String summary, String result) {}

    private interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Path store;

    public History(Path store) {
        this.store = store;
    }

    /** Returns the new entry's id. */
    public long record(Report report, Instant now) throws CorpusException, IOException {
        Statuses statuses = Statuses.of(report.assessment());
        Provenance provenance =
                Provenance.of(report.assessment(), statuses, report.gate().map(gate -> gate.passed()));
        Object[] values = {
            time(now),
            JSON.writeValueAsString(provenance),
            gzip(out -> JSON.writeValue(out, statuses)),
            gzip(out -> JsonReport.write(report, out))
        };
        return Database.write(store, SCHEMA, connection -> {
            long id = query(
                            connection,
                            "INSERT INTO assessments VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                            row -> row.getLong(1),
                            values)
                    .get(0);
            for (Provenance.Policy subject : provenance.subjects()) {
                query(connection, """
                        INSERT OR IGNORE INTO assessment_probes
                          SELECT ?, id FROM probes WHERE policy_revision = ? ORDER BY id DESC LIMIT 1 RETURNING probe""", row -> row.getLong(1), id, subject.policyRevision());
            }
            return id;
        });
    }

    /** Keeps a probe's result. Assessments of that policy that are recorded later refer to it. */
    public void recordProbe(String policyRevision, String summary, String resultJson, Instant now)
            throws CorpusException {
        Database.write(
                store,
                SCHEMA,
                connection -> query(
                        connection,
                        "INSERT INTO probes VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                        row -> row.getLong(1),
                        time(now),
                        policyRevision,
                        summary,
                        resultJson));
    }

    /** Oldest first. */
    public List<Entry> entries() throws CorpusException {
        record Stored(long id, String recordedAt, String provenance) {}
        return Database.read(store, SCHEMA, connection -> {
                    List<Entry> entries = new ArrayList<>();
                    for (Stored stored : query(
                            connection,
                            "SELECT id, recorded_at, provenance FROM assessments ORDER BY id",
                            row -> new Stored(row.getLong(1), row.getString(2), row.getString(3)))) {
                        try {
                            entries.add(new Entry(
                                    stored.id(),
                                    stored.recordedAt(),
                                    JSON.readValue(stored.provenance(), Provenance.class),
                                    probes(connection, stored.id())));
                        } catch (IOException e) {
                            throw damaged(stored.id());
                        }
                    }
                    return entries;
                })
                .orElse(List.of());
    }

    /** The entry's {@code --format json} report, as it was then. */
    public String report(Entry entry) throws CorpusException {
        try (Reader report = open("SELECT report FROM assessments WHERE id = ?", entry)) {
            StringWriter text = new StringWriter();
            report.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw damaged(entry.id());
        }
    }

    public HistoryDiff compare(Entry before, Entry after) throws CorpusException {
        return HistoryDiff.between(before, statuses(before), after, statuses(after));
    }

    private Statuses statuses(Entry entry) throws CorpusException {
        try (Reader statuses = open("SELECT statuses FROM assessments WHERE id = ?", entry)) {
            return JSON.readValue(statuses, Statuses.class);
        } catch (IOException e) {
            throw damaged(entry.id());
        }
    }

    private Reader open(String sql, Entry entry) throws CorpusException, IOException {
        Optional<byte[]> blob = Database.read(
                        store, SCHEMA, connection -> query(connection, sql, row -> row.getBytes(1), entry.id()))
                .flatMap(rows -> rows.stream().findFirst());
        return new InputStreamReader(
                new GZIPInputStream(new ByteArrayInputStream(blob.orElseThrow(() -> damaged(entry.id())))), UTF_8);
    }

    private static List<Probe> probes(Connection connection, long assessment) throws SQLException {
        return query(
                connection,
                """
                SELECT recorded_at, policy_revision, summary, result FROM probes
                  JOIN assessment_probes ON probe = id WHERE assessment = ? ORDER BY id""",
                row -> new Probe(row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                assessment);
    }

    private static <T> List<T> query(Connection connection, String sql, Row<T> reader, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        }
    }

    private static byte[] gzip(Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
            content.writeTo(out);
        }
        return bytes.toByteArray();
    }

    private static String time(Instant now) {
        return now.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private CorpusException damaged(long id) {
        return new CorpusException(store.toString(), "assessment " + id, "it is damaged, and cannot be read");
    }
}
