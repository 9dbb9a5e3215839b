package dev.joulebox.playd.run;

import java.util.Locale;

/** What a guest can be written in. */
public enum Language {
    GO,
    PYTHON;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String mainFile() {
        return switch (this) {
            case GO -> "main.go";
            case PYTHON -> "main.py";
        };
    }
}
