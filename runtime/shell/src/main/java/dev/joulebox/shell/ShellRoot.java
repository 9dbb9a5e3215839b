package dev.joulebox.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.shell.dispatch.ProcessTable;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.policy.ShellPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The shell's read-only root: copies of some of the host's programs, their libraries, and Joulebox's client. It is kept
 * in the cache, and made again when one of the programs or the host's libraries change.
 */
public final class ShellRoot {

    public static final String FILES = "/usr/libexec/joulebox/files";

    /** Raise it when the layout changes. */
    private static final int VERSION = 3;

    private static final List<String> REQUIRED = words("bash cat ls");
    private static final List<String> OPTIONAL = words("[ arch b2sum base32 base64 basename basenc chgrp chmod chown"
            + " cksum comm cp csplit cut date dd dir dirname du echo env expand expr factor false fmt fold groups head"
            + " id install join link ln md5sum mkdir mkfifo mktemp mv nl nohup nproc numfmt od paste pathchk pr printenv"
            + " printf ptx pwd readlink realpath rm rmdir seq sha1sum sha224sum sha256sum sha384sum sha512sum shuf sleep"
            + " sort split stat stty sum tac tail tee test timeout touch tr true truncate tsort tty uname unexpand uniq"
            + " unlink wc whoami yes"
            + " grep egrep fgrep sed awk find xargs diff diff3 cmp patch tar gzip gunzip zcat which jq git"
            + " sqlite3 unzip zipinfo zip xz unxz xzcat rg make file tree xxd bc ps");
    private static final List<String> DISPATCHED = words("dispatch go gofmt python python3 pytest py.test");
    private static final List<String> GIT_COMMANDS = words("git-receive-pack git-upload-archive git-upload-pack");
    /** What Git keeps outside its main program for bisect, submodule and the merging of several branches. */
    private static final List<String> GIT_PARTS = words("git-bisect git-submodule git-merge-octopus git-merge-one-file"
            + " git-merge-resolve git-sh-setup git-sh-i18n git-sh-i18n--envsubst");

    private static final List<String> GIT_FOLDERS = words("/usr/lib/git-core /usr/libexec/git-core");
    /** A program of ours has the name of each, and starts it from another folder. */
    private static final List<String> WRAPPED = words("dd ps");

    private static final List<String> MAGIC =
            words("/etc/magic /usr/share/misc/magic.mgc /usr/share/file/magic.mgc /usr/share/file/misc/magic.mgc");
    private static final Path ZONES = Path.of("/usr/share/zoneinfo");
    private static final List<String> TERMINALS =
            words("dumb linux screen screen-256color tmux tmux-256color vt100 xterm xterm-256color");

    private static final Path LIBRARY_INDEX = Path.of("/etc/ld.so.cache");
    private static final Pattern LIBRARY = Pattern.compile("(/\\S+) \\(0x\\p{XDigit}+\\)");

    private final Path root;
    private final Map<Path, Path> copies = new HashMap<>();

    private ShellRoot(Path root) {
        this.root = root;
    }

    /** Whether a file of the root is one of the many time zones, which few commands read. */
    static boolean isZone(String name) {
        return name.startsWith("usr/share/zoneinfo/");
    }

    static CacheEntry provision(GoToolchain go, PrintStream progress) throws IOException {
        TrustedProgram program = new TrustedProgram(ShellRoot.class, "client");
        Path client = program.build(go, GoArch.host(), progress);
        EmbeddedSources settings = EmbeddedSources.of(ShellRoot.class, "etc");
        Map<String, Path> programs = new TreeMap<>();
        for (String name : REQUIRED) {
            programs.put(name, find(name).orElseThrow(() -> missing(name)));
        }
        OPTIONAL.forEach(name -> find(name).ifPresent(file -> programs.put(name, file)));

        StringBuilder identity =
                new StringBuilder(VERSION + " " + client + " " + settings.sha256() + programs.keySet());
        for (Path file : Stream.concat(programs.values().stream(), Stream.of(LIBRARY_INDEX, ZONES))
                .toList()) {
            if (Files.exists(file)) {
                identity.append(file.toRealPath() + " " + Files.size(file) + " " + Files.getLastModifiedTime(file));
            }
        }
        String key = new Digest().add(identity.toString()).key();
        return CacheEntry.leased(go.cache().resolve("shell-roots").resolve(key), progress, scratch -> {
            progress.println("Preparing the shell's programs (once)");
            ShellRoot made = new ShellRoot(scratch);
            settings.writeTo(Files.createDirectory(scratch.resolve("etc")));
            made.addPrograms(programs, program.build(go, GoArch.host(), progress));
            made.addData();
            made.addMountPoints();
            made.makeReadable();
            return scratch;
        });
    }

    private void addPrograms(Map<String, Path> programs, Path client) throws IOException {
        for (Map.Entry<String, Path> program : programs.entrySet()) {
            String folder = WRAPPED.contains(program.getKey()) ? "/usr/libexec/joulebox/" : "/usr/bin/";
            copy(program.getValue(), folder + program.getKey());
        }
        for (String library : librariesOf(programs.values())) {
            if (!library.matches("(/usr)?/lib(64)?/.*|/usr/.*")) {
                throw new SetupException("the shell's programs need " + library + ", which is outside /usr and /lib");
            }
            copy(Path.of(library), library.startsWith("/usr/") ? library : "/usr" + library);
            if (library.endsWith("/libc.so.6")) {
                // glibc loads it when a thread exits early, as Git's do on a closed pipe.
                Path unwinder = Path.of(library).resolveSibling("libgcc_s.so.1");
                copyIfPresent(unwinder, (library.startsWith("/usr/") ? "" : "/usr") + unwinder);
            }
        }
        for (String folder : List.of("bin", "lib", "lib64")) {
            Files.createDirectories(at("/usr/" + folder));
            link("/" + folder, "usr/" + folder);
        }
        link("/usr/bin/sh", "bash");
        copy(client, FILES);
        for (String name : DISPATCHED) {
            copy(client, "/usr/bin/" + name);
        }
        if (programs.containsKey("dd")) {
            Files.move(at("/etc/dd"), at("/usr/bin/dd"));
        }
        if (programs.containsKey("ps")) {
            copy(client, "/usr/bin/ps");
            link("/proc", ProcessTable.PATH);
        }
        if (programs.containsKey("file")) {
            for (String name : MAGIC) {
                copyIfPresent(Path.of(name), name);
            }
        }
        if (programs.containsKey("git")) {
            for (String name : GIT_COMMANDS) {
                link("/usr/bin/" + name, "git");
            }
            for (String folder : GIT_FOLDERS) {
                for (String name : GIT_PARTS) {
                    copyIfPresent(Path.of(folder, name), folder + "/" + name);
                }
            }
            Files.writeString(created("/usr/share/git-core/templates/info/exclude"), "");
            Files.createDirectories(at("/usr/share/git-core/templates/hooks"));
        }
    }

    private void addData() throws IOException {
        copyIfPresent(LIBRARY_INDEX, LIBRARY_INDEX.toString());
        copyFolderIfPresent(Path.of("/usr/lib/locale/C.utf8"));
        copyFolderIfPresent(ZONES);
        for (String name : TERMINALS) {
            String entry = "terminfo/" + name.charAt(0) + "/" + name;
            copyIfPresent(Path.of("/usr/share", entry), "/usr/share/" + entry);
            copyIfPresent(Path.of("/lib", entry), "/usr/share/" + entry);
        }
    }

    private void addMountPoints() throws IOException {
        for (String folder : List.of(HomePaths.HOME, HomePaths.TMP, ShellPolicy.CHANNEL_PATH, ShellPolicy.PROC)) {
            Files.createDirectories(at(folder));
        }
        for (String device : ShellPolicy.DEVICES) {
            Files.createFile(created(device));
        }
        link("/dev/random", "urandom");
        link("/dev/fd", ShellPolicy.PROC + "/self/fd");
        link("/dev/stdin", "fd/0");
        link("/dev/stdout", "fd/1");
        link("/dev/stderr", "fd/2");
    }

    /** Whatever the umask. This also drops any set-id bit. */
    private void makeReadable() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(file -> !Files.isSymbolicLink(file)).toList()) {
                boolean runs = Files.isDirectory(file) || file.startsWith(at("/usr"));
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(runs ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }

    /** ldd fails for a script, and still lists the rest. */
    private static Set<String> librariesOf(Collection<Path> programs) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(find("ldd").orElseThrow(() -> missing("ldd")).toString()));
        programs.forEach(program -> command.add(program.toString()));
        ProcessBuilder ldd = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        ldd.environment().clear();
        Process process = ldd.start();
        process.getOutputStream().close();
        try (InputStream listing = process.getInputStream()) {
            Set<String> found = LIBRARY.matcher(new String(listing.readAllBytes(), UTF_8))
                    .results()
                    .map(match -> match.group(1))
                    .collect(Collectors.toSet());
            if (found.isEmpty()) {
                throw new SetupException(
                        "ldd names no library of this machine's bash, so the shell cannot be prepared");
            }
            return found;
        }
    }

    private void copyFolderIfPresent(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                // The zone named localtime is the host's own setting.
                for (Path file :
                        files.filter(file -> !file.endsWith("localtime")).toList()) {
                    copyIfPresent(file, file.toString());
                }
            }
        }
    }

    private void copyIfPresent(Path file, String target) throws IOException {
        if (Files.isRegularFile(file)) {
            copy(file, target);
        }
    }

    /** A program with many names is copied once. */
    private void copy(Path file, String target) throws IOException {
        Path copy = created(target);
        if (Files.exists(copy)) {
            return;
        }
        Path earlier = copies.putIfAbsent(file.toRealPath(), copy);
        if (earlier == null) {
            Files.copy(file, copy);
        } else {
            Files.createLink(copy, earlier);
        }
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(created(name), Path.of(target));
    }

    private Path created(String path) throws IOException {
        Files.createDirectories(at(path).getParent());
        return at(path);
    }

    private Path at(String path) {
        return root.resolve(path.substring(1));
    }

    /** PATH is not consulted: what the user has put first there is not what the shell's policy was made for. */
    private static Optional<Path> find(String name) {
        return Stream.of("/usr/bin", "/bin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static SetupException missing(String name) {
        return new SetupException("the shell needs " + name + " in /usr/bin or /bin; install it");
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
