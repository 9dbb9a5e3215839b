package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Arch;
import dev.joulebox.testing.Repository;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LinkedProgramTest {
    private static final long[] EDGES = {0, 1, -1, Long.MAX_VALUE, Long.MIN_VALUE, Integer.MAX_VALUE, 1L << 32, 1 << 20
    };

    private static byte[] binary(String name, Arch arch) throws Exception {
        return Files.readAllBytes(Guests.compiler()
                .compile(Repository.fixture(name + ".go"), arch, 7, Guests.QUICK)
                .binary());
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void findsAGoStatementOnlyOutsideTheRuntime(Arch arch) throws Exception {
        assertThat(LinkedProgram.read(binary("hello", arch), arch).goroutineStarter())
                .isEmpty();
        assertThat(LinkedProgram.read(binary("goroutines", arch), arch).goroutineStarter())
                .contains("sync.(*WaitGroup).Go");
    }

    @Test
    void refusesAFileThatIsCutShortOrForAnotherMachine() throws Exception {
        byte[] whole = binary("hello", Arch.X86_64);

        for (int length : new int[] {0, 63, 64, 4096, whole.length / 2}) {
            assertThatThrownBy(() -> LinkedProgram.read(Arrays.copyOf(whole, length), Arch.X86_64))
                    .isInstanceOf(LinkedProgram.MalformedException.class);
        }
        assertThatThrownBy(() -> LinkedProgram.read(whole, Arch.AARCH64)).hasMessageEndingWith("it is not for aarch64");
    }

    @Test
    void damageToItsTablesIsReadOrRefusedAndNothingElse() throws Exception {
        byte[] bytes = binary("hello", Arch.X86_64);
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int sections = (int) file.getLong(40);
        int symbols = sections;
        while (file.getInt(symbols + 4) != 2) {
            symbols += 64;
        }
        int[][] tables = {
            {0, 64 + 56 * file.getShort(56)},
            {sections, 64 * file.getShort(60)},
            {(int) file.getLong(symbols + 24), (int) file.getLong(symbols + 32)}
        };
        Random random = new Random(1);
        int refused = 0;

        for (int trial = 0; trial < 900; trial++) {
            int[] table = tables[trial % tables.length];
            int at = table[0] + random.nextInt(table[1] / 8) * 8;
            long original = file.getLong(at);
            file.putLong(at, random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong());
            try {
                LinkedProgram program = LinkedProgram.read(bytes, Arch.X86_64);
                program.goroutineStarter();
                assertThat(program.staticBytes()).isNotNegative();
            } catch (LinkedProgram.MalformedException e) {
                refused++;
            }
            file.putLong(at, original);
        }

        assertThat(refused).isBetween(100, 800);
    }
}
