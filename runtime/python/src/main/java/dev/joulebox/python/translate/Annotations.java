package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;
import static java.util.stream.Collectors.joining;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.tokenizer.SourceRange;
import java.util.List;

/** Translates annotations: to their values, or under {@code from __future__ import annotations} to their text. */
final class Annotations {
    private Annotations() {}

    static String value(Body b, ExprTy annotation) {
        if (b.unit.survey.members.containsKey("__future__.annotations")) {
            return b.constant(b.unit.string(text(b.unit.source, annotation)));
        } else if (annotation instanceof ExprTy.Starred starred) {
            return "py.Unpack(" + Expressions.value(b, starred.value) + ", 1)[0]";
        }
        return Expressions.value(b, annotation);
    }

    /** Spaces the forms that types take as CPython does, and keeps anything else as it was written. */
    private static String text(SourceFile source, ExprTy e) {
        String literal = Syntax.text(e);
        if (literal != null && literal.matches("[ -~&&[^'\\\\]]*")) {
            return "'" + literal + "'";
        } else if (e instanceof ExprTy.BinOp union && union.op == OperatorTy.BitOr) {
            return text(source, union.left) + " | " + text(source, union.right);
        } else if (e instanceof ExprTy.List display) {
            return "[" + texts(source, list(display.elements)) + "]";
        } else if (e instanceof ExprTy.Subscript generic) {
            List<ExprTy> arguments = generic.slice instanceof ExprTy.Tuple tuple
                            && list(tuple.elements).size() > 1
                    ? list(tuple.elements)
                    : List.of(generic.slice);
            return text(source, generic.value) + "[" + texts(source, arguments) + "]";
        }
        SourceRange range = e.getSourceRange();
        var written = new StringBuilder();
        for (int number = range.startLine; number <= range.endLine; number++) {
            int[] line = source.line(number).codePoints().toArray();
            int to = number == range.endLine ? Math.min(range.endColumn, line.length) : line.length;
            int from = number == range.startLine ? Math.min(range.startColumn, to) : 0;
            written.append(new String(line, from, to - from).strip()).append(' ');
        }
        return written.toString().strip();
    }

    private static String texts(SourceFile source, List<ExprTy> items) {
        return items.stream().map(item -> text(source, item)).collect(joining(", "));
    }
}
