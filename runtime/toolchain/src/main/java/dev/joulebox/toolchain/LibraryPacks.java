package dev.joulebox.toolchain;

import dev.joulebox.golang.GoPack;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Puts the guests' compiled libraries in the prebuilt layer, where {@link GuestLibrary} finds them. */
public final class LibraryPacks {
    private static final List<String> CORE = List.of(
            "bufio",
            "bytes",
            "encoding/binary",
            "errors",
            "fmt",
            "io",
            "maps",
            "math",
            "os",
            "runtime",
            "slices",
            "sort",
            "strconv",
            "strings",
            "sync",
            "time");
    /** The API check adds these to what a program imports. */
    private static final List<String> ADDED = List.of(GuestLibrary.TEMPLATE_FILES, "testing/internal/testdeps");
    /** No program may import these, so they are packed only where another package needs them. */
    private static final Pattern NOT_IMPORTED = Pattern.compile("(.*/)?internal(/.*)?|vendor/.*"
            + "|(expvar|log/syslog|net/(http|rpc|smtp)|os/(exec|user)|plugin|runtime/(cgo|race)|unsafe)(/.*)?");

    private final GuestLibrary library;
    private final Arch arch;
    private final PrintStream progress;

    public LibraryPacks(GoToolchain go, Arch arch, PrintStream progress) throws IOException {
        this.library = new GuestLibrary(go, progress);
        this.arch = arch;
        this.progress = progress;
    }

    /**
     * Packs some of a support library, and of the standard library what that needs and what programs import.
     *
     * @param all every package that a program may import, and not only those that most do
     */
    public void write(boolean all, SupportLibrary support, Collection<String> supportPackages) throws IOException {
        Set<String> standard = new TreeSet<>(CORE);
        if (all) {
            library.standardPackages().stream()
                    .filter(NOT_IMPORTED.asMatchPredicate().negate())
                    .forEach(standard::add);
            standard.addAll(ADDED);
        }
        Set<String> own = new TreeSet<>(supportPackages);
        own.add("runtime");
        GoPack pack = write(own, Optional.of(support), support::has);
        standard.addAll(pack.find(own).orElseThrow().keySet());
        standard.removeIf(support::has);
        write(standard, Optional.empty(), name -> true);
    }

    private GoPack write(Set<String> packages, Optional<SupportLibrary> support, Predicate<String> held)
            throws IOException {
        GoPack pack = library.pack(arch, support);
        if (!pack.holds(packages, held)) {
            progress.println("Compiling " + packages.size() + " packages of "
                    + support.map(SupportLibrary::modulePath).orElse("the guest library") + " for " + arch);
            pack.write(library.compile(arch, packages, support), held);
        }
        return pack;
    }
}
