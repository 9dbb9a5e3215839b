"""The registry of codecs and error handlers, and the functions that the package encodings is made of."""

from __future__ import annotations

import _unbound

_searchers, _found = [], {}


def register(search_function: Callable, /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searchers.append(search_function)


def unregister(search_function: Callable, /) -> None:
    if search_function in _searchers:
        _searchers.remove(search_function)
        _found.clear()


def _link_the_usual() -> None:
    """Never called. A name may come from anywhere, so these are linked with any look-up."""
    from encodings import (
        ascii,
        base64_codec,
        hex_codec,
        latin_1,
        raw_unicode_escape,
        rot_13,
        unicode_escape,
        utf_7,
        utf_8,
        utf_8_sig,
        utf_16,
        utf_16_be,
        utf_16_le,
        utf_32,
        utf_32_be,
        utf_32_le,
    )


def _search_east_asian(name: str) -> Any:
    import _east_asian

    return _east_asian.search(name)


def lookup(encoding: str, /) -> Any:
    import encodings

    import _single_byte

    _link_the_usual
    name = str.lower(encoding).replace(" ", "_").replace("-", "_")
    if name not in _found:
        for search in [*_searchers, _single_byte.search, _search_east_asian]:
            if (codec := search(name)) is not None:
                if not isinstance(codec, tuple) or len(codec) != 4:
                    raise TypeError("codec search functions must return 4-tuples")
                _found[name] = codec
                break
        else:
            raise LookupError(f"unknown encoding: {encoding}")
    return _found[name]


def _apply(convert: Callable, obj: Any, errors: str, note: str) -> Any:
    try:
        return convert(obj, errors)[0]
    except Exception as error:
        error.add_note(note)
        raise


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return _apply(lookup(encoding)[0], obj, errors, f"encoding with {encoding!r} codec failed")


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return _apply(lookup(encoding)[1], obj, errors, f"decoding with {encoding!r} codec failed")


def _convert_text(obj: Any, encoding: str, errors: str) -> Any:
    """What str.encode and bytes.decode do for an encoding that the core lacks."""
    verb = "encode" if isinstance(obj, str) else "decode"
    if not getattr(lookup(encoding), "_is_text_encoding", True):
        raise LookupError(f"'{encoding}' is not a text encoding; use codecs.{verb}() to handle arbitrary codecs")
    return (encode if verb == "encode" else decode)(obj, encoding, errors)


def _strict(error: Exception) -> tuple:
    raise error


def _undecodable(error: UnicodeDecodeError, part: bytes, handler: str) -> tuple:
    """Bytes of ASCII may be among them."""
    if handler == "replace":
        return "\ufffd", error.end
    if handler == "backslashreplace":
        return "".join(f"\\x{byte:02x}" for byte in part), error.end
    if handler != "surrogateescape":
        raise TypeError("don't know how to handle UnicodeDecodeError in error callback")
    size = next((i for i, byte in enumerate(part) if byte < 128 or i == 4), len(part))
    if not size:
        raise error
    return part[:size].decode("ascii", handler), error.start + size


def _standard(name: str) -> Callable:
    """The core has these handlers, and ASCII lacks whatever a codec may."""

    def handle(error: UnicodeError) -> tuple:
        if not isinstance(error, (UnicodeEncodeError, UnicodeDecodeError)):
            raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
        part = error.object[error.start : error.end]
        if isinstance(error, UnicodeDecodeError):
            return _undecodable(error, part, name)
        try:
            replacement = part.encode("ascii", name)
        except UnicodeError:
            raise error from None
        return replacement if name == "surrogateescape" else replacement.decode(), error.end

    return handle


def _pass_surrogates(error: UnicodeError) -> tuple:
    if not isinstance(error, (UnicodeEncodeError, UnicodeDecodeError)):
        raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
    name = error.encoding.lower().replace("-", "").replace("_", "")
    name += "le" * (name in ("utf16", "utf32"))
    size = {"utf8": 3, "utf16le": 2, "utf16be": 2, "utf32le": 4, "utf32be": 4}.get(name)
    if size is None:
        raise error
    if isinstance(error, UnicodeEncodeError):
        text = error.object[error.start : error.end]
        result = text.encode(name, "surrogatepass"), error.end
    else:
        try:
            text = error.object[error.start : error.start + size].decode(name, "surrogatepass")
        except UnicodeError:
            raise error from None
        result = text, error.start + size
    if not text or not all("\ud800" <= char <= "\udfff" for char in text):
        raise error
    return result


def _names(text: str) -> str:
    import unicodedata

    return "".join(f"\\N{{{name}}}" if (name := unicodedata.name(c, "")) else ascii(c)[1:-1] for c in text)


_handlers = {
    "strict": _strict,
    "surrogatepass": _pass_surrogates,
    "ignore": lambda error: ("", error.end),
    "namereplace": lambda error: (_names(error.object[error.start : error.end]), error.end),
}
for _name in ("replace", "xmlcharrefreplace", "backslashreplace", "surrogateescape"):
    _handlers[_name] = _standard(_name)


def register_error(errors: str, handler: Callable, /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[errors] = handler


def lookup_error(name: str, /) -> Callable:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


def _encoder(encoding: str) -> Callable:
    return lambda text, errors=None, /: (str.encode(text, encoding, errors or "strict"), len(text))


def _complete(data: bytes, encoding: str) -> int:
    """How much of the data is whole characters."""
    if encoding == "utf-8":
        for back in range(1, min(len(data), 3) + 1):
            if (lead := data[-back]) & 0xC0 != 0x80:
                return len(data) - back * (0xC2 <= lead <= 0xF4 and back < 2 + (lead >= 0xE0) + (lead >= 0xF0))
    elif encoding.endswith("unicode_escape"):
        before, _, rest = data.rpartition(b"\\")
        starts_escape = len(rest) < len(data) and (len(before) - len(before.rstrip(b"\\"))) % 2 == 0
        widths = {b"": 1, b"u": 5, b"U": 9} | ({} if encoding.startswith("raw") else {b"x": 3})
        return len(before) if starts_escape and len(rest) < widths.get(rest[:1], 0) else len(data)
    elif encoding.startswith("utf-16"):
        size = len(data) & ~1
        return size - 2 * (size > 0 and data[size - 1 - encoding.endswith("be")] & 0xFC == 0xD8)
    return len(data) & ~3 if encoding.startswith("utf-32") else len(data)


def _decoder(encoding: str) -> Callable:
    def decode_part(data: bytes, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
        data = b"" + data
        size = len(data) if final else _complete(data, encoding)
        return data[:size].decode(encoding, errors or "strict"), size

    return decode_part


def _with_order(family: str) -> Callable:
    def decode_part(data: bytes, errors: str | None = None, byteorder: int = 0, final: bool = False, /) -> tuple:
        data, skipped = b"" + data, 0
        for order, suffix in ((-1, "-le"), (1, "-be")):
            if not byteorder and data.startswith(mark := "\ufeff".encode(family + suffix)):
                byteorder, skipped = order, len(mark)
        text, size = _decoder(family + ("-be" if byteorder > 0 else "-le"))(data[skipped:], errors, final)
        return text, size + skipped, byteorder

    return decode_part


for _name in ("ascii", "latin-1", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
    globals()[_name.replace("-", "_") + "_encode"] = _encoder(_name)
    globals()[_name.replace("-", "_") + "_decode"] = _decoder(_name)
utf_16_encode, utf_32_encode, unicode_escape_encode = map(_encoder, ("utf-16", "utf-32", "unicode_escape"))
utf_16_ex_decode, utf_32_ex_decode = map(_with_order, ("utf-16", "utf-32"))


def utf_16_decode(data: bytes, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return utf_16_ex_decode(data, errors, 0, final)[:2]


def utf_32_decode(data: bytes, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return utf_32_ex_decode(data, errors, 0, final)[:2]


_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def _is_direct(char: str) -> bool:
    return char in "\t\n\r" or " " <= char < "~" and char not in "+\\"


def _utf_16_bits(code: int) -> str:
    return f"{code:016b}" if code < 0x10000 else f"{0xD7C0 + (code >> 10):016b}{0xDC00 + (code & 0x3FF):016b}"


def utf_7_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    data, at = bytearray(), 0
    while at < len(text):
        end = at + 1
        if _is_direct(text[at]) or text[at] == "+":
            data += text[at].replace("+", "+-").encode()
        else:
            while end < len(text) and (text[end] == "+" or not _is_direct(text[end])):
                end += 1
            bits = "".join(map(_utf_16_bits, map(ord, text[at:end])))
            data += b"+" + bytes(_BASE64[int(bits[i : i + 6].ljust(6, "0"), 2)] for i in range(0, len(bits), 6))
            if end == len(text) or ord(text[end]) in _BASE64 + b"-":
                data += b"-"
        at = end
    return bytes(data), len(text)


def utf_7_decode(data: bytes, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    data, parts, at = b"" + data, [], 0
    while at < len(data):
        end, fault = at + 1, ""
        if data[at] > 127:
            fault = "unexpected special character"
        elif data[at] != ord("+"):
            parts.append(chr(data[at]))
        else:
            while end < len(data) and data[end] in _BASE64:
                end += 1
            if end == len(data) and not final:
                break
            text, fault = _shifted(data[at + 1 : end], data[end : end + 1])
            parts.append(text)
            end += end < len(data) and (fault != "" or data[end] == ord("-"))
        if fault:
            text, end = lookup_error(errors or "strict")(UnicodeDecodeError("utf7", data, at, end, fault))
            parts.append(text)
        at = end
    return "".join(parts), at


def _shifted(digits: bytes, after: bytes) -> tuple[str, str]:
    """Gives the text of what follows a plus sign in UTF-7, and what is wrong with it."""
    if not digits:
        return "+" * (after == b"-"), "" if after in b"-" else "ill-formed sequence"
    bits = "".join(f"{_BASE64.index(digit):06b}" for digit in digits)
    whole = len(bits) & ~15
    codes = []
    for unit in (int(bits[i : i + 16], 2) for i in range(0, whole, 16)):
        is_pair = unit >> 10 == 0x37 and codes and codes[-1] >> 10 == 0x36
        codes.append((codes.pop() - 0xD7C0 << 10) + unit - 0xDC00 if is_pair else unit)
    text = "".join(map(chr, codes))
    is_partial, is_padded = len(bits) - whole >= 6, "1" not in bits[whole:]
    has_half = "\ud800" <= text[-1:] <= "\udbff"
    if is_padded and not is_partial and (after or not has_half):
        return text[: len(text) - (has_half and after > b"\x7f")], ""
    fault = "partial character in" if is_partial else "non-zero padding bits in"
    return text[: len(text) - has_half], f"{fault if after else 'unterminated'} shift sequence"


def readbuffer_encode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    data = data.encode() if isinstance(data, str) else b"" + data
    return data, len(data)


def unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> tuple[str, int]:
    return _decoder("unicode_escape")(readbuffer_encode(data)[0], errors, final)


def raw_unicode_escape_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return str.encode(text, "latin-1", "backslashreplace"), len(text)


def _only_escapes(data: Any, is_escape: Callable) -> bytes:
    """Doubles each backslash that starts no escape of a kind, so that unicode_escape keeps it."""
    pieces = []
    for piece in readbuffer_encode(data)[0].split(b"\\\\"):
        first, *rest = piece.split(b"\\")
        pieces.append(first + b"".join((b"\\" if is_escape(part[:1]) else b"\\\\") + part for part in rest))
    return (b"\\\\" if is_escape(b"\\") else b"\\\\\\\\").join(pieces)


def raw_unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> tuple[str, int]:
    data = readbuffer_encode(data)[0]
    data = data if final else data[: _complete(data, "raw_unicode_escape")]
    return unicode_escape_decode(_only_escapes(data, lambda c: c in (b"u", b"U")), errors)[0], len(data)


def escape_decode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    text = unicode_escape_decode(_only_escapes(data, lambda c: c not in (b"u", b"U", b"N")), errors)[0]
    return bytes(ord(c) & 0xFF for c in text), len(data)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    return repr(b'"' + data)[3:-1].encode(), len(data)


def charmap_build(table: str, /) -> dict[int, int]:
    return {ord(char): byte for byte, char in enumerate(table) if char != "\ufffe"}


def _mapped(mapping: Any, key: int) -> Any:
    try:
        return mapping[key]
    except LookupError:
        return None


def charmap_decode(data: bytes, errors: str | None = None, mapping: Any = None, /) -> tuple[str, int]:
    data, parts, at = b"" + data, [], 0
    while at < len(data):
        char, end = data[at] if mapping is None else _mapped(mapping, data[at]), at + 1
        if char in (None, "\ufffe", 0xFFFE):
            error = UnicodeDecodeError("charmap", data, at, end, "character maps to <undefined>")
            char, end = lookup_error(errors or "strict")(error)
        parts.append(chr(char) if isinstance(char, int) else char)
        at = end
    return "".join(parts), len(data)


def charmap_encode(text: str, errors: str | None = None, mapping: Any = None, /) -> tuple[bytes, int]:
    if mapping is None:
        return _encoder("latin-1")(text, errors)
    data, at = bytearray(), 0
    while at < len(text):
        byte, end = _mapped(mapping, ord(text[at])), at + 1
        if byte is None:
            while end < len(text) and _mapped(mapping, ord(text[end])) is None:
                end += 1
            error = UnicodeEncodeError("charmap", text, at, end, "character maps to <undefined>")
            byte, end = lookup_error(errors or "strict")(error)
            byte = charmap_encode(byte, "strict", mapping)[0] if isinstance(byte, str) else byte
        data += bytes([byte]) if isinstance(byte, int) else byte
        at = end
    return bytes(data), len(text)


_unbound.unbind(globals())
