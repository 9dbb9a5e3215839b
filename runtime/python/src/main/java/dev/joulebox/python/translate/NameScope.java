package dev.joulebox.python.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A block in which names are bound. */
final class NameScope {
    enum Kind {
        MODULE,
        CLASS,
        FUNCTION,
        /** A list, set or dict comprehension. It runs inside its host's Go function, as does the next. */
        COMPREHENSION,
        TYPE_PARAMETERS
    }

    /** A name that is a Go variable. One that an inner function captures is kept in a cell. */
    static final class Variable {
        final String name;
        final NameScope owner;
        boolean captured;
        boolean deleted;
        boolean isParameter;

        Variable(String name, NameScope owner) {
            this.name = name;
            this.owner = owner;
        }
    }

    final Kind kind;
    final @Nullable NameScope parent;
    final String name;
    final Map<String, Variable> bound = new LinkedHashMap<>();
    final Set<String> globals = new HashSet<>();
    final Set<String> nonlocals = new HashSet<>();
    /** The cells that this scope's function takes from the one around it. */
    final List<Variable> free = new ArrayList<>();

    final Variable classCell = new Variable("__class__", this);
    boolean yields;
    boolean awaits;
    /** The function that computes an alias or a bound sees the names of the class around it. */
    boolean isPostponed;

    @Nullable
    String firstParameter;

    NameScope(Kind kind, @Nullable NameScope parent, String name) {
        this.kind = kind;
        this.parent = parent;
        this.name = name;
    }

    boolean isInline() {
        return kind == Kind.COMPREHENSION || kind == Kind.TYPE_PARAMETERS;
    }

    /** Gives the scope whose Go function holds this one's code. */
    NameScope host() {
        return isInline() && parent != null ? parent.host() : this;
    }

    String qualifiedName() {
        NameScope outer = parent == null ? null : parent.host();
        if (outer == null || outer.kind == Kind.MODULE || outer.globals.contains(name)) {
            return name;
        }
        return outer.qualifiedName() + (outer.kind == Kind.FUNCTION ? ".<locals>." : ".") + name;
    }

    /** Applies the rule for private names such as {@code __x} inside a class. */
    String mangle(String identifier) {
        if (!identifier.startsWith("__") || identifier.endsWith("__")) {
            return identifier;
        }
        if (kind != Kind.CLASS) {
            return parent == null ? identifier : parent.mangle(identifier);
        }
        String stripped = name.replaceFirst("^_+", "");
        return stripped.isEmpty() ? identifier : "_" + stripped + identifier;
    }

    Variable bind(String identifier) {
        return bound.computeIfAbsent(mangle(identifier), key -> new Variable(key, this));
    }

    /** Tells whether a mangled name is first looked up in the namespace of a class. */
    boolean inClassNamespace(String key) {
        if ((kind == Kind.TYPE_PARAMETERS || isPostponed) && parent != null) {
            return !bound.containsKey(key) && parent.inClassNamespace(key);
        }
        return kind == Kind.CLASS && !globals.contains(key) && !nonlocals.contains(key);
    }

    /** Gives the variable for a mangled name, or null for a global, and records that it is captured if it is. */
    @Nullable
    Variable resolve(String key) {
        Variable variable = find(key);
        for (NameScope s = host(); variable != null && s != variable.owner.host() && s.parent != null; ) {
            variable.captured = true;
            if (!s.free.contains(variable)) {
                s.free.add(variable);
            }
            s = s.parent.host();
        }
        return variable;
    }

    private @Nullable Variable find(String key) {
        for (NameScope s = this; s.parent != null; s = s.parent) {
            boolean visible = s.kind != Kind.CLASS || s == this;
            if (!visible && key.equals("__class__") && s != host()) {
                return s.classCell;
            } else if (visible && s.globals.contains(key)) {
                return null;
            } else if (visible && s.bound.containsKey(key) && !s.nonlocals.contains(key)) {
                return s.kind == Kind.CLASS ? null : s.bound.get(key);
            }
        }
        return null;
    }
}
