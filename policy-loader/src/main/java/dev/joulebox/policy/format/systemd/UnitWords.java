package dev.joulebox.policy.format.systemd;

import java.util.ArrayList;
import java.util.List;

/**
 * A value's words, as {@code extract_first_word} gives them.
 *
 * @param broken whether the last one ends inside quotes or after a backslash, which most settings refuse
 */
record UnitWords(List<Word> all, boolean broken) {
    static final String SPACE = " \t";

    /** @param raw with its quotes and backslashes */
    record Word(String text, String raw) {}

    /** @param quotes whether quotes group; in a list of calls or of namespaces they are ordinary characters */
    static UnitWords of(String value, boolean quotes) {
        List<Word> words = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int start = -1;
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (!escaped && quote == 0 && SPACE.indexOf(c) >= 0) {
                if (start >= 0) {
                    words.add(new Word(text.toString(), value.substring(start, i)));
                }
                text.setLength(0);
                start = -1;
                continue;
            }
            start = start < 0 ? i : start;
            if (escaped) {
                text.append(c);
                escaped = false;
            } else if (c == '\\') {
                escaped = true;
            } else if (quotes && (quote == 0 ? c == '"' || c == '\'' : c == quote)) {
                quote = quote == 0 ? c : 0;
            } else {
                text.append(c);
            }
        }
        if (start >= 0) {
            words.add(new Word(text.toString(), value.substring(start)));
        }
        return new UnitWords(words, escaped || quote != 0);
    }

    /** Those before a broken one. */
    List<String> whole() {
        return texts().subList(0, all.size() - (broken ? 1 : 0));
    }

    List<String> texts() {
        return all.stream().map(Word::text).toList();
    }
}
