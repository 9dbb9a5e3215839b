package dev.joulebox.policy.io;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Raw cBPF: a file that holds one filter, or a folder of {@code *.bpf} files that are one stack. */
final class RawFilters {
    private RawFilters() {}

    /**
     * Every opcode has a zero upper byte, as UTF-16 text has too. But a filter ends in a return, whose opcode is a
     * control character, and its small operands hold pairs of zero bytes, as no text does.
     */
    static boolean recognises(byte[] bytes) {
        for (int i = 0; i + 1 < bytes.length; i += 2) {
            boolean opcode = i % 8 == 0 && (bytes[i] == 0x06 || bytes[i] == 0x16);
            if (bytes[i + 1] == 0 && (bytes[i] == 0 || opcode)) {
                return true;
            }
        }
        return false;
    }

    static Bundle file(String name, byte[] bytes) throws PolicyException {
        return Bundle.of(FilterStack.of(List.of(filter(name, bytes))));
    }

    static Bundle stack(Path folder, List<Path> files, List<String> warnings) throws PolicyException {
        List<String> names =
                files.stream().map(file -> file.getFileName().toString()).toList();
        if (names.stream().allMatch(name -> name.matches("\\d+\\...."))
                && names.stream().map(String::length).distinct().count() > 1) {
            warnings.add(folder
                    + ": files stack in the order of their names, so 10 comes before 2; pad the numbers with zeros");
        }
        List<BpfProgram> filters = new ArrayList<>();
        long instructions = 0;
        // Past the kernel's limit the stack is refused anyway, so the other files need take no memory.
        for (int i = 0; i < files.size() && instructions <= FilterStack.MAX_INSTRUCTIONS; i++) {
            filters.add(filter(files.get(i).toString(), InputFile.bytes(files.get(i))));
            instructions += filters.get(i).bytes().length / Long.BYTES;
        }
        try {
            return Bundle.of(FilterStack.of(filters));
        } catch (PolicyException e) {
            throw e.in(folder.toString());
        }
    }

    private static BpfProgram filter(String name, byte[] bytes) throws PolicyException {
        try {
            return BpfProgram.fromBytes(bytes);
        } catch (PolicyException e) {
            throw e.in(name + ": not a valid seccomp filter");
        }
    }
}
