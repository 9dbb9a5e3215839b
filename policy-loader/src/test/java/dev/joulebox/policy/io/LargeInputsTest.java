package dev.joulebox.policy.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every input inside the limit of 16 MiB gets a result or a refusal from a process with a heap of 256 MB. */
class LargeInputsTest {
    private static final String PROFILE = "{`defaultAction`:`SCMP_ACT_ERRNO`,";
    private static final String MANIFEST =
            "kind: SeccompProfile\nmetadata: {name: p#}\nspec: {defaultAction: SCMP_ACT_LOG}\n---\n";

    /** The middle is repeated, with its number in place of {@code #}. */
    private record Shape(String start, String middle, int times, String end, String outcome) {
        String text() {
            boolean numbered = middle.contains("#");
            StringBuilder text = new StringBuilder(start);
            for (int i = 0; i < times; i++) {
                text.append(numbered ? middle.replace("#", String.valueOf(i)) : middle);
            }
            return text.append(end).toString().replace('`', '"');
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape(PROFILE, "`k#`:0,", 1_200_000, "`k`:0}", "more than 500000 values"),
            new Shape(PROFILE + "`k`:[", "{},", 5_000_000, "{}]}", "more than 500000 values"),
            new Shape(PROFILE, "`k#" + "é".repeat(30) + "€`:{},", 199_000, "`k`:0}", "1000 keys"),
            new Shape(PROFILE + "`k`:`€", "a", 16_000_000, "`}", "read"),
            new Shape(
                    PROFILE + "`syscalls`:[{`action`:`SCMP_ACT_LOG`,`names`:[",
                    "`n#`,",
                    190_000,
                    "`n`]}]}",
                    "20000 rules"),
            new Shape(
                    PROFILE + "`syscalls`:[",
                    "{`action`:`SCMP_ACT_LOG`,`names`:[`n#`],`k`:0},",
                    19_999,
                    "{`action`:`SCMP_ACT_LOG`}]}",
                    "read"),
            new Shape(
                    PROFILE + "`syscalls`:[",
                    "{`action`:`SCMP_ACT_LOG`,`name`:`dup`,`includes`:{`minKernel`:`5.#`}},",
                    900,
                    "{`action`:`SCMP_ACT_LOG`}]}",
                    "name the kernel"),
            new Shape(
                    PROFILE + "`syscalls`:[",
                    "{`action`:`SCMP_ACT_LOG`,`names`:[`"
                            + String.join("`,`", Abi.AARCH64.syscalls().keySet())
                            + "`],`args`:[{`op`:`SCMP_CMP_EQ`,`value`:#}],`includes`:{`caps`:[`CAP_BPF`,`CAP_KILL`,`CAP_CHOWN`,`CAP_MKNOD`,`CAP_LEASE`,`CAP_SYSLOG`]}},",
                    55,
                    "{`action`:`SCMP_ACT_LOG`}]}",
                    "more readings"),
            new Shape("{`linux`:{},`mounts`:[", "{`destination`:`/#`},", 90_000, "{}]}", "10000 items"),
            new Shape("{`bundleVersion`:1,`stages`:[", "{`name`:`#`,`seccomp`:[]},", 60_000, "{}]}", "64 items"),
            new Shape(
                    "{`pathBeneath`:[{`allowedAccess`:[`execute`],`parent`:[",
                    "`/a`,",
                    190_000,
                    "`/`]}]}",
                    "100000 times"),
            new Shape("", "k#: 0\n", 1_200_000, "", "8 MiB for YAML"),
            new Shape("k: ", "a", 4_000_000, "", "a line is longer"),
            new Shape("a: &a [0, 0]\n", "k#: &a [*a, *a]\n", 40, "", "more than 500000 values"),
            new Shape("a: &a 0\n", "k#: &a [*a]\n", 100, "", "nesting depth"),
            new Shape(
                    "{`kind`:`Pod`,`metadata`:{`name`:`p`},`spec`:{`containers`:[{`name`:`c`}]},`k`:[",
                    "{`k#`:{}},",
                    245_000,
                    "0]}",
                    "read"),
            new Shape("k:\n", "- 0\n", 700_000, "", "more than 500000 values"),
            new Shape(MANIFEST, "a: 0\n---\n", 90_000, "", "5000 other objects"),
            new Shape("", MANIFEST, 20_000, "", "500 profiles"),
            new Shape("", "k = 0\n", 2_000_000, "", "1 MiB for TOML"),
            new Shape("k = [", "{},", 340_000, "]", "not a policy"),
            new Shape(
                    "k = 0\n",
                    "a#.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a=0\n",
                    15_000,
                    "",
                    "not a policy"),
            new Shape("k = 0\n", "a.", 500_000, "a=0\n", "nesting depth"));

    public static void main(String[] files) {
        for (String file : files) {
            try {
                PolicyReader.read(Path.of(file));
                System.out.println("read");
            } catch (PolicyException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    void eachGetsAResultOrARefusal(@TempDir Path folder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LargeInputsTest.class.getName()));
        for (Shape shape : SHAPES) {
            command.add(Files.writeString(folder.resolve("p" + command.size()), shape.text())
                    .toString());
        }
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        assertThat(lines).zipSatisfy(SHAPES, (line, shape) -> assertThat(line).contains(shape.outcome()));
    }
}
