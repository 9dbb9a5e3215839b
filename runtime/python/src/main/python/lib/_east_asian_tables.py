"""The East Asian character sets: the JDK's tables, and the few places where CPython's differ from those.

A table maps a code, which is its bytes as a big-endian number, to a character or a pair of them.
"""

from __future__ import annotations

from _charsets import TABLES

_ASCII = {code: chr(code) for code in range(128)}
_KATAKANA = {code: chr(0xFF61 + code - 0xA1) for code in range(0xA1, 0xE0)}
_YEN_AND_OVERLINE = {"\xa5": 0x5C, "\u203e": 0x7E}
# JIS X 0213 gained these in 2004.
_ADDED_IN_2004 = "\u4ff1\u525d\U00020b9f\u541e\u5653\u59f8\u5c5b\u5e77\u7626\u7e6b"
# A JDK may follow GB 18030 of 2022, which took these codes out of the private use area.
_GB_2000 = {
    **{0xA6D9 + i: 0xE78D + i for i in range(7)},
    **{0xA6EC: 0xE794, 0xA6ED: 0xE795, 0xA6F3: 0xE796, 0xA8BC: 0xE7C7, 0xFE59: 0xE81E, 0xFE61: 0xE826},
    **{0xFE66: 0xE82B, 0xFE67: 0xE82C, 0xFE6D: 0xE832, 0xFE7E: 0xE843, 0xFE90: 0xE854, 0xFEA0: 0xE864},
}
_BIG5 = {0xA15A: "\u2574", 0xA1C3: "\uffe3", 0xA1C5: "\u02cd", 0xA1FE: "\uff0f", 0xA240: "\uff3c"}
_BIG5_REPEATED = {"\uff0f": 0xA241, "\uff3c": 0xA242, "\u5341": 0xA451, "\u5345": 0xA4CA}
FINAL_CONSONANTS = "".join(chr(0x3131 + i) for i in range(30) if i not in (7, 18, 24))
FIRST_CONSONANTS = "".join(chr(0x3131 + i) for i in range(30) if i not in (2, 4, 5, *range(9, 16), 19))


def _jdk(name: str) -> dict[int, str]:
    codes = (lead << 8 | trail for lead in range(0x81, 0xFF) for trail in range(0x31, 0xFF))
    return {code: text for code, text in zip(codes, TABLES[name].split(",")) if text}


def _public(table: dict[int, str]) -> dict[int, str]:
    return {code: text for code, text in table.items() if not "\ue000" <= text <= "\uf8ff"}


def _without(table: dict[int, str], *codes: int) -> dict[int, str]:
    for code in codes:
        table.pop(code, None)
    return table


def inverse(table: dict[int, str]) -> dict[str, int]:
    """Of two codes for a character, the first is written."""
    return {text: code for code, text in reversed(table.items())}


def _as_euc(shifted: int) -> int:
    """Shift JIS has two rows under each first byte. Those from 0xF0 on are the rows in use of the second plane."""
    lead, trail = divmod(shifted, 256)
    odd, cell = divmod(trail - 0x40 - (trail > 0x7F), 94)
    row = 2 * (lead - (0x81 if lead < 0xE0 else 0xC1)) + odd + 1
    if row > 94:
        row = 0x8F00 + (1, 8, 3, 4, 5, 12, 13, 14, 15, *range(78, 95))[row - 95]
    return (row + 0xA0 << 8) + cell + 0xA1


def _shift_jis() -> dict[int, str]:
    return _jdk("Shift_JIS") | {0x815C: "\u2015"}


def _shift_jis_0213(year: int) -> dict[int, str]:
    table = _jdk("x-SJIS_0213") | {0x815C: "\u2015", 0x81D4: "\u2985", 0x81D5: "\u2986"}
    if year == 2004:
        return table
    return {code: text for code, text in table.items() if text not in _ADDED_IN_2004} | {0xFC5A: "\u9b1d"}


def jis_x_0208() -> dict[int, str]:
    """This and the next three have their codes in EUC."""
    return {_as_euc(code): text for code, text in _shift_jis().items()}


def jis_x_0212() -> dict[int, str]:
    return {0x8F0000 | code: text for code, text in (_jdk("EUC-JP") | {0xA2B7: "~"}).items()}


def jis_x_0213(year: int) -> dict[int, str]:
    return {_as_euc(code): text for code, text in _shift_jis_0213(year).items()}


def ks_x_1001() -> dict[int, str]:
    return {code: text for code, text in _public(_jdk("x-windows-949")).items() if code >> 8 > 0xA0 < code & 0xFF}


def gb_2312() -> dict[int, str]:
    return _jdk("GB2312")


def _euc_jp(name: str) -> tuple[dict, dict]:
    kana = {0x8E00 | code: text for code, text in _KATAKANA.items()}
    if name == "euc_jp":
        return kana | jis_x_0208() | jis_x_0212(), _YEN_AND_OVERLINE
    if name == "euc_jis_2004":
        return kana | jis_x_0213(2004) | jis_x_0212(), {}
    return kana | jis_x_0213(2000) | jis_x_0212(), dict.fromkeys(_ADDED_IN_2004 + "\u9b1c")


def _cp932() -> tuple[dict, dict]:
    singles = {0x80: "\x80", 0xA0: "\uf8f0", 0xFD: "\uf8f1", 0xFE: "\uf8f2", 0xFF: "\uf8f3"}
    table = _KATAKANA | singles | _jdk("windows-31j")
    written = inverse(table)
    return table, {text: code for code, text in _shift_jis().items() if text not in written}


def _johab() -> tuple[dict, dict]:
    """A consonant that can start a syllable also has a code as one that ends it, which is only read."""
    table = _jdk("x-Johab")
    codes = (0x8442 + i + (i >= 16) for i in range(len(FINAL_CONSONANTS)))
    return table | dict(zip(codes, FINAL_CONSONANTS)) | {0x8441: "\u3000"}, {}


def _cp950() -> tuple[dict, dict]:
    kana = {code: text for code, text in _jdk("Big5").items() if 0xC6A1 <= code <= 0xC7FC}
    written = dict(zip("\xa2\xa3\xa5\u2022\u203e", (0xA246, 0xA247, 0xA244, 0xA145, 0xA1C2)))
    written |= {"\u223c": 0xA1E3, "\u2609": 0xA1F3, "\u2641": 0xA1F2, "\uff64": 0xA14E}
    return _public(_jdk("x-windows-950")) | kana, written | {"\u5341": 0xA451, "\u5345": 0xA4CA}


def _big5_hkscs() -> tuple[dict, dict]:
    """CPython has the supplement of 2004."""
    table = _without(_jdk("Big5-HKSCS"), *range(0x877A, 0x87E0), 0xC6CF, 0xC6D3, 0xC6D5, 0xC6D7, 0xC6DE, 0xC6DF)
    pairs = {0x8862: "\xca\u0304", 0x8864: "\xca\u030c", 0x88A3: "\xea\u0304", 0x88A5: "\xea\u030c"}
    return table | _BIG5 | pairs, _BIG5_REPEATED | {table[code]: code for code in range(0xF9E9, 0xF9FE)}


def _beyond_ascii(name: str) -> tuple[dict, dict]:
    match name:
        case "shift_jis":
            return _KATAKANA | _shift_jis(), _YEN_AND_OVERLINE
        case "shift_jis_2004" | "shift_jisx0213":
            swapped = {0x5C: "\xa5", 0x7E: "\u203e", 0x815F: "\\", 0x81B0: "~"}
            return _KATAKANA | _shift_jis_0213(2004 if name == "shift_jis_2004" else 2000) | swapped, {}
        case "euc_jp" | "euc_jis_2004" | "euc_jisx0213":
            return _euc_jp(name)
        case "gb2312":
            return gb_2312(), {}
        case "gbk":
            return _without(_public(_jdk("GBK")), 0xA2E3) | {0xA892: "\u2295"}, {}
        case "gb18030":
            return _jdk("GB18030") | {code: chr(char) for code, char in _GB_2000.items()}, {}
        case "euc_kr":
            return _without(ks_x_1001(), 0xA4D4), {"\u3164": 0xA4D4}
        case "cp949":
            return _public(_jdk("x-windows-949")), {}
        case "big5":
            return _jdk("Big5") | _BIG5, _BIG5_REPEATED
    return {"cp932": _cp932, "johab": _johab, "cp950": _cp950, "big5hkscs": _big5_hkscs}[name]()


def of_codec(name: str) -> tuple[dict[int, str], dict[str, int | None]]:
    """The tables for reading and for writing. Some characters are written with the code of one that looks alike."""
    table, written = _beyond_ascii(name)
    table = _ASCII | table
    return table, inverse(table) | written
