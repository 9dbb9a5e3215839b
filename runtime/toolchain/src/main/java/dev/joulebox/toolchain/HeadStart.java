package dev.joulebox.toolchain;

import dev.joulebox.plumbing.Threads;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;

/**
 * Compiles a program of one package beside its API check, on a guess at the plan. The archive is used only if the check
 * passes and plans just that, and is otherwise thrown away unread.
 */
final class HeadStart implements AutoCloseable {
    /** The language of a program whose {@code go.mod}, if it has one, is of this Go. */
    private static final String LANGUAGE = "go1.26";
    /** Beyond this, the check's time is nothing beside the compiler's. */
    private static final int MOST_BYTES = 1 << 20;

    private final Plan guess;
    private final FutureTask<Path> archive;
    private final Thread thread;

    private HeadStart(Build build, Plan guess) {
        this.guess = guess;
        this.archive = new FutureTask<>(() -> Packages.compileAlone(build, guess));
        this.thread = Threads.start("head start", archive);
    }

    /** There is none for a folder, which only the API check may read. */
    static Optional<HeadStart> on(Build build, GoSource source, BuildOptions options) {
        Map<String, byte[]> files = source.files();
        List<String> names = files.keySet().stream()
                .filter(name -> name.endsWith(".go") && !name.endsWith("_test.go"))
                .toList();
        if (options.tests()
                || names.isEmpty()
                || names.stream().anyMatch(name -> name.contains("/"))
                || files.values().stream().mapToLong(text -> text.length).sum() > MOST_BYTES) {
            return Optional.empty();
        }
        Plan.Unit main = new Plan.Unit("main", ".", LANGUAGE, names, List.of(), Map.of(), Map.of(), "");
        return Optional.of(new HeadStart(build, new Plan(List.of(main), files, List.of(), "", "")));
    }

    /** The main package's archive, if it is the one that the plan asks for. */
    Optional<Path> archiveFor(Plan plan) throws IOException, RejectedException {
        if (!fits(plan)) {
            close();
            return Optional.empty();
        }
        try {
            return Optional.of(Threads.await(archive, RejectedException.class));
        } catch (RejectedException e) {
            if (e.kind() != Kind.DOES_NOT_COMPILE) {
                throw e;
            }
            return Optional.empty(); // The usual run words the errors, such as of an import that is not there.
        }
    }

    private boolean fits(Plan plan) {
        return plan.packages().size() == 1
                && plan.main().withoutImports().equals(guess.main())
                && guess.main().files().stream()
                        .allMatch(name -> Arrays.equals(plan.content(name), guess.content(name)));
    }

    /** Returns when its sandbox has ended. */
    @Override
    public void close() {
        archive.cancel(true);
        Threads.join(thread);
    }
}
