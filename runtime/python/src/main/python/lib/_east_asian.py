"""The East Asian codecs that have no shifts, and the search for all of them."""

from __future__ import annotations

import _multibytecodec
import codecs
import encodings
from _multibytecodec import INCOMPLETE, MultibyteCodec

import _east_asian_shifts
import _east_asian_tables

_SYLLABLES = 0xAC00
_VOWELS = "".join(map(chr, range(0x314F, 0x3164)))
_FILLER = "\u3164"
_SUPPLEMENTARY = 189000


class _Tabled(MultibyteCodec):
    def __init__(self, name: str) -> None:
        self.name = name
        self.decoding, self.encoding = _east_asian_tables.of_codec(name)
        self.pair_starts = {text[0] for text in self.encoding if len(text) > 1}
        self.widths = [1 if byte in self.decoding else 2 for byte in range(256)]
        if name.startswith("shift_jis"):
            for byte in 0x80, 0xA0, *range(0xEB if name == "shift_jis" else 0xFD, 0x100):
                self.widths[byte] = 1
        elif name.startswith("euc_j"):
            self.widths[0x8F] = 3

    def decode_other(self, data: bytes, at: int) -> tuple[str, int]:
        """Gives a character that is in no table and its length, or "" and the fault's."""
        return "", 1

    def encode_other(self, char: str) -> bytes:
        return b""

    def decode_run(self, data: bytes, at: int, out: list, state: bytearray) -> tuple[int, int]:
        table, widths, size = self.decoding, self.widths, len(data)
        while at < size:
            code = data[at]
            width = widths[code]
            if width > 1:
                if at + width > size:
                    return at, INCOMPLETE
                code = code << 8 | data[at + 1] if width == 2 else code << 16 | data[at + 1] << 8 | data[at + 2]
            text = table.get(code)
            if text is None:
                text, width = self.decode_other(data, at)
                if not text:
                    return at, width
            out.append(text)
            at += width
        return at, 0

    def encode_run(self, text: str, at: int, out: bytearray, state: bytearray, final: bool) -> tuple[int, int]:
        table, starts, size = self.encoding, self.pair_starts, len(text)
        while at < size:
            char = text[at]
            if char in starts:
                if at + 1 == size and not final:
                    return at, INCOMPLETE
                if text[at : at + 2] in table:
                    char = text[at : at + 2]
            code = table.get(char)
            if code is None:
                if not (other := self.encode_other(char)):
                    return at, 1
                out += other
            elif code < 256:
                out.append(code)
            else:
                out += code.to_bytes(2 + (code > 0xFFFF))
            at += len(char)
        return at, 0


class _Japanese2000(_Tabled):
    """A character that was added in 2004 is one fault, and not a fault and then another character."""

    def __init__(self, name: str) -> None:
        _Tabled.__init__(self, name)
        self.later = _east_asian_tables.of_codec(name.replace("x0213", "_2004"))[0]

    def decode_other(self, data: bytes, at: int) -> tuple[str, int]:
        return "", 1 + (at + 1 < len(data) and data[at] << 8 | data[at + 1] in self.later)


class _Korean(_Tabled):
    """EUC-KR spells out a syllable that has no code: a filler, and then its three letters."""

    letters = _east_asian_tables.FIRST_CONSONANTS, _VOWELS, _FILLER + _east_asian_tables.FINAL_CONSONANTS

    def decode_other(self, data: bytes, at: int) -> tuple[str, int]:
        if not data.startswith(b"\xa4\xd4", at):
            return "", 1
        if at + 8 > len(data):
            return "", INCOMPLETE
        number = 0
        for i, letters in zip(range(at + 2, at + 8, 2), self.letters):
            place = letters.find(chr(0x3131 + data[i + 1] - 0xA1))
            if data[i] != 0xA4 or place < 0:
                return "", 1
            number = number * len(letters) + place
        return chr(_SYLLABLES + number), 8

    def encode_other(self, char: str) -> bytes:
        number, spelled = ord(char) - _SYLLABLES, ""
        for letters in reversed(self.letters):
            number, place = divmod(number, len(letters))
            spelled = letters[place] + spelled
        return b"" if number else self.encode(_FILLER + spelled)[0]


class _Chinese(_Tabled):
    """GB 18030 numbers the characters that have no shorter code, and writes that number in four bytes."""

    digits = (0x81, 126), (0x30, 10), (0x81, 126), (0x30, 10)

    def __init__(self, name: str) -> None:
        _Tabled.__init__(self, name)
        self.rest = [c for c in range(0x10000) if not 0xD800 <= c < 0xE000 and chr(c) not in self.encoding]
        self.numbers = {char: number for number, char in enumerate(self.rest)}

    def decode_other(self, data: bytes, at: int) -> tuple[str, int]:
        if not 0x30 <= data[at + 1] <= 0x39:
            return "", 1
        if at + 4 > len(data):
            return "", INCOMPLETE
        number = 0
        for byte, (zero, base) in zip(data[at : at + 4], self.digits):
            if not 0 <= byte - zero < base:
                return "", 1
            number = number * base + byte - zero
        if number < len(self.rest):
            return chr(self.rest[number]), 4
        return (chr(0x10000 + number - _SUPPLEMENTARY), 4) if 0 <= number - _SUPPLEMENTARY < 0x100000 else ("", 1)

    def encode_other(self, char: str) -> bytes:
        number = ord(char) - 0x10000 + _SUPPLEMENTARY if char > "\uffff" else self.numbers.get(ord(char))
        data = b""
        for zero, base in () if number is None else reversed(self.digits):
            number, digit = divmod(number, base)
            data = bytes([zero + digit]) + data
        return data


_PLAIN = "big5 big5hkscs cp932 cp949 cp950 euc_jis_2004 euc_jp gb2312 gbk johab shift_jis shift_jis_2004"
_KINDS = dict.fromkeys(_PLAIN.split(), _Tabled) | _east_asian_shifts.KINDS
_KINDS |= {"euc_jisx0213": _Japanese2000, "shift_jisx0213": _Japanese2000, "euc_kr": _Korean, "gb18030": _Chinese}
_made = {}


def getcodec(name: str, /) -> MultibyteCodec:
    if name not in _KINDS:
        raise LookupError("no such codec is supported.")
    if name not in _made:
        _made[name] = _KINDS[name](name)
    return _made[name]


def search(name: str) -> codecs.CodecInfo | None:
    """One search is linked in place of CPython's 24 modules."""
    name = encodings.normalize_encoding(name)
    name = encodings.aliases.aliases.get(name, name)
    if name not in _KINDS:
        return None
    codec = getcodec(name)

    def derive(own: type, base: type) -> type:
        return type(base.__name__, (own, base), {"codec": codec})

    return codecs.CodecInfo(
        codec.encode,
        codec.decode,
        derive(_multibytecodec.MultibyteStreamReader, codecs.StreamReader),
        derive(_multibytecodec.MultibyteStreamWriter, codecs.StreamWriter),
        derive(_multibytecodec.MultibyteIncrementalEncoder, codecs.IncrementalEncoder),
        derive(_multibytecodec.MultibyteIncrementalDecoder, codecs.IncrementalDecoder),
        name,
    )
