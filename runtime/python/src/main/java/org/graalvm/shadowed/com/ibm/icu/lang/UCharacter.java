package org.graalvm.shadowed.com.ibm.icu.lang;

/** Answers the few questions that the parser puts to ICU from the JDK's tables, so that ICU need not ship. */
public final class UCharacter {
    private static final int XID_START = 33;

    private UCharacter() {}

    /** The parser asks only whether a character can start an identifier, or continue one. */
    public static boolean hasBinaryProperty(int codePoint, int property) {
        return property == XID_START
                ? Character.isUnicodeIdentifierStart(codePoint)
                : Character.isUnicodeIdentifierPart(codePoint) && !Character.isIdentifierIgnorable(codePoint);
    }

    public static int getCharFromName(String name) {
        try {
            return Character.codePointOf(name);
        } catch (IllegalArgumentException unknown) {
            return -1;
        }
    }

    public static int getCharFromExtendedName(String name) {
        return getCharFromName(name);
    }

    public static int getCharFromNameAlias(String name) {
        return getCharFromName(name);
    }
}
