package dev.joulebox.policy.format.bpf;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Raw cBPF: a file that holds one filter, or a folder of {@code *.bpf} files that are one stack. */
public final class BpfFormat extends PolicyFormat {
    public BpfFormat() {
        super("bpf", "raw cBPF");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        if (!isBinary(file.bytes)) {
            return Optional.empty();
        }
        Bundle bundle = Bundle.of(FilterStack.of(List.of(filter(file.path.toString(), file.bytes))));
        return Optional.of(file.source(PolicySource.Kind.EXACT, (options, warnings) -> bundle));
    }

    @Override
    public List<Path> gather(Path folder, String subject, List<Path> files, PolicySource.Sink sink)
            throws PolicyException {
        List<Path> filters =
                files.stream().filter(file -> PolicyFile.endsWith(file, ".bpf")).toList();
        if (!filters.isEmpty()) {
            sink.accept(new PolicySource(folder, subject, stack(folder, filters)));
        }
        return filters;
    }

    /**
     * Every opcode has a zero upper byte, as UTF-16 text has too. But a filter ends in a return, whose opcode is a
     * control character, and its small operands hold pairs of zero bytes, as no text does.
     */
    private static boolean isBinary(byte[] bytes) {
        for (int i = 0; i + 1 < bytes.length; i += 2) {
            boolean opcode = i % 8 == 0 && (bytes[i] == 0x06 || bytes[i] == 0x16);
            if (bytes[i + 1] == 0 && (bytes[i] == 0 || opcode)) {
                return true;
            }
        }
        return false;
    }

    private static PolicySource.Reader stack(Path folder, List<Path> files) throws PolicyException {
        List<BpfProgram> filters = new ArrayList<>();
        long instructions = 0;
        // Past the kernel's limit the stack is refused anyway, so the other files need take no memory.
        for (int i = 0; i < files.size() && instructions <= FilterStack.MAX_INSTRUCTIONS; i++) {
            filters.add(filter(files.get(i).toString(), InputFile.bytes(files.get(i))));
            instructions += filters.get(i).bytes().length / Long.BYTES;
        }
        try {
            Bundle stack = Bundle.of(FilterStack.of(filters));
            return (options, warnings) -> {
                List<String> names = files.stream().map(PolicyFile::name).toList();
                if (names.stream().allMatch(name -> name.matches("\\d+\\...."))
                        && names.stream().map(String::length).distinct().count() > 1) {
                    warnings.add(
                            folder
                                    + ": files stack in the order of their names, so 10 comes before 2; pad the numbers with zeros");
                }
                return stack;
            };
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
