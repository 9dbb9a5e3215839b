package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import java.util.List;

/** Spells a tuple of constants so that Go lays it out as data. A long table then compiles as fast as a short one. */
final class Constants {
    private Constants() {}

    static String tuple(Body b, List<ExprTy> items) {
        List<String> values = Expressions.values(b, items);
        if (!values.isEmpty() && values.stream().allMatch(value -> value.startsWith("py.I("))) {
            List<String> numbers = values.stream()
                    .map(value -> value.substring("py.I(".length(), value.length() - 1))
                    .toList();
            return "py.IntTuple([]int{" + String.join(", ", numbers) + "})";
        }
        return "&py.Tuple{Items: []py.V{" + String.join(", ", values) + "}}";
    }
}
