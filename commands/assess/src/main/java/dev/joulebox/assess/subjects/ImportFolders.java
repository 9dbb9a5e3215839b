package dev.joulebox.assess.subjects;

import dev.joulebox.plumbing.Places;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.python.Compilers;
import dev.joulebox.python.PythonSource;
import dev.joulebox.python.program.OpenImports;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Where the runs of Python programs look for modules. A program's policy covers all that it imports. */
public final class ImportFolders {
    private static final String PYTHONPATH = "PYTHONPATH";
    private static final int LONGEST_LIST = 200;

    private final List<Path> homes = new ArrayList<>();
    private final Map<String, String> variables;

    /** A run takes {@code PYTHONPATH} from its environment too, so {@code pythonPath} adds to that. */
    public ImportFolders(List<Path> homes, List<Path> pythonPath, Map<String, String> environment)
            throws PolicyException, IOException {
        for (Path home : homes) {
            this.homes.add(folder("--home", home));
        }
        List<String> entries = new ArrayList<>();
        for (Path entry : pythonPath) {
            String folder = folder("--python-path", entry).toString();
            if (folder.contains(":")) {
                throw new PolicyException("--python-path " + folder + ": PYTHONPATH cannot hold a name with a colon");
            }
            entries.add(folder);
        }
        if (!environment.getOrDefault(PYTHONPATH, "").isEmpty()) {
            entries.add(environment.get(PYTHONPATH));
        }
        variables = new HashMap<>(environment);
        variables.put(PYTHONPATH, String.join(":", entries));
    }

    private static Path folder(String option, Path path) throws PolicyException, IOException {
        if (!Files.isDirectory(path)) {
            throw new PolicyException(option + " " + path + ": no such folder");
        }
        return path.toRealPath();
    }

    /** The outermost that holds the program, since that has the most to import. */
    private Optional<Path> homeOf(Path program) throws IOException {
        return homes.stream().filter(Places.of(program)::startsWith).sorted().findFirst();
    }

    public Guest compile(Compilers compilers, Path program, Arch arch, int landlockAbi)
            throws RejectedException, IOException {
        return compilers.compile(program, homeOf(program), variables, arch, landlockAbi, BuildOptions.DEFAULT);
    }

    /**
     * Refuses a program that cannot work as it was described: its real runs find a module that this build lacks. To name
     * its home is to say that they do not.
     */
    public void check(Compilers compilers, Path program, Consumer<String> warn) throws RejectedException, IOException {
        if (!PythonSource.isPython(program)) {
            return;
        }
        Optional<Path> home = homeOf(program);
        OpenImports open = compilers.python().openImports(PythonSource.of(program, home, variables));
        if (home.isEmpty() && !open.required().isEmpty()) {
            throw new RejectedException(
                    RejectedException.Kind.REFUSED,
                    program + ": cannot find " + names(open.required()) + "; give its --home or --python-path\n"
                            + "A run that finds a module may get a wider policy. If no run does, give the script's own"
                            + " folder as --home.");
        }
        var missing = new TreeSet<>(open.required());
        missing.addAll(open.optional());
        if (!missing.isEmpty()) {
            warn.accept(program + " is judged without " + names(missing) + ", which it may import. If a run finds"
                    + " more, give the same folders with --home and --python-path");
        } else if (home.isEmpty() && open.editsPath()) {
            warn.accept(program + " chooses where to import from, and is judged with its own folder as its home."
                    + " If it runs in another, give --home");
        }
    }

    private static String names(Collection<String> modules) {
        return (modules.size() == 1 ? "the module " : "the modules ")
                + Text.printable(Text.shortened(String.join(", ", modules), LONGEST_LIST));
    }
}
