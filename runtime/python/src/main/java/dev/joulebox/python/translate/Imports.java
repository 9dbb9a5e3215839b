package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.source.SourceFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates import statements, and works with the dotted names of modules. */
public final class Imports {
    private Imports() {}

    public static String root(String module) {
        int dot = module.indexOf('.');
        return dot < 0 ? module : module.substring(0, dot);
    }

    /** Gives "" for a module at the top. */
    public static String parent(String module) {
        return module.substring(0, Math.max(module.lastIndexOf('.'), 0));
    }

    /** A name that reaches {@code import_module} as a string can hold anything. */
    public static boolean isDotted(String name) {
        return !name.isEmpty()
                && !name.startsWith(".")
                && !name.endsWith(".")
                && !name.contains("..")
                && name.codePoints().allMatch(c -> c == '.' || c == '-' || c == '_' || Character.isLetterOrDigit(c));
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
                b.emit(load(b, alias.name, 0));
            }
            Names.store(
                    b,
                    alias.asName != null ? alias.asName : root,
                    load(b, alias.asName != null ? alias.name : root, 0));
        }
    }

    static void from(Body b, StmtTy.ImportFrom s) {
        String module = b.hold(load(b, Objects.requireNonNullElse(s.module, ""), s.level));
        for (AliasTy alias : s.names) {
            if (alias.name.equals("*")) {
                b.emit(Go.call(b.unit.name + ".ImportAll", module));
            } else {
                String value = Go.call("py.ImportFrom", module, Go.quote(alias.name));
                Names.store(b, alias.asName != null ? alias.asName : alias.name, value);
            }
        }
    }

    private static String load(Body b, String module, int level) {
        if (level == 0 && b.unit.absent.contains(module)) {
            return Go.call("py.Absent", Go.quote(module));
        }
        return Go.call(b.unit.name + ".Import", Go.quote(module), String.valueOf(level));
    }

    static String load(String module) {
        return Go.call("py.Import", Go.quote(module));
    }
}
