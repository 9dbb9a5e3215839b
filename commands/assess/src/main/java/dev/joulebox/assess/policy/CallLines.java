package dev.joulebox.assess.policy;

import dev.joulebox.assess.options.UsageException;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.SyscallCall;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code ABI NAME [ARG...] [ip=ADDRESS]} lines. Blank lines, comments and a header row hold no call. */
final class CallLines {
    private static final Pattern NUMBER =
            Pattern.compile("([+-]?)(?:0x([0-9a-f]{1,32})|0o?([0-7]{1,32})|(0|[1-9]\\d{0,31}))");

    private static final Pattern WORD = Pattern.compile("[^\\h,;\"]+");

    /** One more than a line can use. */
    private static final int MAX_WORDS = 10;

    private CallLines() {}

    /** Hands on each call as it is read, so that a long list takes little memory. */
    static void parse(String file, String text, Consumer<SyscallCall> each) {
        boolean any = false;
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next().replaceFirst("#.*", "").toLowerCase(Locale.ROOT);
            List<String> words = WORD.matcher(line)
                    .results()
                    .limit(MAX_WORDS)
                    .map(MatchResult::group)
                    .toList();
            if (!words.isEmpty() && (any || !words.get(0).matches("abi|arch"))) {
                SyscallCall call;
                try {
                    call = call(words);
                } catch (IllegalArgumentException e) {
                    throw new UsageException(file + ":" + number + ": " + e.getMessage());
                }
                any = true;
                each.accept(call);
            }
        }
    }

    private static SyscallCall call(List<String> words) {
        Abi abi = Abi.named(words.get(0))
                .orElseThrow(() -> new IllegalArgumentException(
                        Text.quote(words.get(0)) + " is not one of the ABIs " + List.of(Abi.values())));
        if (words.size() < 2) {
            throw new IllegalArgumentException("a line is ABI NAME [ARG...], and the name is missing");
        }
        if (words.size() == MAX_WORDS) {
            throw new IllegalArgumentException("a call has at most 6 arguments");
        }
        long address = 0;
        List<Long> args = new ArrayList<>();
        for (String word : words.subList(2, words.size())) {
            if (word.startsWith("ip=")) {
                address = number(word.substring("ip=".length()), Long.SIZE);
            } else {
                args.add(number(word, Long.SIZE));
            }
        }
        return new SyscallCall(abi, syscall(abi, words.get(1)), address, args);
    }

    private static int syscall(Abi abi, String word) {
        if (NUMBER.matcher(word).matches()) {
            return (int) number(word, Integer.SIZE) | (abi == Abi.X32 ? Abi.X32_BIT : 0);
        }
        return abi.number(word)
                .orElseThrow(() -> new IllegalArgumentException(
                        abi + " has no system call " + Text.quote(word) + "; a number works too"));
    }

    /** As in C: decimal, hexadecimal or octal. A negative number is its two's complement. */
    private static long number(String word, int bits) {
        Matcher match = NUMBER.matcher(word);
        if (match.matches()) {
            int group = match.group(2) != null ? 2 : match.group(3) != null ? 3 : 4;
            BigInteger value =
                    new BigInteger(match.group(1) + match.group(group), group == 2 ? 16 : group == 3 ? 8 : 10);
            if (value.bitLength() <= (value.signum() < 0 ? bits - 1 : bits)) {
                return value.longValue();
            }
        }
        throw new IllegalArgumentException(
                Text.quote(word) + " is not a " + bits + "-bit number such as 16, 0x10, 0644 or -1");
    }
}
