package dev.joulebox.analyzer.site;

import java.util.OptionalLong;

/**
 * How many CVEs were published in a quarter.
 *
 * @param index four times the year, plus 0 to 3
 * @param count absent when there is no figure
 */
record Quarter(int index, OptionalLong count, boolean verified, String source) {
    static final int IN_A_YEAR = 4;

    int year() {
        return index / IN_A_YEAR;
    }

    int number() {
        return index % IN_A_YEAR + 1;
    }

    String label() {
        return "Q" + number() + " " + year();
    }
}
