package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's format by its content, and hands it to that format's reader. */
final class Formats {
    private static final String KNOWN = "a Joulebox bundle, raw cBPF, a Docker, Podman or OCI seccomp profile, an OCI"
            + " config.json, a Kubernetes SeccompProfile, or a landlockconfig file";

    /** A table's header or an assignment, which no YAML manifest begins with. */
    private static final Pattern TOML_LINE = Pattern.compile("\\[\\[?\\s*[a-z_]+\\s*]]?\\s*(#.*)?|[a-z_]+\\s*=.*");

    private Formats() {}

    static List<LoadedPolicy> read(Path path, ReadOptions options) throws PolicyException {
        Path last = path.toAbsolutePath().normalize().getFileName();
        String name = last == null ? "root" : last.toString();
        List<String> warnings = new ArrayList<>();
        if (Files.isDirectory(path)) {
            Bundle bundle = folder(path, warnings);
            return List.of(new LoadedPolicy(name, bundle, warnings));
        }
        name = name.replaceFirst("(?<=.)\\.[^.]*$", "");
        byte[] bytes = InputFile.bytes(path);
        if (RawFilters.recognises(bytes)) {
            return List.of(new LoadedPolicy(name, RawFilters.file(path.toString(), bytes), warnings));
        }
        List<Node> documents = parse(path.toString(), InputFile.text(bytes));
        KubernetesProfiles profiles = new KubernetesProfiles(documents);
        if (!profiles.names().isEmpty()) {
            return kubernetes(path, name, profiles, options);
        }
        Bundle bundle = document(path, documents, options, warnings);
        return List.of(new LoadedPolicy(name, bundle, warnings));
    }

    private static List<Node> parse(String file, String text) throws PolicyException {
        String first = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .orElseThrow(() -> new PolicyException(file + ": the file is empty"));
        if (TOML_LINE.matcher(first).matches()) {
            return List.of(Document.toml(file, text));
        }
        return first.matches("[{\\[/].*") ? List.of(Document.json(file, text)) : Document.yaml(file, text);
    }

    private static Bundle document(Path path, List<Node> documents, ReadOptions options, List<String> warnings)
            throws PolicyException {
        if (documents.size() == 1 && documents.get(0).value().isObject()) {
            Node root = documents.get(0);
            if (has(root, "bundleVersion", "stages")) {
                return BundleParser.parse(root);
            }
            if (has(root, "ociVersion", "linux")) {
                return OciConfig.read(root, options, warnings);
            }
            if (has(root, "defaultAction", "syscalls")) {
                return compile(
                        new ProfileParser(ProfileParser.Dialect.ENGINE, options, warnings).parse(root),
                        options,
                        warnings);
            }
            if (LandlockConfig.recognises(root)) {
                return Bundle.of(FilterStack.EMPTY).withLandlock(LandlockConfig.read(documents));
            }
        }
        throw new PolicyException(path + ": not a policy; expected " + KNOWN);
    }

    private static boolean has(Node root, String... keys) throws PolicyException {
        return !root.pick(keys).keys().isEmpty();
    }

    static Bundle compile(Optional<Profile> profile, ReadOptions options, List<String> warnings)
            throws PolicyException {
        if (profile.isEmpty()) {
            return Bundle.of(FilterStack.EMPTY);
        }
        return Bundle.of(FilterStack.of(List.of(ProfileCompiler.compile(profile.get(), options, warnings))))
                .withArch(options.profileArch());
    }

    private static List<LoadedPolicy> kubernetes(
            Path path, String file, KubernetesProfiles profiles, ReadOptions options) throws PolicyException {
        boolean several = profiles.names().size() > 1;
        List<LoadedPolicy> policies = new ArrayList<>();
        for (String name : profiles.names()) {
            if (!several || options.profile().map(name::equals).orElse(true)) {
                List<String> warnings = new ArrayList<>();
                Bundle bundle = compile(Optional.of(profiles.read(name, options, warnings)), options, warnings);
                policies.add(new LoadedPolicy(several ? file + ":" + Text.printable(name) : file, bundle, warnings));
            }
        }
        if (policies.isEmpty()) {
            throw new PolicyException(path + ": no profile is named "
                    + Text.quote(options.profile().orElse("")) + "; the file has "
                    + Text.printable(String.join(", ", profiles.names())));
        }
        return policies;
    }

    private static Bundle folder(Path folder, List<String> warnings) throws PolicyException {
        List<Path> filters = list(folder, ".bpf");
        if (!filters.isEmpty()) {
            return RawFilters.stack(folder, filters, warnings);
        }
        List<Node> files = new ArrayList<>();
        for (Path file : list(folder, ".toml")) {
            files.add(Document.toml(file.toString(), InputFile.text(InputFile.bytes(file))));
        }
        if (files.isEmpty()) {
            throw new PolicyException(folder
                    + ": the folder holds no *.bpf filter and no landlockconfig *.toml; name a policy file instead");
        }
        if (files.size() > 1) {
            warnings.add(
                    folder
                            + ": the files compose into one Landlock layer, which is weaker than a layer for each; for layers, use --with");
        }
        return Bundle.of(FilterStack.EMPTY).withLandlock(LandlockConfig.read(files));
    }

    /** By name. One that begins with "._" is the metadata that macOS leaves beside a file. */
    private static List<Path> list(Path folder, String suffix) throws PolicyException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(
                            file -> file.toString().toLowerCase(Locale.ROOT).endsWith(suffix))
                    .filter(file -> !file.getFileName().toString().startsWith("._"))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException e) {
            throw InputFile.failure(folder.toString(), e);
        }
    }
}
