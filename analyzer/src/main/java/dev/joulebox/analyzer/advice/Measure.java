package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.format.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One change that a team could make.
 *
 * @param what the release, option or name
 * @param subject the one whose policy changes; absent for a change to the host
 * @param title in the imperative, with no full stop
 * @param paste absent where no line says it, as for a compiled program
 */
public record Measure(
        Kind kind, String what, Optional<Subject> subject, String title, Optional<Origin.Paste> paste, Risk risk) {
    public enum Kind {
        UPGRADE,
        SYSCTL,
        MODULE,
        CAPABILITY,
        SYSCALL,
        CONFIG;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What it costs.
     *
     * @param mayBreak whole sentences
     * @param disruptive few hosts or programs could work after it
     */
    public record Risk(String mayBreak, boolean disruptive) {
        Risk worse(String why) {
            return new Risk(why + " " + mayBreak, true);
        }
    }

    /** For a compiled program's system call, the code that needs it. */
    public List<String> neededBy() {
        return subject.map(program -> program.broughtInBy().getOrDefault(what, List.of()))
                .orElse(List.of());
    }
}
