package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tells policies from the other files of a source tree. */
public final class PolicySearch {
    private PolicySearch() {}

    /** Whether a file holds a policy of any format, or looks like a damaged one. */
    public static boolean mayBePolicy(Path file) {
        byte[] bytes = {};
        var sink = new PolicySource.Sink() {
            boolean recognised;
            boolean found;

            @Override
            public void accept(PolicySource source) {
                found = true;
            }

            @Override
            public void skip(Path part, String reason, boolean mayBePolicy) {
                found |= mayBePolicy;
            }

            @Override
            public ReadOptions options() {
                return ReadOptions.NONE;
            }
        };
        try {
            bytes = InputFile.bytes(file);
            var policies = Formats.recognise(new PolicyFile(file, bytes), Formats.ALL);
            sink.recognised = true;
            policies.into(sink);
            return sink.found;
        } catch (PolicyException e) {
            return sink.recognised
                    || (!(e.getCause() instanceof Formats.Unknown)
                            && PolicyFolder.POLICY_WORDS.matcher(Io.text(bytes)).find());
        }
    }

    /** Why a gate could not judge all of a file or folder; empty if it could. */
    public static Optional<String> fault(Path path) {
        try {
            return PolicyReader.readAll(List.of(path), List.of(), ReadOptions.NONE).skipped().stream()
                    .filter(PolicySet.Skipped::mayBePolicy)
                    .findFirst()
                    .map(PolicySet.Skipped::toString);
        } catch (PolicyException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
