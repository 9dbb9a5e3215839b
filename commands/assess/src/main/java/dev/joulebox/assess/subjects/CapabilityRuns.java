package dev.joulebox.assess.subjects;

import static dev.joulebox.analyzer.site.CapabilityResult.CLAIM;

import dev.joulebox.analyzer.site.CapabilityResult;
import dev.joulebox.analyzer.site.SiteException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.shell.capability.CapabilityTest;
import dev.joulebox.shell.capability.CapabilityTranscript;
import dev.joulebox.shell.policy.ShellPolicy;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The capability test for the public page: run now, or read from a transcript. */
public final class CapabilityRuns {

    private static final int MAX_BYTES = 1 << 20;
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private CapabilityRuns() {}

    public static CapabilityResult record(Map<String, String> environment, PrintStream progress)
            throws IOException, SiteException {
        try {
            return accept(CapabilityTest.run(environment, progress), "the test");
        } catch (IOException e) {
            throw new IOException(
                    "the site was not written: "
                            + SiteException.unmet(CLAIM, "the capability test cannot run here: ")
                            + Io.describe(e)
                            + "\nRun `joulebox capability-test` on another machine, and give its --transcript.",
                    e);
        }
    }

    public static CapabilityResult read(Path file) throws SiteException {
        try {
            return accept(CapabilityTranscript.fromJson(TextInput.read(file, MAX_BYTES)), file.toString());
        } catch (CorpusException e) {
            throw unmet("the capability transcript is missing: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw unmet(file + " is not a capability transcript: " + e.getMessage());
        }
    }

    /** The page may be for another machine, so the revisions are held against today's policy for the one that ran it. */
    private static CapabilityResult accept(CapabilityTranscript transcript, String name) throws SiteException {
        boolean earlier = ReleasedShells.recorded(transcript);
        if (!earlier) {
            requireCurrent(
                    name,
                    "shell",
                    transcript.shellRevision(),
                    ShellPolicy.interactive(transcript.arch(), transcript.landlockAbi()));
            requireCurrent(
                    name,
                    "guest",
                    transcript.guestRevision(),
                    CapabilityTest.guestPolicy(transcript.arch(), transcript.landlockAbi()));
        }
        // The page prints each attempt under the word "held", so the attempt must bear that out.
        if (!transcript.passed()
                || !transcript.controls().stream()
                        .allMatch(control -> control.held()
                                && control.attempt().exitStatus() == CapabilityTranscript.CANNOT_EXECUTE)) {
            throw unmet(name + " did not pass; `joulebox capability-test` shows which control failed");
        }
        return new CapabilityResult(
                DATE.format(transcript.date()),
                transcript.arch().toString(),
                transcript.landlockAbi(),
                transcript.shellRevision(),
                transcript.guestRevision(),
                earlier,
                transcript.probe().machine(),
                transcript.probe().size(),
                transcript.probe().mode(),
                transcript.steps().stream().map(CapabilityRuns::step).toList(),
                transcript.controls().stream()
                        .map(control -> new CapabilityResult.Control(
                                control.name(), control.setting(), step(control.attempt()), control.held()))
                        .toList());
    }

    private static void requireCurrent(String name, String whose, String recorded, Bundle policy) throws SiteException {
        String current = BundleJson.revision(policy);
        if (!recorded.equals(current)) {
            throw unmet(name + " belongs to another policy revision: " + recorded + ", where the " + whose + "'s is "
                    + current + ". Record it again");
        }
    }

    private static CapabilityResult.Step step(CapabilityTranscript.Step step) {
        return new CapabilityResult.Step(step.command(), step.output(), step.exitStatus());
    }

    private static SiteException unmet(String because) {
        return new SiteException(List.of(SiteException.unmet(CLAIM, because)));
    }
}
