"""The East Asian codecs of seven bits, which shift between character sets: ISO 2022 and HZ."""

from __future__ import annotations

from _multibytecodec import INCOMPLETE, MultibyteCodec

import _east_asian_tables as tables

_ESCAPE, _SHIFT_OUT, _SHIFT_IN, _LINE_FEED = 0x1B, 0x0E, 0x0F, 0x0A
# A set goes by the last byte of its escape sequence, with this bit if its characters have two bytes.
_WIDE = 0x80
_ASCII, _ROMAN, _KANA, _LATIN, _GREEK = b"BJIAF"
_JIS, _JIS_1978, _JIS_0212, _CHINESE, _KOREAN, _JIS_2000, _JIS_2004, _PLANE_2 = (_WIDE | c for c in b"B@DACOQP")
# The state has the sets G0, G1 and G2, and then at this place its flags.
_FLAGS = 4
_SHIFTED, _IN_OTHER_ESCAPE = 1, 2

# The sets of each codec, in the order that they are tried for a character.
_SETS = {
    "iso2022_kr": (_KOREAN,),
    "iso2022_jp": (_JIS, _ROMAN, _JIS_1978),
    "iso2022_jp_1": (_JIS, _JIS_0212, _ROMAN, _JIS_1978),
    "iso2022_jp_2": (_JIS, _JIS_0212, _KOREAN, _CHINESE, _ROMAN, _JIS_1978, _LATIN, _GREEK),
    "iso2022_jp_3": (_JIS, _JIS_2000, _PLANE_2),
    "iso2022_jp_2004": (_JIS, _JIS_2004, _PLANE_2),
    "iso2022_jp_ext": (_JIS, _JIS_0212, _ROMAN, _KANA, _JIS_1978),
}


def _seven_bits(table: dict[int, str], plane: int = 0) -> dict[int, str]:
    return {code & 0x7F7F: text for code, text in table.items() if code >> 16 == plane}


def _table(mark: int, year: int) -> dict[int, str]:
    if mark == _ROMAN:
        return {code: chr(code) for code in range(128)} | {0x5C: "\xa5", 0x7E: "\u203e"}
    if mark == _KANA:
        return {code: chr(0xFF40 + code) for code in range(0x21, 0x60)}
    if mark in (_JIS_2000, _JIS_2004, _PLANE_2):
        return _seven_bits(tables.jis_x_0213(year) | {0xA2B2: "~"}, 0x8F * (mark == _PLANE_2))
    if mark == _JIS_0212:
        return _seven_bits(tables.jis_x_0212(), 0x8F)
    makers = {
        _JIS: tables.jis_x_0208,
        _JIS_1978: tables.jis_x_0208,
        _CHINESE: tables.gb_2312,
        _KOREAN: tables.ks_x_1001,
    }
    # The other sets are read only through G2, and never written.
    return _seven_bits(makers[mark]()) if mark in makers else {}


def _ends_escape(byte: int) -> bool:
    return 0x40 <= byte <= 0x5A


class _Iso2022(MultibyteCodec):
    def __init__(self, name: str) -> None:
        self.name, self.shifts, self.has_g2 = name, name == "iso2022_kr", name == "iso2022_jp_2"
        self.start = bytes([_ASCII, _ASCII, 0, 0, 0, 0, 0, 0])
        self.decoding = {mark: _table(mark, 2000 if name == "iso2022_jp_3" else 2004) for mark in _SETS[name]}
        self.encoding = {}
        for mark, table in reversed(self.decoding.items()):
            self.encoding |= {text: (mark, code) for code, text in table.items() if text > "\x7f"}
        self.pair_starts = {text[0] for text in self.encoding if len(text) > 1}

    def unshift(self, out: bytearray, state: bytearray) -> None:
        if state[_FLAGS] & _SHIFTED:
            out.append(_SHIFT_IN)
            state[_FLAGS] &= ~_SHIFTED
        if state[0] != _ASCII:
            out += b"\x1b(B"
            state[0] = _ASCII

    def _enter(self, mark: int, out: bytearray, state: bytearray) -> None:
        if state[self.shifts] != mark:
            state[self.shifts] = mark
            out += b"\x1b$)" if self.shifts else b"\x1b$" if mark == _JIS else b"\x1b$(" if mark & _WIDE else b"\x1b("
            out.append(mark & ~_WIDE)
        if self.shifts and not state[_FLAGS] & _SHIFTED:
            out.append(_SHIFT_OUT)
            state[_FLAGS] |= _SHIFTED

    def encode_run(self, text: str, at: int, out: bytearray, state: bytearray, final: bool) -> tuple[int, int]:
        while at < len(text):
            char = text[at]
            if char in self.pair_starts:
                if at + 1 == len(text) and not final:
                    return at, INCOMPLETE
                if text[at : at + 2] in self.encoding:
                    char = text[at : at + 2]
            if char < "\x80":
                self.unshift(out, state)
                out.append(ord(char))
            elif char in self.encoding:
                mark, code = self.encoding[char]
                self._enter(mark, out, state)
                out += code.to_bytes(1 + (code > 0xFF))
            else:
                return at, 1
            at += len(char)
        return at, 0

    def _designate(self, data: bytes, at: int, state: bytearray) -> tuple[str | None, int]:
        size = 1
        while size < 16 and not (at + size < len(data) and _ends_escape(data[at + size])):
            if at + size >= len(data):
                return None, INCOMPLETE
            # In Japanese, the mark of a revision may come before the sequence itself.
            size += 3 if not self.shifts and data.startswith(b"&@", at + size) else 1
        if size >= 16:
            return None, 1
        middle, mark = data[at + 1 : at + size], data[at + size]
        place = {b"$": 0, b"(": 0, b")": 1, b"$(": 0, b"$)": 1, b".": 2 if self.has_g2 else None}.get(middle)
        if not self.shifts and size == 5 and data.startswith(b"\x1b$B", at + 3):
            place, middle = 0, b"$"
        mark |= _WIDE * middle.startswith(b"$")
        if place is None or (mark != _ASCII and mark not in self.decoding):
            return None, size + 1
        state[place] = mark
        return "", size + 1

    def _escape(self, data: bytes, at: int, state: bytearray) -> tuple[str | None, int]:
        """Gives the text of an escape sequence and its length, or None and the fault's."""
        if at + 1 == len(data):
            return None, INCOMPLETE
        if data[at + 1] in b"()$.&":
            return self._designate(data, at, state)
        if not (self.has_g2 and data[at + 1] == ord("N")):
            state[_FLAGS] |= _IN_OTHER_ESCAPE
            return "\x1b", 1
        if at + 2 == len(data):
            return None, INCOMPLETE
        byte, encoding = data[at + 2], {_LATIN: "latin-1", _GREEK: "iso8859_7"}.get(state[2], "ascii")
        if byte > 0x7F and state[2] != _GREEK:
            return None, 3
        text = bytes([byte ^ 0x80 * (encoding != "ascii")]).decode(encoding, "ignore")
        # The Greek set is that of 1987.
        return None if text in ("", "\u20ac", "\u20af", "\u037a") else text, 3

    def decode_run(self, data: bytes, at: int, out: list, state: bytearray) -> tuple[int, int]:
        while at < len(data):
            byte, width, mark = data[at], 1, state[state[_FLAGS] & _SHIFTED]
            text = chr(byte)
            if state[_FLAGS] & _IN_OTHER_ESCAPE:
                state[_FLAGS] &= ~(_IN_OTHER_ESCAPE * _ends_escape(byte))
            elif byte == _ESCAPE:
                text, width = self._escape(data, at, state)
            elif self.shifts and byte in (_SHIFT_OUT, _SHIFT_IN, _LINE_FEED):
                state[_FLAGS], text = _SHIFTED * (byte == _SHIFT_OUT), text * (byte == _LINE_FEED)
            elif byte > 0x7F:
                text = None
            elif byte >= 0x20 and mark != _ASCII:
                width += mark >= _WIDE
                if at + width > len(data):
                    return at, INCOMPLETE
                text = self.decoding[mark].get(byte if width == 1 else byte << 8 | data[at + 1])
            if text is None:
                return at, width
            out.append(text)
            at += width
        return at, 0


class _Hz(MultibyteCodec):
    """The first byte of the state tells whether the text is in GB 2312."""

    def __init__(self, name: str) -> None:
        self.name, self.decoding = name, _table(_CHINESE, 0)
        self.encoding = tables.inverse(self.decoding)

    def unshift(self, out: bytearray, state: bytearray) -> None:
        out += b"~}" * state[0]
        state[0] = 0

    def encode_run(self, text: str, at: int, out: bytearray, state: bytearray, final: bool) -> tuple[int, int]:
        for at in range(at, len(text)):
            char = text[at]
            if char < "\x80":
                self.unshift(out, state)
                out += char.encode() * (1 + (char == "~"))
            elif char in self.encoding:
                out += b"~{" * (1 - state[0]) + self.encoding[char].to_bytes(2)
                state[0] = 1
            else:
                return at, 1
        return len(text), 0

    def decode_run(self, data: bytes, at: int, out: list, state: bytearray) -> tuple[int, int]:
        while at < len(data):
            byte = data[at]
            if byte > 0x7F:
                return at, 1
            if byte != ord("~") and not state[0]:
                out.append(chr(byte))
                at += 1
                continue
            if at + 1 == len(data):
                return at, INCOMPLETE
            if byte != ord("~") and (text := self.decoding.get(byte << 8 | data[at + 1])):
                out.append(text)
            elif byte == ord("~") and data[at + 1] in (b"}" if state[0] else b"~{\n"):
                out.append("~" * (data[at + 1] == byte))
                state[0] = data[at + 1] == ord("{")
            else:
                return at, 1
            at += 2
        return at, 0


KINDS = dict.fromkeys(_SETS, _Iso2022) | {"hz": _Hz}
