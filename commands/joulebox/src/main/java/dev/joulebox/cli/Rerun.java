package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Installation;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.ProgramFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes down what {@code joulebox run} decided, with all that it read in deciding, so that the native program {@code
 * rerun} can launch the same again without Java. That program's {@code decision.go} and {@code plan.go} describe the keys.
 *
 * <p>So whatever bears on a run must be a word of its command line, a variable that {@link #SETTINGS} covers, a file of
 * the installation, or something that {@link Consulted} was asked.
 */
final class Rerun {
    static final TrustedProgram PROGRAM = new TrustedProgram(Rerun.class, "rerun");

    /** How the name of each variable begins that Joulebox or its JVM reads. */
    private static final List<String> SETTINGS = List.of(
            "JOULEBOX_",
            "PYTHON",
            "XDG_CACHE_HOME=",
            "HOME=",
            "PATH=",
            "TZ=",
            "LANG=",
            "LC_",
            "LOCPATH=",
            "JAVA_",
            "_JAVA_",
            "JDK_");

    private static final Path FRESH_HOME = Path.of("/dev/null/fresh");

    private final Installation installation;
    private final Path link;
    private final Path program;
    private final List<String> words;

    private Rerun(Installation installation, Path link, Path program, List<String> words) {
        this.installation = installation;
        this.link = link;
        this.program = program;
        this.words = words;
    }

    /** Starts taking notes, if the script that started Java would look for a record next time. */
    static Optional<Rerun> begin(List<String> commandLine, Path program, List<String> arguments) {
        String link = System.getProperty("joulebox.rerun");
        Optional<Installation> installation = Installation.current();
        int own = commandLine.size() - arguments.size();
        if (link == null
                || installation.isEmpty()
                || !commandLine.subList(own, commandLine.size()).equals(arguments)
                || !Path.of(commandLine.get(own - 1)).equals(program)) {
            return Optional.empty();
        }
        Consulted.begin();
        return Optional.of(new Rerun(installation.get(), Path.of(link), program, commandLine.subList(0, own)));
    }

    /** Call it once nothing is left to check. Without a record the next run is only slower, so no failure is told. */
    void record(Console console, GoToolchain go, Sandbox sandbox, Guest guest, LaunchOptions options) {
        try {
            Consulted.realPath(program);
            Consulted.realPath(installation.java());
            Optional<List<Consulted.Fact>> facts = Consulted.end();
            // The cache is the one place that no guest may write.
            if (facts.isPresent() && link.startsWith(go.cache())) {
                ObjectNode decision = grounds(facts.get(), sandbox, guest, options);
                decision.set("Plan", plan(console, sandbox, guest, options));
                keep(PROGRAM.build(go, GoArch.host(), console.err()), decision);
            }
        } catch (IOException e) {
            Consulted.unsure();
        }
    }

    private ObjectNode grounds(List<Consulted.Fact> facts, Sandbox sandbox, Guest guest, LaunchOptions options)
            throws IOException {
        ObjectNode decision = JsonNodeFactory.instance.objectNode();
        ArrayNode list = decision.putArray("Facts");
        facts.forEach(fact -> list.addObject()
                .put("Question", fact.question())
                .put("Path", fact.path())
                .put("Answer", fact.answer()));
        List<Path> jars = filesIn(installation.jars(), ".jar");
        Path jdk = Path.of(System.getProperty("java.home"));
        put(
                decision,
                "Installed",
                Stream.concat(jars.stream(), Stream.of(installation.jars(), jdk.resolve("lib/modules"))));
        List<Path> scripts = filesIn(installation.scripts().resolve("lib"), ".sh");
        put(decision, "Summed", Stream.concat(Stream.of(guest.binary(), sandbox.executable()), scripts.stream()));
        put(decision, "Settings", SETTINGS.stream());
        put(decision, "Passed", options.passedOn().stream());
        return decision.put(
                        "Unicode",
                        Charset.defaultCharset().equals(UTF_8)
                                && "UTF-8".equals(System.getProperty("sun.jnu.encoding")))
                .put("SourceFolder", ProgramFiles.folderOf(program).toString())
                .put("SourceNames", ProgramFiles.SOURCE.pattern());
    }

    private ObjectNode plan(Console console, Sandbox sandbox, Guest guest, LaunchOptions options) throws IOException {
        ObjectNode request = guest.launch(
                        List.of(Programs.nameOf(program)),
                        options.environment(console),
                        options.home().orElse(FRESH_HOME))
                .request();
        ObjectNode plan = JsonNodeFactory.instance
                .objectNode()
                .put("Launcher", sandbox.executable().toString())
                .put("Bundle", BundleJson.write(guest.bundle()))
                .put("Words", words.size())
                .put("FreshHome", FRESH_HOME.toString())
                .put(
                        "Temporary",
                        Path.of(System.getProperty("java.io.tmpdir"))
                                .toAbsolutePath()
                                .toString())
                .put("ReadsInput", guest.readsInput())
                .put("Entry", String.valueOf(guest.binary().getParent()));
        ArrayNode variables = plan.putArray("Variables");
        Map<String, String> given = options.variables(console);
        for (JsonNode variable : request.remove("env")) {
            describe(variable.asText(), given, variables.addObject());
        }
        plan.set("Request", request);
        Endings.usual(guest).forEach(plan.putObject("Messages")::put);
        put(plan, "Explainer", Endings.explainer(installation).stream());
        return plan;
    }

    /** Says where a variable's value comes from, since the value may be a secret. */
    private void describe(String variable, Map<String, String> given, ObjectNode source) throws IOException {
        String option = given.get(variable.split("=", 2)[0]);
        if (option == null) {
            source.put("Text", variable);
        } else if (!option.contains("=")) {
            source.put("Passed", option);
        } else {
            String word = words.stream()
                    .filter(each -> each.endsWith(option))
                    .findFirst()
                    .orElseThrow(() -> new IOException("no word holds a variable"));
            source.put("Word", words.indexOf(word)).put("Bytes", option.getBytes(UTF_8).length);
        }
    }

    private void keep(Path rerun, ObjectNode decision) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                rerun.toString(),
                "record",
                link.toString(),
                installation.jars().toString(),
                installation.java().toString()));
        command.addAll(words);
        Process process = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(decision.toString().getBytes(UTF_8));
        } finally {
            process.onExit().join();
        }
    }

    private static void put(ObjectNode object, String key, Stream<?> values) {
        values.map(Objects::toString).forEach(object.putArray(key)::add);
    }

    private static List<Path> filesIn(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }
}
