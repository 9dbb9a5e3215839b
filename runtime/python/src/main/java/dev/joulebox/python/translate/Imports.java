package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import org.jspecify.annotations.Nullable;

/** Translates import statements, and works with the dotted names of modules. */
final class Imports {
    private Imports() {}

    static String root(String module) {
        int dot = module.indexOf('.');
        return dot < 0 ? module : module.substring(0, dot);
    }

    /** Gives "" for a module at the top. */
    static String parent(String module) {
        return module.substring(0, Math.max(module.lastIndexOf('.'), 0));
    }

    /** Gives null for a relative import that leaves the outermost package. */
    static @Nullable String absolute(SourceFile source, StmtTy.ImportFrom s) {
        if (s.level == 0) {
            return s.module;
        }
        String base = source.module();
        for (int level = source.isPackage() ? 1 : 0; level < s.level; level++) {
            base = parent(base);
        }
        return base.isEmpty() ? null : s.module == null ? base : base + "." + s.module;
    }

    static void plain(Body b, StmtTy.Import s) {
        for (AliasTy alias : s.names) {
            String root = root(alias.name);
            if (alias.asName == null && !root.equals(alias.name)) {
                b.emit(load(alias.name));
            }
            Names.store(b, alias.asName != null ? alias.asName : root, load(alias.asName != null ? alias.name : root));
        }
    }

    static void from(Body b, StmtTy.ImportFrom s) {
        String name = absolute(b.unit.source, s);
        if (name == null) {
            b.emit("panic(py.Errorf(py.ImportError, \"attempted relative import with no known parent package\"))");
            return;
        }
        String module = b.hold(load(name));
        for (AliasTy alias : s.names) {
            if (alias.name.equals("*")) {
                b.emit(Go.call(b.unit.name + ".ImportAll", module));
            } else {
                String value = Go.call("py.ImportFrom", module, Go.quote(alias.name));
                Names.store(b, alias.asName != null ? alias.asName : alias.name, value);
            }
        }
    }

    static String load(String module) {
        return Go.call("py.Import", Go.quote(module));
    }
}
