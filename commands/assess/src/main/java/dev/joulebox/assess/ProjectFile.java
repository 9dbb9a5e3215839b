package dev.joulebox.assess;

import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.corpus.yaml.YamlNode;
import dev.joulebox.plumbing.Text;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * A project's options in one YAML file, whose keys are the gate's long options. Each command takes those that it knows
 * and that its command line leaves out.
 */
final class ProjectFile {
    private static final String OPTION = "--project";
    private static final Path IMPLICIT = Path.of("joulebox.yaml");
    private static final Pattern SAVED_AS = Pattern.compile("(?i)joulebox\\.ya?ml(\\.txt)?");
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 1 << 20;

    /** These belong to one run. A checked-out file must not choose which file a command overwrites, either. */
    private static final Set<String> PER_RUN =
            Set.of("--help", "--version", "--format", "--output", "--all", "--pid", "--write-baseline", OPTION);

    /** Naming any subject on the command line replaces all of the file's. */
    private static final Set<String> SUBJECTS = Set.of("--program", "--policy", "--pid");

    /** What the file says of its own subjects. Said of any other, each could clear what is open. */
    private static final Set<String> OF_SUBJECTS = Set.of(
            "--home",
            "--python-path",
            "--policy-format",
            "--with",
            "--caps",
            "--descriptors",
            "--tasks",
            "--profile",
            "--runtime",
            "--kubernetes",
            "--seccomp-root",
            "--container",
            "--systemd-version",
            "--vex-mitigated");

    /** Either of these on the command line replaces both of the file's. */
    private static final Set<String> HOSTS = Set.of("--kernel", "--host");

    /** Likewise of its own kernel, and of its own records. */
    private static final Set<String> OF_KERNEL = Set.of(
            "--host-name",
            "--upstream",
            "--config",
            "--kernel-source",
            "--kernel-build",
            "--distro",
            "--only",
            "--vex-product",
            "--vex-sbom");

    private static final String OF_RECORDS = "--data-date";

    private ProjectFile() {}

    /** Gives the option to each command that uses a store, but {@code policy} and {@code init} take their subjects as given. */
    static void offerTo(CommandLine command) {
        if (Set.of("policy", "init").contains(command.getCommandName())) {
            return;
        }
        if (command.getCommandSpec().findOption("--db") != null) {
            command.getCommandSpec()
                    .addOption(OptionSpec.builder(OPTION)
                            .paramLabel("FILE")
                            .type(Path.class)
                            .description("The project's options (default: joulebox.yaml here, if there is one).")
                            .build());
        }
        command.getSubcommands().values().forEach(ProjectFile::offerTo);
    }

    /** The arguments that the file adds to a parsed command. */
    static List<String> arguments(ParseResult command, Invocation invocation) throws CorpusException {
        if (command.commandSpec().findOption(OPTION) == null || command.isUsageHelpRequested()) {
            return List.of();
        }
        Path file = of(command);
        if (!command.hasMatchedOption(OPTION) && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        if (!command.hasMatchedOption(OPTION)) {
            invocation.err().println("joulebox-assess: taking options from " + file);
        }
        List<String> names = CommandSpec.forAnnotatedObject(new GateCommand(invocation)).options().stream()
                .map(OptionSpec::longestName)
                .filter(name -> !PER_RUN.contains(name))
                .toList();
        List<String> keys = new ArrayList<>(List.of("projectVersion"));
        names.forEach(name -> keys.add(name.substring(2)));
        YamlNode root = YamlNode.parse(file.toString(), TextInput.read(file, MAX_BYTES))
                .requireVersion("projectVersion", VERSION)
                .allowOnly(keys);

        List<String> arguments = new ArrayList<>();
        List<String> withheld = new ArrayList<>();
        for (String name : names) {
            OptionSpec option = command.commandSpec().findOption(name);
            Optional<YamlNode> value = root.find(name.substring(2));
            if (option == null || value.isEmpty() || isReplaced(name, command)) {
                continue;
            }
            if (describesAnother(name, command, file, root)) {
                withheld.add(name.substring(2));
                continue;
            }
            if (option.arity().max() == 0) {
                arguments.addAll(root.isTrue(name.substring(2)) ? List.of(name) : List.of());
                continue;
            }
            for (YamlNode item : option.isMultiValue() ? value.get().list() : List.of(value.get())) {
                boolean isPath = option.auxiliaryTypes()[0] == Path.class;
                arguments.add(name + "=" + (isPath ? item.as(file::resolveSibling) : item.text()));
            }
        }
        if (!withheld.isEmpty()) {
            invocation
                    .err()
                    .println("joulebox-assess: leaving out " + String.join(", ", withheld) + ", which "
                            + Text.printable(file.toString()) + " says of what the command line replaces");
        }
        return arguments;
    }

    /** A folder's project file, which need not exist. It may have been saved as joulebox.yml, or with a capital. */
    static Path in(Path folder) {
        String[] names = Files.exists(folder.resolve(IMPLICIT))
                ? null
                : folder.toAbsolutePath()
                        .toFile()
                        .list((parent, name) -> SAVED_AS.matcher(name).matches());
        if (names != null && names.length > 1) {
            throw new UsageException(names[0] + " and " + names[1] + " are both project files; choose with --project");
        }
        return folder.resolve(names == null || names.length == 0 ? IMPLICIT : Path.of(names[0]));
    }

    private static boolean isReplaced(String name, ParseResult command) {
        Set<String> rivals = SUBJECTS.contains(name) ? SUBJECTS : HOSTS.contains(name) ? HOSTS : Set.of(name);
        return rivals.stream().anyMatch(command::hasMatchedOption);
    }

    private static boolean describesAnother(String name, ParseResult command, Path file, YamlNode root)
            throws CorpusException {
        boolean ofSubjects = OF_SUBJECTS.contains(name)
                || (name.equals("--vex-product")
                        && root.findTexts("vex-product").stream()
                                .anyMatch(product -> !product.strip().startsWith("pkg:")));
        if (ofSubjects && hasOtherSubjects(command, file, root)) {
            return true;
        }
        if (name.equals("--arch")) {
            return command.hasMatchedOption("--host");
        }
        return OF_KERNEL.contains(name)
                ? HOSTS.stream().anyMatch(command::hasMatchedOption)
                : name.equals(OF_RECORDS) && (command.hasMatchedOption("--feed") || command.hasMatchedOption("--db"));
    }

    private static boolean hasOtherSubjects(ParseResult command, Path file, YamlNode root) throws CorpusException {
        for (String subjects : List.of("--program", "--policy")) {
            Set<Path> own = new HashSet<>();
            for (YamlNode item : root.findList(subjects.substring(2))) {
                own.add(item.as(file::resolveSibling).toAbsolutePath().normalize());
            }
            if (command.matchedOptionValue(subjects, List.<Path>of()).stream()
                    .anyMatch(path -> !own.contains(path.toAbsolutePath().normalize()))) {
                return true;
            }
        }
        return command.hasMatchedOption("--pid");
    }

    /** The command's project file, which need not exist. */
    static Path of(ParseResult command) {
        return command.hasMatchedOption(OPTION) ? command.matchedOptionValue(OPTION, IMPLICIT) : in(Path.of(""));
    }

    /** Every path in the file, by option, whether or not the command takes it. */
    static Map<String, List<Path>> paths(ParseResult command, Invocation invocation) {
        Path file = of(command);
        Map<String, List<Path>> paths = new LinkedHashMap<>();
        if (!Files.isRegularFile(file)) {
            return paths;
        }
        try {
            YamlNode root = YamlNode.parse(file.toString(), TextInput.read(file, MAX_BYTES));
            for (OptionSpec option :
                    CommandSpec.forAnnotatedObject(new GateCommand(invocation)).options()) {
                Optional<YamlNode> value = root.find(option.longestName().substring(2));
                if (value.isPresent() && option.auxiliaryTypes()[0] == Path.class) {
                    for (YamlNode item : value.get().list()) {
                        paths.computeIfAbsent(option.longestName(), name -> new ArrayList<>())
                                .add(item.as(file::resolveSibling));
                    }
                }
            }
        } catch (CorpusException e) {
            // A command that takes the faulty part has refused it already.
        }
        return paths;
    }
}
