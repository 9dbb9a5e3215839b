package dev.joulebox.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's own reading of a bundle's text. */
class BundleRefusalTest {
    @TempDir
    Path folder;

    @Test
    void theUnchangedBundleRuns() throws Exception {
        assertThat(launch(tree().toString())).isEqualTo(new Termination.Exited(7));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bundleVersion",
                "arch",
                "stages",
                "namespaces",
                "capabilities",
                "noNewPrivileges",
                "mounts",
                "landlock",
                "descriptors",
                "limits",
                "brokers",
                "tasks"
            })
    void everySectionIsRequired(String key) throws Exception {
        assertRefused(tree().without(key).toString(), '"' + key + "\" is absent");
        assertRefused(tree().putNull(key).toString(), '"' + key + "\" is null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "bundleVersion":2       | "bundleVersion":3,"new":1           | version is 3
            "flags":["nodev","noexec","nos | "flags":["nopseudo","nos     | only a bind of files
            "tasks":1               | "tasks":1,"extra":1                 | unknown key "extra"
            "tasks":1               | "tasks":1,"Tasks":1                 | unknown key "Tasks"
            "tasks":1               | "tasks":1,"tasks":1                 | "tasks" is repeated
            "tasks":1               | "tasks":2                           | tasks must be 1
            "tasks":1               | "tasks":1,"\\u0074asks":1           | "tasks" is repeated
            "tasks":1               | "tasks":1.0                         | "tasks" must be a whole number
            "tasks":1               | "tasks":"1"                         | "tasks" must be a whole number
            "tasks":1               | "tasks":18446744073709551617        | "tasks" must be a whole number
            "ports":[]              | "ports":[{"port":65536,"access":[]}]| port" must be a whole number in range
            "noNewPrivileges":true  | "noNewPrivileges":1                 | must be true or false
            "capabilities":[]       | "capabilities":{}                   | "capabilities" must be an array
            "capabilities":[]       | "capabilities":[[]]                 | "capabilities[0]" must be a string
            "capabilities":[]       | "capabilities":[null]               | "capabilities[0]" is null
            "stages":[              | "stages":["a",                      | "stages[0]" must be an object
            "seccomp":[             | "seccomp":["A",                     | must be base64
            "openFiles":            | "openFiles":1,"openFiles":          | "limits.openFiles" is repeated
            "bundleVersion":2       | "new":1,"bundleVersion":3           | version is 3
            "tasks":1}              | "tasks":1}{}                        | after top-level value
            "arch":"                | "arch":"not-                        | this machine is
            "capabilities":[]       | "capabilities":["CAP_KILL"]         | grants no capability
            "noNewPrivileges":true  | "noNewPrivileges":false             | must be true
            "pid",                  | ``                                  | pid namespace is required
            "pid",                  | "pid","time",                       | namespace "time"
            "stages":[              | "stages":[{"name":"a","seccomp":[]},| first stage has no filter
            "seccomp":[             | "seccomp":["AAAA",                  | not 1 to 4096 instructions
            "seccomp":[             | "seccomp":[[6,0,0,0,0,0,255,127],   | must be base64
            "type":"tmpfs"          | "type":"tmpfs","uid":0              | unknown key "mounts[0].uid"
            "type":"tmpfs"          | "type":"tmpfs","content":"x"        | has a content or a source
            "target":"/",           | "target":"/a",                      | first mount must be
            "target":"/home"        | "target":"/a/../home"               | not a plain absolute path
            "target":"/home"        | "target":"/"                        | cover an earlier mount
            "type":"bind"           | "type":"sysfs"                      | type "sysfs"
            "nodev"                 | "rw"                                | mount flag "rw"
            "execute"               | "teleport"                          | right "teleport"
            "execute"               | "resolve_unix"                      | right "resolve_unix"
            ,"ports":[]             | ``                                  | "landlock.layers[0].ports" is absent
            "fd":2                  | "fd":3                              | descriptor 3
            "fd":2                  | "fd":1                              | declared twice
            "kind":"pipe"           | "kind":"socket"                     | only a pipe or a terminal
            ,"kind":"pipe"          | ``                                  | "descriptors[0].kind" is absent
            "openFiles":            | "memory":                           | limit "memory"
            "openFiles":            | "openFiles":-                       | negative
            """)
    void whatCannotBeEnforcedIsRefused(String from, String to, String reason) throws Exception {
        String text = tree().toString();
        assertThat(text).contains(from);
        assertRefused(text.replace(from, to), reason);
    }

    private static ObjectNode tree() throws IOException {
        return BundleJson.toTree(Rig.withHome(Rig.standard()));
    }

    private void assertRefused(String bundle, String reason) throws Exception {
        assertThat(launch(bundle)).isInstanceOfSatisfying(Termination.LaunchFailed.class, failure -> {
            assertThat(failure.step()).isEqualTo("bundle");
            assertThat(failure.detail()).contains(reason);
        });
    }

    private Termination launch(String bundle) throws Exception {
        CommandLine line =
                CommandLine.prepare(folder, bundle, Rig.subject("exit 7").withContent("home", folder), 0);
        int status = line.shell(CommandLine.words()).start().waitFor();
        assertThat(status).isEqualTo(line.outcome().exitStatus());
        return line.outcome();
    }
}
