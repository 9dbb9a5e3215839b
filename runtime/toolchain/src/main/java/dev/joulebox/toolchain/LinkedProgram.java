package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The few facts that the policy needs from a linker's output. That output is untrusted: every offset is checked, and
 * the work and the memory are linear in the file's size.
 */
final class LinkedProgram {
    private static final int ELF_MAGIC = 0x464c457f;
    private static final short ELF64_LITTLE_ENDIAN = 0x0102;
    private static final short EXECUTABLE = 2;
    private static final int SEGMENT_BYTES = 56;
    private static final int SECTION_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int PT_LOAD = 1;
    private static final int PT_INTERP = 3;
    private static final int SHT_SYMTAB = 2;
    private static final int STT_FUNC = 2;
    /** Longer names are generic instantiations, which no table mentions. They are cut. */
    private static final int LONGEST_NAME = 256;
    /** A program that links the whole standard library has about 60,000. */
    private static final int MOST_SYMBOLS = 1_000_000;
    /** Far above any memory limit, and low enough that no sum of segments overflows. */
    private static final long LARGEST_SEGMENT = 1L << 46;

    /** The file is not what the linker writes. */
    static final class MalformedException extends IOException {
        MalformedException(String what) {
            super("the linker's output is damaged: " + what);
        }
    }

    private record Segment(long address, int offset, int fileBytes, long memoryBytes) {}

    private record Symbol(String name, long address, long size, boolean function) {}

    private final ByteBuffer file;
    private final Arch arch;
    private final List<Segment> segments = new ArrayList<>();
    private final List<Symbol> symbols = new ArrayList<>();

    private LinkedProgram(byte[] bytes, Arch arch) {
        this.file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.arch = arch;
    }

    static LinkedProgram read(byte[] bytes, Arch arch) throws MalformedException {
        LinkedProgram program = new LinkedProgram(bytes, arch);
        program.readSegments();
        program.readSymbols();
        return program;
    }

    /** Whether a file is an executable of this architecture that needs no dynamic loader. */
    static boolean isStatic(byte[] bytes, Arch arch) {
        try {
            new LinkedProgram(bytes, arch).readSegments();
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }

    Set<String> symbolNames() {
        Set<String> names = new HashSet<>();
        for (Symbol symbol : symbols) {
            // The suffix marks a function in assembly, or the wrapper by which assembly calls Go.
            String name = symbol.name();
            names.add(name.endsWith(".abi0") ? name.substring(0, name.lastIndexOf('.')) : name);
        }
        return names;
    }

    /** The address space that code and static data take. */
    long staticBytes() {
        return segments.stream().mapToLong(Segment::memoryBytes).sum();
    }

    /** Where in the file a variable lies, which must be the only one of its name and have the expected size. */
    int offsetOf(String name, int size) throws MalformedException {
        List<Symbol> found =
                symbols.stream().filter(symbol -> symbol.name().equals(name)).toList();
        check(found.size() == 1 && found.get(0).size() == size, "it lacks " + name);
        return offsetOf(found.get(0));
    }

    /**
     * A function outside the runtime that has a go statement. The runtime starts goroutines of its own, so only the
     * machine code tells who calls {@code newproc}.
     */
    Optional<String> goroutineStarter() throws MalformedException {
        long newproc = symbols.stream()
                .filter(symbol -> symbol.name().equals("runtime.newproc"))
                .mapToLong(Symbol::address)
                .findFirst()
                .orElseThrow(() -> new MalformedException("it lacks the runtime"));
        long budget = file.limit();
        Optional<String> starter = Optional.empty();
        for (Symbol symbol : symbols) {
            if (symbol.function() && !symbol.name().startsWith("runtime.")) {
                int offset = offsetOf(symbol);
                budget -= symbol.size();
                check(budget >= 0, "its functions overlap");
                // The last is the nearest to the program's own code, which the linker puts last.
                if (calls(offset, symbol, newproc)) {
                    starter = Optional.of(symbol.name());
                }
            }
        }
        return starter;
    }

    /** On x86-64 this also tries offsets inside instructions, which can only find a call too many. */
    private boolean calls(int start, Symbol caller, long target) {
        byte[] bytes = file.array();
        int end = start + (int) caller.size();
        long distance = target - caller.address() + start;
        if (arch == Arch.X86_64) {
            for (int at = start; at + 5 <= end; at++) {
                if (bytes[at] == (byte) 0xe8 && at + 5L + file.getInt(at + 1) == distance) { // CALL rel32
                    return true;
                }
            }
            return false;
        }
        for (int at = start; at + 4 <= end; at += 4) {
            int word = file.getInt(at);
            if (word >>> 26 == 0b100101 && (long) at + (word << 6 >> 4) == distance) { // BL imm26
                return true;
            }
        }
        return false;
    }

    private int offsetOf(Symbol symbol) throws MalformedException {
        for (Segment segment : segments) {
            long inside = symbol.address() - segment.address();
            if (inside >= 0 && symbol.size() >= 0 && inside <= segment.fileBytes() - symbol.size()) {
                return segment.offset() + (int) inside;
            }
        }
        throw new MalformedException("a symbol lies outside the file");
    }

    private void readSegments() throws MalformedException {
        span(0, 64);
        check(file.getInt(0) == ELF_MAGIC && file.getShort(4) == ELF64_LITTLE_ENDIAN, "it is not 64-bit ELF");
        check(file.getShort(16) == EXECUTABLE, "it is not a static executable");
        check(file.getShort(18) == (arch == Arch.X86_64 ? 62 : 183), "it is not for " + arch);
        int count = Short.toUnsignedInt(file.getShort(56));
        check(count <= 32, "it has too many segments");
        int table = span(file.getLong(32), (long) count * SEGMENT_BYTES);
        for (int at = table; at < table + count * SEGMENT_BYTES; at += SEGMENT_BYTES) {
            check(file.getInt(at) != PT_INTERP, "it needs a dynamic loader");
            if (file.getInt(at) == PT_LOAD) {
                long fileBytes = file.getLong(at + 32);
                long memoryBytes = file.getLong(at + 40);
                int offset = span(file.getLong(at + 8), fileBytes);
                check(memoryBytes >= fileBytes && memoryBytes < LARGEST_SEGMENT, "a segment has an impossible size");
                segments.add(new Segment(file.getLong(at + 16), offset, (int) fileBytes, memoryBytes));
            }
        }
    }

    private void readSymbols() throws MalformedException {
        int count = Short.toUnsignedInt(file.getShort(60));
        int table = span(file.getLong(40), (long) count * SECTION_BYTES);
        for (int at = table; at < table + count * SECTION_BYTES; at += SECTION_BYTES) {
            if (file.getInt(at + 4) == SHT_SYMTAB) {
                int names = file.getInt(at + 40);
                check(names >= 0 && names < count, "its symbols have no names");
                readSymbols(at, table + names * SECTION_BYTES);
                return;
            }
        }
        throw new MalformedException("it has no symbol table");
    }

    private void readSymbols(int section, int namesSection) throws MalformedException {
        long namesBytes = file.getLong(namesSection + 32);
        int names = span(file.getLong(namesSection + 24), namesBytes);
        long tableBytes = file.getLong(section + 32);
        int table = span(file.getLong(section + 24), tableBytes);
        check(tableBytes / SYMBOL_BYTES <= MOST_SYMBOLS, "it has too many symbols");
        byte[] bytes = file.array();
        // The linker shares no name between symbols, so more text than this is a file made to exhaust memory.
        long budget = namesBytes;
        for (int at = table; at + SYMBOL_BYTES <= table + tableBytes; at += SYMBOL_BYTES) {
            int inside = file.getInt(at);
            check(inside >= 0 && inside < namesBytes, "a name lies outside its table");
            int start = names + inside;
            int length = 0;
            while (length < LONGEST_NAME && inside + length < namesBytes && bytes[start + length] != 0) {
                length++;
            }
            budget -= length;
            check(budget >= 0, "its names overlap");
            String name = new String(bytes, start, length, UTF_8);
            boolean function = (bytes[at + 4] & 0xf) == STT_FUNC;
            symbols.add(new Symbol(name, file.getLong(at + 8), file.getLong(at + 16), function));
        }
    }

    /** Checks that a range lies in the file, and returns its start. */
    private int span(long offset, long length) throws MalformedException {
        check(offset >= 0 && length >= 0 && offset <= file.limit() - length, "a table lies outside the file");
        return (int) offset;
    }

    private static void check(boolean holds, String otherwise) throws MalformedException {
        if (!holds) {
            throw new MalformedException(otherwise);
        }
    }
}
