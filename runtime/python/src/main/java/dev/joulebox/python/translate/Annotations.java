package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ExprTy;

/** Translates annotations: to their values, or under {@code from __future__ import annotations} to their text. */
final class Annotations {
    private Annotations() {}

    static String value(Body b, ExprTy annotation) {
        if (b.unit.survey.members.containsKey("__future__.annotations")) {
            return Spelling.of(b, annotation);
        } else if (annotation instanceof ExprTy.Starred starred) {
            return "py.Unpack(" + Expressions.value(b, starred.value) + ", 1)[0]";
        }
        return Expressions.value(b, annotation);
    }
}
