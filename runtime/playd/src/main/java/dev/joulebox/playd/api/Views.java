package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.session.FileEntry;
import dev.joulebox.playd.session.SessionInfo;
import dev.joulebox.shell.job.Ending;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;

/** The supervisor's records as clients see them. The OpenAPI document describes each. */
public final class Views {
    private Views() {}

    static ObjectNode session(SessionInfo session) {
        ObjectNode json = ClientJson.object()
                .put("id", session.id())
                .put("created", session.created().toString())
                .put("expires", session.expires().toString())
                .put("directory", session.directory())
                .put("activeRuns", session.activeRuns())
                .put("diskBytes", session.diskBytes());
        ObjectNode environment = json.putObject("environment");
        new TreeMap<>(session.environment()).forEach(environment::put);
        session.labels().forEach(json.putObject("labels")::put);
        return json;
    }

    public static ObjectNode run(RunRecord run) {
        ObjectNode json =
                ClientJson.object().put("id", run.id()).put("kind", run.kind()).put("command", run.command());
        putEnd(json, run.ending(), run.exitStatus(), run.message(), run.policyRevision());
        json.put("started", run.started().toString())
                .put("durationMillis", run.duration().toMillis());
        ArrayNode guests = json.putArray("guests");
        run.guests()
                .forEach(guest -> putEnd(
                        guests.addObject().put("command", guest.command()),
                        guest.ending(),
                        guest.exitStatus(),
                        guest.message(),
                        guest.policyRevision()));
        run.notes().forEach(json.putArray("notes")::add);
        return json;
    }

    private static void putEnd(
            ObjectNode json, Ending ending, int exitStatus, Optional<String> message, Optional<String> revision) {
        json.put("ending", ending.label()).put("exitStatus", exitStatus);
        message.ifPresent(text -> json.put("message", text));
        revision.ifPresent(text -> json.put("policyRevision", text));
    }

    public static ObjectNode files(List<FileEntry> entries) {
        ObjectNode json = ClientJson.object();
        ArrayNode files = json.putArray("files");
        for (FileEntry entry : entries) {
            files.addObject()
                    .put("name", entry.name())
                    .put("kind", entry.kind().name().toLowerCase(Locale.ROOT))
                    .put("size", entry.size())
                    .put("mode", String.format("%04o", entry.mode()))
                    .put("modified", entry.modified().toString());
        }
        return json;
    }

    static ObjectNode health(int sessions, int activeRuns, boolean cgroups, Settings settings) {
        ObjectNode json = ClientJson.object()
                .put("status", "ok")
                .put("version", Operations.version())
                .put("sessions", sessions)
                .put("activeRuns", activeRuns)
                .put("cgroups", cgroups);
        SessionLimits limits = settings.limits();
        json.putObject("limits")
                .put("sessions", settings.maxSessions())
                .put("runs", settings.maxRuns())
                .put("ttlSeconds", settings.defaultTtl().toSeconds())
                .put("maxTtlSeconds", settings.maxTtl().toSeconds())
                .put("timeoutSeconds", settings.defaultTimeout().toSeconds())
                .put("maxTimeoutSeconds", settings.maxTimeout().toSeconds())
                .put("sessionRuns", limits.concurrentRuns())
                .put("processes", limits.processes())
                .put("memoryBytes", limits.memoryBytes())
                .put("diskBytes", limits.diskBytes())
                .put("files", limits.files())
                .put("outputBytes", limits.outputBytes());
        return json;
    }
}
