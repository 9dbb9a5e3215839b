package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.MatchCaseTy;
import com.oracle.graal.python.pegparser.sst.PatternTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.Body.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates one case of a match. Captures wait in temporaries until the whole pattern has matched. */
final class Patterns {
    private final Body b;
    private final Map<String, String> captures = new LinkedHashMap<>();
    private Set<String> captured = new HashSet<>();

    private Patterns(Body b) {
        this.b = b;
    }

    static void match(Body b, StmtTy.Match s) {
        String subject = b.hold(Expressions.value(b, s.subject));
        int end = b.label();
        for (int i = 0; i < s.cases.length; i++) {
            MatchCaseTy option = s.cases[i];
            boolean takesAll =
                    option.guard == null && option.pattern instanceof PatternTy.MatchAs as && as.pattern == null;
            if (takesAll && i < s.cases.length - 1) {
                throw b.syntaxError(option.pattern, "this pattern makes remaining patterns unreachable");
            }
            int next = b.label();
            b.scoped(() -> b.maybe(() -> new Patterns(b).option(option, subject, next)));
            b.jump(end);
            b.place(next);
        }
        b.place(end);
    }

    private void option(MatchCaseTy option, String subject, int failed) {
        b.line(Syntax.line(option.pattern));
        test(option.pattern, subject, failed);
        captures.forEach((name, value) -> Names.store(b, name, value));
        if (option.guard != null) {
            Conditions.jump(b, option.guard, false, failed);
        }
        Statements.emit(b, list(option.body));
    }

    private void test(PatternTy pattern, String subject, int failed) {
        if (pattern instanceof PatternTy.MatchValue value) {
            b.jumpIf("!" + Go.call("py.Equal", subject, Expressions.value(b, value.value)), failed);
        } else if (pattern instanceof PatternTy.MatchSingleton singleton) {
            b.jumpIf("!" + Go.call("py.Is", subject, b.unit.constant(singleton.value)), failed);
        } else if (pattern instanceof PatternTy.MatchAs as) {
            if (as.pattern != null) {
                test(as.pattern, subject, failed);
            }
            capture(pattern, as.name, subject);
        } else if (pattern instanceof PatternTy.MatchStar star) {
            capture(pattern, star.name, subject);
        } else if (pattern instanceof PatternTy.MatchOr or) {
            alternatives(or, subject, failed);
        } else if (pattern instanceof PatternTy.MatchSequence sequence) {
            List<PatternTy> items = list(sequence.patterns);
            int star = items.stream()
                    .map(PatternTy.MatchStar.class::isInstance)
                    .toList()
                    .indexOf(true);
            parts(Go.call("py.MatchSequence", subject, "" + items.size(), "" + star), items, failed);
        } else if (pattern instanceof PatternTy.MatchMapping mapping) {
            var arguments = new ArrayList<>(List.of(subject, "" + (mapping.rest != null)));
            arguments.addAll(Expressions.values(b, list(mapping.keys)));
            String values = parts(Go.call("py.MatchMapping", arguments), list(mapping.patterns), failed);
            capture(pattern, mapping.rest, values + "[" + list(mapping.keys).size() + "]");
        } else {
            var instance = (PatternTy.MatchClass) pattern;
            var inner = new ArrayList<>(list(instance.patterns));
            var arguments = new ArrayList<>(List.of(subject, Expressions.value(b, instance.cls), "" + inner.size()));
            list(instance.kwdAttrs).forEach(name -> arguments.add(Go.quote(name)));
            inner.addAll(list(instance.kwdPatterns));
            parts(Go.call("py.MatchClass", arguments), inner, failed);
        }
    }

    /** Tests each of the values that a call gives, which is nil if the subject has the wrong form. */
    private String parts(String call, List<PatternTy> patterns, int failed) {
        String values = b.store(Slot.VALUES, call);
        b.jumpIf(values + " == nil", failed);
        for (int i = 0; i < patterns.size(); i++) {
            test(patterns.get(i), values + "[" + i + "]", failed);
        }
        return values;
    }

    private void alternatives(PatternTy.MatchOr or, String subject, int failed) {
        int matched = b.label();
        Set<String> before = captured;
        Set<String> previous = null;
        for (PatternTy alternative : or.patterns) {
            int next = b.label();
            captured = new HashSet<>(before);
            test(alternative, subject, next);
            if (previous != null && !previous.equals(captured)) {
                throw b.syntaxError(alternative, "alternative patterns bind different names");
            }
            previous = captured;
            b.jump(matched);
            b.place(next);
        }
        b.jump(failed);
        b.place(matched);
    }

    private void capture(PatternTy at, @Nullable String name, String value) {
        if (name == null) {
            return;
        } else if (!captured.add(name)) {
            throw b.syntaxError(at, "multiple assignments to name '" + name + "' in pattern");
        }
        b.emit(captures.computeIfAbsent(name, key -> b.temporary(Slot.VALUE)) + " = " + value);
    }
}
