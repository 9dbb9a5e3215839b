package dev.joulebox.analyzer;

import dev.joulebox.corpus.host.Modules;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The judge of each subject on one host. A judge remembers its answers, so the hosts of a fleet and the trials of advice
 * share one wherever all that it reads is the same. Thread-safe.
 */
final class Judges {
    private final Map<List<Object>, SubjectJudge> recent;
    private final Map<String, SubjectJudge> byKey = new HashMap<>();

    Judges(List<Subject> subjects, Host host) {
        this(subjects, host, new LinkedHashMap<>(16, 0.75f, true), subjects.size());
    }

    private Judges(List<Subject> subjects, Host host, Map<List<Object>, SubjectJudge> recent, int others) {
        this.recent = recent;
        synchronized (recent) {
            for (Subject subject : subjects) {
                byKey.computeIfAbsent(
                        subject.key(),
                        key -> recent.computeIfAbsent(
                                allItReads(subject, host), any -> new SubjectJudge(subject, host)));
            }
            while (recent.size() > byKey.size() + 2 * others) {
                recent.remove(recent.keySet().iterator().next());
            }
        }
    }

    /** Those of other subjects, or on another host. */
    Judges of(List<Subject> subjects, Host host) {
        return new Judges(subjects, host, recent, byKey.size());
    }

    /** An upgrade within a branch, and most changes to a config or to modules, leave this as it was. */
    private static List<Object> allItReads(Subject subject, Host host) {
        return List.of(
                subject.key(),
                subject.builds().stream().map(host::enforced).toList(),
                host.kernel().numbers().branch(),
                host.architectures(),
                host.landlockAbi(),
                host.machine().with(Modules.UNKNOWN),
                host.refusesPerfAt(3),
                host.refusesPerfAt(4));
    }

    boolean anyControlsHost() {
        return byKey.values().stream().anyMatch(SubjectJudge::controlsHost);
    }

    /** By the subjects' keys. Each is made when it is first read, which most never are. */
    Map<String, Verdict> verdicts(Function<SubjectJudge, Verdict> judging) {
        Map<String, Verdict> made = new ConcurrentHashMap<>();
        return new AbstractMap<>() {
            @Override
            public @Nullable Verdict get(Object key) {
                Verdict known = made.get(key);
                SubjectJudge judge = byKey.get(key);
                return known != null || judge == null
                        ? known
                        : made.computeIfAbsent((String) key, unseen -> judging.apply(judge));
            }

            @Override
            public Set<Entry<String, Verdict>> entrySet() {
                byKey.keySet().forEach(this::get);
                return Map.copyOf(made).entrySet();
            }
        };
    }
}
