package dev.joulebox.analyzer;

import java.util.Locale;

/** Whether a subject can enter the part of the kernel that holds an unreviewed CVE. It prints as its word in reports. */
public enum AreaStatus {
    /** It can use an entry of an area that holds one of the record's files. */
    OPEN,
    /** Every file lies in an area, and it can use no entry of any. */
    CLOSED,
    /** The same, and one of them also takes input from the network, a device or the administrator. */
    OUTSIDE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
