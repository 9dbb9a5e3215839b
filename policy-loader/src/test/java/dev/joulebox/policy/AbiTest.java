package dev.joulebox.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AbiTest {
    @ParameterizedTest
    @CsvSource({"X86_64,x86_64", "I386,i386", "X32,x32", "AARCH64,arm64", "ARM,arm"})
    void tableEqualsTheKernels(Abi abi, String file) throws IOException {
        Map<String, Integer> expected = new TreeMap<>();
        for (String line : Files.readAllLines(Needs.shared("data/syscalls/syscalls-" + file))) {
            String[] cells = line.split("\t", -1);
            assertThat(Abi.isSyscall(cells[0])).as(line).isTrue();
            if (cells.length > 1) {
                expected.put(cells[0], Integer.valueOf(cells[1]));
            }
        }
        assertThat(abi.syscalls()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"4,19,0", "5,12,0", "5,13,1", "6,1,2", "6,6,3", "6,12,6", "6,18,7", "7,0,8", "7,3,11", "8,0,11"})
    void landlockAbiFollowsTheRelease(int major, int minor, int abi) {
        assertThat(Landlock.abiOfKernel(major, minor)).isEqualTo(abi);
    }
}
