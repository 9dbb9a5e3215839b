package dev.joulebox.policy.format.systemd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.policy.io.PolicySet;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the model against what systemd 252 really made of each unit. */
class RecordedUnitsTest {
    private static final String UNITS = "data/services/units";
    private static final ReadOptions RECORDED =
            ReadOptions.NONE.withArch(Arch.X86_64).withSystemd(252);

    @TestFactory
    Stream<DynamicTest> neverNarrowerAndWithTheVersionOfTheSameReach() throws Exception {
        List<Path> folders = UnitFolder.list(Needs.shared(UNITS)).stream()
                .filter(Files::isDirectory)
                .toList();
        assertThat(folders).hasSizeGreaterThan(30);
        return folders.stream()
                .map(folder -> DynamicTest.dynamicTest(folder.getFileName().toString(), () -> {
                    Path unit = folder.resolve(folder.getFileName() + ".service");
                    Bundle any = PolicyReader.read(unit).bundle();
                    Bundle named = PolicyReader.read(unit, RECORDED).bundle();
                    Bundle live =
                            PolicyReader.read(folder.resolve("live.vm.json")).bundle();
                    assertThat(changes(live, any, Change.Direction.NARROWER)).isEmpty();
                    assertThat(changes(live, named, Change.Direction.NARROWER)).isEmpty();
                    assertThat(changes(live, named, Change.Direction.WIDER))
                            .noneMatch(change -> change.startsWith("seccomp"));
                    assertThat(named.namespaces()).isEqualTo(live.namespaces());
                    assertThat(named.noNewPrivileges()).isEqualTo(live.noNewPrivileges());
                    // There, systemd keeps its permitted set until exec, and the recorded program has no file
                    // capabilities.
                    if (!folder.endsWith("user-filter")) {
                        assertThat(named.capabilities()).isEqualTo(live.capabilities());
                    }
                    Bundle boxed =
                            PolicyReader.read(folder.resolve("live.json")).bundle();
                    assertThat(changes(boxed, named, Change.Direction.NARROWER)).isEmpty();
                }));
    }

    private static List<String> changes(Bundle live, Bundle derived, Change.Direction direction) {
        return PolicyDiff.of(live, derived).changes().stream()
                .filter(change -> change.direction() == direction || change.direction() == Change.Direction.UNDECIDED)
                .map(Change::toString)
                .toList();
    }

    @Test
    void groupsAreThoseThatSystemdLists() throws Exception {
        String listing = Files.readString(Needs.shared(UNITS + "/syscall-filter.txt"));
        List<String> groups = Stream.of(listing.split("\n\n"))
                .filter(block -> block.startsWith("@"))
                .toList();
        assertThat(groups).hasSizeGreaterThan(25);
        for (String block : groups) {
            List<String> words = block.lines()
                    .map(String::strip)
                    .filter(line -> !line.startsWith("#"))
                    .toList();
            Set<String> listed = words.stream()
                    .skip(1)
                    .flatMap(word -> CallGroups.calls(word, SystemdRelease.V252).stream())
                    .filter(call -> Stream.of(Abi.values())
                            .anyMatch(abi -> CallGroups.number(abi, call).isPresent()))
                    .collect(Collectors.toSet());
            assertThat(CallGroups.calls(words.get(0), SystemdRelease.V252))
                    .as(words.get(0))
                    .isEqualTo(listed);
        }
    }

    @Test
    void warnsAtEachLineThatSystemdDid() throws Exception {
        for (String name : List.of("deny-list", "errno-allow", "syntax")) {
            Path folder = Needs.shared(UNITS + "/" + name);
            List<String> ours = PolicyReader.read(folder.resolve(name + ".service"), RECORDED)
                    .warnings();
            for (String line : Files.readAllLines(folder.resolve("warnings.txt"))) {
                // Of a continued line, systemd gives the last number and we give the first.
                String place = line.substring(0, line.indexOf(' ')).replace("syntax.service:9:", "syntax.service:7:");
                assertThat(ours).as(line).anyMatch(warning -> warning.contains(place));
            }
        }
    }

    @Test
    void everyServiceOfTheInstalledSystemdLoads() throws Exception {
        Path folder = Path.of("/lib/systemd/system");
        Needs.that(Files.exists(folder.resolve("systemd-logind.service")), "systemd's own units");
        List<Path> services = UnitFolder.list(folder).stream()
                .filter(file -> file.toString().endsWith(".service") && !Files.isSymbolicLink(file))
                .toList();
        PolicySet set = PolicyReader.readAll(List.of(folder), List.of(), ReadOptions.NONE);
        assertThat(set.policies().stream().map(found -> found.file().orElseThrow()))
                .containsAll(services);
        assertThat(set.skipped()).noneMatch(PolicySet.Skipped::mayBePolicy);
    }
}
