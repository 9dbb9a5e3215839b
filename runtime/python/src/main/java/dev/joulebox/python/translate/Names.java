package dev.joulebox.python.translate;

import dev.joulebox.python.translate.NameScope.Variable;
import java.util.ArrayList;

/** Reads, binds and deletes names. */
final class Names {
    /** The Go variable of a class body that holds its namespace. */
    static final String NAMESPACE = "namespace";

    private Names() {}

    static String load(Body b, String name) {
        String key = b.scope.mangle(name);
        if (!b.scope.inClassNamespace(key)) {
            return outsideClass(b, key);
        }
        int found = b.label();
        String value = b.store(Body.Slot.VALUE, Go.call("py.ClassName", NAMESPACE, Go.quote(key)));
        b.jumpIf(value + " != nil", found);
        b.emit(value + " = " + outsideClass(b, key));
        b.place(found);
        return value;
    }

    /** Tells whether {@link #load} gives a Go variable. */
    static boolean isBoundLocal(Body b, String name) {
        String key = b.scope.mangle(name);
        Variable variable = b.scope.resolve(key);
        return variable != null && !b.scope.inClassNamespace(key) && !variable.captured && isBound(b, variable);
    }

    private static boolean isBound(Body b, Variable variable) {
        return b.assigned.contains(variable) && !variable.deleted;
    }

    private static String outsideClass(Body b, String key) {
        Variable variable = b.scope.resolve(key);
        if (variable == null) {
            boolean mayBeHot =
                    b.unit.role != Unit.Role.LIBRARY && (b.loops > 0 || b.scope.host().kind == NameScope.Kind.FUNCTION);
            return b.unit.global(key) + (mayBeHot ? ".Get()" : ".Load()");
        }
        String place = b.variable(variable);
        if (variable.captured) {
            return Go.call(place + (variable.owner.host() == b.scope.host() ? ".Own" : ".Get"), Go.quote(key));
        }
        return isBound(b, variable) ? place : Go.call("py.Local", place, Go.quote(key));
    }

    static void store(Body b, String name, String value) {
        String key = b.scope.mangle(name);
        Variable variable = b.scope.resolve(key);
        if (b.scope.inClassNamespace(key)) {
            b.emit(Go.call("py.SetName", NAMESPACE, Go.quote(key), value));
        } else if (variable == null) {
            b.emit(Go.call(b.unit.global(key) + ".Set", value));
        } else {
            b.emit(content(b, variable) + " = " + value);
            b.assigned.add(variable);
        }
    }

    static void delete(Body b, String name) {
        String key = b.scope.mangle(name);
        Variable variable = b.scope.resolve(key);
        if (b.scope.inClassNamespace(key)) {
            b.emit(Go.call("py.DeleteName", NAMESPACE, Go.quote(key)));
        } else if (variable == null) {
            b.emit(b.unit.global(key) + ".Delete()");
        } else {
            b.emit("_ = " + outsideClass(b, key));
            b.emit(content(b, variable) + " = nil");
        }
    }

    /** Unbinds the name of an except clause, which the clause may have deleted already. */
    static void forget(Body b, String name) {
        String key = b.scope.mangle(name);
        Variable variable = b.scope.resolve(key);
        if (variable == null || b.scope.inClassNamespace(key)) {
            store(b, name, Go.NONE);
            delete(b, name);
        } else {
            b.emit(content(b, variable) + " = nil");
        }
    }

    private static String content(Body b, Variable variable) {
        return b.variable(variable) + (variable.captured ? ".Value" : "");
    }

    /** Gives the captured variables of an inline scope new cells, since it may run more than once. */
    static void freshCells(Body b, NameScope inline) {
        for (Variable variable : inline.bound.values()) {
            if (variable.captured) {
                b.emit(b.holder(variable) + " = new(py.Cell)");
            }
        }
    }

    /** Gives the value of {@code locals()}. */
    static String locals(Body b) {
        NameScope host = b.scope.host();
        if (host.kind != NameScope.Kind.FUNCTION) {
            return host.kind == NameScope.Kind.CLASS ? NAMESPACE : b.unit.name + ".Globals()";
        }
        var pairs = new ArrayList<String>();
        var names = new ArrayList<>(host.bound.keySet());
        names.addAll(b.scope.bound.keySet());
        host.free.forEach(variable -> names.add(variable.name));
        for (String name : names) {
            Variable variable = b.scope.resolve(name);
            if (variable != null) {
                pairs.add(b.unit.string(name) + ", " + content(b, variable));
            }
        }
        return b.hold(Go.call("py.DictOf", pairs));
    }
}
