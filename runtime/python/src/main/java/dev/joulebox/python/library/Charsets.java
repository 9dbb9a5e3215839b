package dev.joulebox.python.library;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.List;

/** Writes the module {@code _charsets}: what each code of two bytes means in the JDK's East Asian charsets. */
final class Charsets {
    static final String MODULE = "_charsets";

    private static final List<String> NAMES = List.of(
            "Shift_JIS",
            "windows-31j",
            "x-SJIS_0213",
            "EUC-JP",
            "GB2312",
            "GBK",
            "GB18030",
            "x-windows-949",
            "x-Johab",
            "Big5",
            "x-windows-950",
            "Big5-HKSCS");

    /** In EUC-JP it starts the codes of JIS X 0212, which are all that is taken from there. */
    private static final byte THIRD_SET = (byte) 0x8F;

    private Charsets() {}

    /** A table has a comma after the text of each code from 0x8131 to 0xFEFE, with second bytes of 0x31 and up. */
    static String text() {
        var text = new StringBuilder("TABLES = {\n");
        for (String name : NAMES) {
            CharsetDecoder decoder = Charset.forName(name).newDecoder();
            text.append("'" + name + "': '");
            for (int lead = 0x81; lead < 0xFF; lead++) {
                boolean isWhole = !decode(decoder, (byte) lead).isEmpty();
                for (int trail = 0x31; trail < 0xFF; trail++) {
                    if (name.equals("EUC-JP")) {
                        text.append(decode(decoder, THIRD_SET, (byte) lead, (byte) trail));
                    } else if (!isWhole) {
                        text.append(decode(decoder, (byte) lead, (byte) trail));
                    }
                    text.append(',');
                }
            }
            text.append("',\n");
        }
        return text + "}\n";
    }

    /** Gives "" for a code that means nothing. */
    private static String decode(CharsetDecoder decoder, byte... code) {
        CharBuffer out = CharBuffer.allocate(4);
        return decoder.reset().decode(ByteBuffer.wrap(code), out, true).isError()
                ? ""
                : out.flip().toString();
    }
}
