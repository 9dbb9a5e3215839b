package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Translates assignments and del. */
final class Targets {
    private Targets() {}

    static void assignment(Body b, StmtTy.Assign s) {
        List<ExprTy> targets = elements(s.targets[0]);
        List<ExprTy> values = elements(s.value);
        if (s.targets.length == 1
                && targets != null
                && values != null
                && targets.size() == values.size()
                && !Displays.hasStar(targets)
                && !Displays.hasStar(values)) {
            // As in "a, b = b, a", which needs no tuple.
            var held = new ArrayList<String>();
            values.forEach(value -> held.add(b.hold(Expressions.value(b, value))));
            assignEach(b, targets, held);
            return;
        }
        String value = Expressions.value(b, s.value);
        String shared = s.targets.length > 1 ? b.hold(value) : value;
        list(s.targets).forEach(target -> assign(b, target, shared));
    }

    private static @Nullable List<ExprTy> elements(ExprTy e) {
        if (e instanceof ExprTy.Tuple tuple) {
            return list(tuple.elements);
        }
        return e instanceof ExprTy.List display ? list(display.elements) : null;
    }

    static void assign(Body b, ExprTy target, String value) {
        List<ExprTy> elements = elements(target);
        if (target instanceof ExprTy.Name name) {
            Names.store(b, name.id, value);
        } else if (target instanceof ExprTy.Attribute attribute) {
            b.emit(Go.call(b.attribute(attribute.attr) + ".Set", after(b, value, List.of(attribute.value))));
        } else if (target instanceof ExprTy.Subscript item
                && b.isAtLine(Syntax.line(item))
                && Expressions.inlinesItem(b, item)) {
            String stored = b.operand(value, item);
            String owner = b.operand(Expressions.value(b, item.value), item.slice);
            storeListItem(b, stored, owner, b.operand(Expressions.value(b, item.slice)));
        } else if (target instanceof ExprTy.Subscript item) {
            b.emit(Go.call("py.StoreItem", after(b, value, List.of(item.value, item.slice))));
        } else if (elements != null) {
            unpack(b, elements, value);
        } else {
            throw b.syntaxError(target, "starred assignment target must be in a list or tuple");
        }
    }

    private static void storeListItem(Body b, String value, String owner, String key) {
        int done = b.label();
        b.shortcut(Expressions.isListItem(owner, key), Expressions.LIST_ITEM + " = " + value, done);
        b.emit(Go.call("py.StoreItem", value, owner, key));
        b.place(done);
    }

    private static List<String> after(Body b, String value, List<ExprTy> parts) {
        List<Supplier<String>> operands = Expressions.deferred(b, parts);
        operands.add(0, () -> value);
        return b.inOrder(operands);
    }

    private static void unpack(Body b, List<ExprTy> written, String value) {
        var targets = new ArrayList<>(written);
        int star = -1;
        for (int i = 0; i < targets.size(); i++) {
            if (targets.get(i) instanceof ExprTy.Starred starred) {
                if (star >= 0) {
                    throw b.syntaxError(starred, "multiple starred expressions in assignment");
                }
                star = i;
                targets.set(i, starred.value);
            }
        }
        String count = String.valueOf(targets.size());
        String items = b.store(
                Body.Slot.VALUES,
                star < 0 ? Go.call("py.Unpack", value, count) : Go.call("py.UnpackStar", value, count, "" + star));
        // The items may be those of a list, which assigning to anything but a name could change.
        boolean onlyNames = targets.stream().allMatch(ExprTy.Name.class::isInstance);
        var values = new ArrayList<String>();
        for (int i = 0; i < targets.size(); i++) {
            values.add(onlyNames ? items + "[" + i + "]" : b.hold(items + "[" + i + "]"));
        }
        assignEach(b, targets, values);
    }

    private static void assignEach(Body b, List<ExprTy> targets, List<String> values) {
        for (int i = 0; i < targets.size(); i++) {
            assign(b, targets.get(i), values.get(i));
        }
    }

    static void augmented(Body b, StmtTy.AugAssign s) {
        boolean inline = Arithmetic.suits(s.op, s.target, s.value) && b.inlines(s);
        UnaryOperator<String> update = old -> inline
                ? Arithmetic.augmented(b, s.op, old, s.value)
                : Go.call("py.I" + Expressions.operator(s.op), after(b, old, List.of(s.value)));
        if (s.target instanceof ExprTy.Attribute attribute) {
            String owner = b.hold(Expressions.value(b, attribute.value));
            String site = b.attribute(attribute.attr);
            String result = update.apply(Expressions.attribute(b, site, owner, inline));
            b.emit(Go.call(site + ".Set", result, owner));
        } else if (s.target instanceof ExprTy.Subscript item && inline && Expressions.inlinesItem(b, item)) {
            String owner = b.operand(Expressions.value(b, item.value), s);
            String key = b.operand(Expressions.value(b, item.slice), s.value);
            storeListItem(b, update.apply(Expressions.listItem(b, owner, key)), owner, key);
        } else if (s.target instanceof ExprTy.Subscript item) {
            String owner = b.hold(Expressions.value(b, item.value));
            String key = b.hold(Expressions.value(b, item.slice));
            b.emit(Go.call("py.StoreItem", update.apply(Go.call("py.GetItem", owner, key)), owner, key));
        } else {
            String name = ((ExprTy.Name) s.target).id;
            Names.store(b, name, update.apply(Names.load(b, name)));
        }
    }

    static void annotated(Body b, StmtTy.AnnAssign s) {
        if (s.value != null) {
            assign(b, s.target, Expressions.value(b, s.value));
        }
        if (s.isSimple && s.target instanceof ExprTy.Name name && b.scope.kind != NameScope.Kind.FUNCTION) {
            String annotation = Spelling.annotation(b, s.annotation);
            b.emit(Go.call("py.Annotate", Names.locals(b), Go.quote(b.scope.mangle(name.id)), annotation));
        }
    }

    static void delete(Body b, ExprTy target) {
        List<ExprTy> elements = elements(target);
        if (elements != null) {
            elements.forEach(element -> delete(b, element));
        } else if (target instanceof ExprTy.Attribute attribute) {
            b.emit(Go.call(
                    "py.DelAttr", Expressions.value(b, attribute.value), Go.quote(b.scope.mangle(attribute.attr))));
        } else if (target instanceof ExprTy.Subscript item) {
            b.emit(Go.call("py.DelItem", Expressions.values(b, item.value, item.slice)));
        } else {
            Names.delete(b, ((ExprTy.Name) target).id);
        }
    }
}
