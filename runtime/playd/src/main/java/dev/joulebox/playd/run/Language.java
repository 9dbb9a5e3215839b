package dev.joulebox.playd.run;

import java.util.Locale;

/** What a guest can be written in. */
public enum Language {
    GO("main.go"),
    PYTHON("main.py");

    private final String mainFile;

    Language(String mainFile) {
        this.mainFile = mainFile;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String mainFile() {
        return mainFile;
    }
}
