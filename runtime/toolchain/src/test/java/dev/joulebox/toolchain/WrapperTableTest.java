package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.golang.GoArch;
import dev.joulebox.policy.Arch;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WrapperTableTest {
    private static final Pattern GO_FUNCTION = Pattern.compile("^func (?:\\([^)]*\\) )?(\\w+)");
    private static final Pattern ASSEMBLY_FUNCTION = Pattern.compile("^TEXT\\s+([^·]*)·(\\w+)");
    private static final Pattern GO_CALL = Pattern.compile(
            "^\\s[^/]*\\b((Raw|AllThreads|raw|rawVfork|runtime_doAllThreads)?Syscall(6|9|NoError)?)\\(");
    private static final Pattern INSTRUCTION = Pattern.compile("^\\s+(SYSCALL|SVC)\\b");
    private static final String FILES_OF_EACH =
            "-f={{$p := .}}{{range .GoFiles}}{{$p.ImportPath}} {{.}}\n{{end}}{{range .SFiles}}{{$p.ImportPath}} {{.}}\n{{end}}";

    /** What the manual says that a guest cannot import, with all below it. */
    private static final Pattern REFUSED = Pattern.compile("(expvar|log/syslog|os/(exec|user)|plugin|syscall|unsafe"
            + "|runtime/(cgo|coverage|pprof|race|trace)|net(?!/(mail|netip|textproto|url)))(/.*)?");

    private static final Pattern REFUSED_NAME =
            Pattern.compile("(StartProcess|FindProcess|Dial.*|Listen|SetCrashOutput|WriteHeapDump)");

    @ParameterizedTest
    @EnumSource(GoArch.class)
    void everyFunctionThatEntersTheKernelIsGrantedAnsweredOrRejected(GoArch arch) throws IOException {
        Path source = Guests.go().root().resolve("src");
        Set<String> wrappers = new TreeSet<>();
        for (String line : Guests.go()
                .run(arch, source, List.of("list", FILES_OF_EACH, "std"))
                .lines()
                .filter(line -> line.matches("\\S+ \\S+\\.(go|s)"))
                .toList()) {
            String[] words = line.split(" ", 2);
            wrappers.addAll(wrappersIn(words[0], source.resolve(words[0]).resolve(words[1])));
        }

        assertThat(wrappers).hasSizeGreaterThan(180).contains("syscall.fchmodat", "runtime.futex");
        assertThat(wrappers.stream().filter(name -> !WrapperTable.INSTANCE.knows(name)))
                .as("functions that wrappers.txt must classify")
                .isEmpty();
    }

    private static List<String> wrappersIn(String importPath, Path file) throws IOException {
        List<String> found = new ArrayList<>();
        boolean assembly = file.toString().endsWith(".s");
        String function = "";
        for (String line : Files.readAllLines(file)) {
            Matcher start = (assembly ? ASSEMBLY_FUNCTION : GO_FUNCTION).matcher(line);
            if (start.find()) {
                boolean foreign = assembly && !start.group(1).isEmpty();
                function = (foreign ? start.group(1) : importPath) + "." + start.group(start.groupCount());
            } else if (assembly
                    ? INSTRUCTION.matcher(line).find()
                    : line.contains("Syscall") && GO_CALL.matcher(line).find()) {
                found.add(function);
            }
        }
        return found;
    }

    /** Only a support library can get this far: the API check would refuse the import. */
    @Test
    void aProgramThatLinksARejectedWrapperIsRejected() {
        SupportLibrary raw = new SupportLibrary("test/raw", "1", (folder, packages) -> {
            Files.writeString(folder.resolve("go.mod"), "module test/raw\ngo 1.26\n");
            Files.writeString(
                    folder.resolve("raw.go"), "package raw; import \"syscall\"; func Flush() { syscall.Sync() }");
        });
        GoSource program = Guests.source("package main; import \"test/raw\"; func main() { raw.Flush() }");

        assertThatThrownBy(() -> Guests.build(program, BuildOptions.DEFAULT.withSupport(raw)))
                .isInstanceOf(RejectedException.class)
                .hasMessage("the program reaches a system call that no guest may make: main.main -> syscall.Sync");
    }

    /** It compiles the whole library, which takes minutes. */
    @ParameterizedTest
    @EnumSource(Arch.class)
    @Tag("opt-in")
    void aProgramThatNamesTheWholeAdmittedApiBuilds(Arch arch, @TempDir Path home) throws Exception {
        Path api = Guests.go().root().resolve("api");
        Needs.that(Files.isDirectory(api), "a Go toolchain that has its api/ folder");
        Pattern member = Pattern.compile("pkg ([\\w/]+), (?:func (\\w+)\\(|type (\\w+) struct(?: #\\d+)?$)");
        Set<String> imports = new TreeSet<>();
        Set<String> values = new TreeSet<>();
        try (Stream<Path> files = Files.list(api)) {
            for (Path file : files.filter(path -> path.toString().matches(".*/go1[.\\d]*txt"))
                    .toList()) {
                for (String line : Files.readAllLines(file)) {
                    Matcher match = member.matcher(line);
                    if (match.lookingAt() && !REFUSED.matcher(match.group(1)).matches()) {
                        String alias = match.group(1).replace('/', '_');
                        String name = match.group(2) != null ? match.group(2) : match.group(3);
                        if (!REFUSED_NAME.matcher(name).matches()) {
                            imports.add("import " + alias + " \"" + match.group(1) + "\"\n");
                            values.add((match.group(2) != null ? "%s.%s,\n" : "new(%s.%s),\n").formatted(alias, name));
                        }
                    }
                }
            }
        }
        // Looking a method up by a name that is not constant keeps all of them linked.
        String program = "package main\n" + String.join("", imports) + "var all = []any{\n" + String.join("", values)
                + "}\nfunc main() { for _, v := range all { reflect.ValueOf(v).MethodByName(os.Args[0]) } }\n";

        Guest guest = Guests.compiler().compile(Guests.source(program), arch, 7, BuildOptions.DEFAULT);

        assertThat(imports).hasSizeGreaterThan(130);
        assertThat(guest.reasons()).hasSize(Grant.values().length);
        if (arch == Guests.HOST) {
            assertThat(Guests.run(guest, home).status()).isZero();
        }
    }
}
