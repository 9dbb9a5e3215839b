"""The registry of codecs and error handlers, and the functions that the package encodings is made of."""

from __future__ import annotations

import _core
import _unbound

_searchers, _found, _normal_names = [], {}, {}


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


def _link_for_escapes() -> None:
    """Never called. The core needs these for a character's name, and for an escape that is deprecated."""
    import unicodedata
    import warnings

    unicodedata._code_of, warnings.warn


def _search_east_asian(name: str) -> Any:
    import _east_asian

    return _east_asian.search(name)


def _normalised(encoding: str) -> str:
    kept = (char if char.isascii() and char.isalnum() or char == "." else " " for char in str.lower(encoding))
    return "_".join("".join(kept).split())


def lookup(encoding: str, /) -> Any:
    import encodings

    import _single_byte

    _link_the_usual, _link_for_escapes
    name = _normal_names.get(encoding) or _normal_names.setdefault(encoding, _normalised(encoding))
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
    result, wanted = (
        (encode(obj, encoding, errors), bytes) if verb == "encode" else (decode(obj, encoding, errors), str)
    )
    if not isinstance(result, (wanted, bytearray) if wanted is bytes else wanted):
        raise TypeError(
            f"'{encoding}' {verb}r returned '{type(result).__name__}' instead of '{wanted.__name__}'; "
            f"use codecs.{verb}() to {verb} to arbitrary types"
        )
    return result


def _coders(encoding: str, errors: str) -> tuple | None:
    """An encoder and a decoder for a text file, unless any part of its text can be decoded by itself."""
    codec = lookup(encoding)
    if codec.name in ("ascii", "iso8859-1", "utf-8") or getattr(codec, "_is_single_byte", False):
        return None
    return codec.incrementalencoder(errors), codec.incrementaldecoder(errors)


def _strict(error: Exception) -> tuple:
    if not isinstance(error, BaseException):
        raise TypeError("codec must pass exception instance")
    raise error


def _escaped(code: int) -> str:
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def _escape_surrogates(error: UnicodeError, codes: list[int]) -> tuple:
    if isinstance(error, UnicodeEncodeError):
        if not all(0xDC80 <= code <= 0xDCFF for code in codes):
            raise error
        return bytes(code & 0xFF for code in codes), error.end
    size = next((i for i, byte in enumerate(codes) if byte < 128 or i == 4), len(codes))
    if not size:
        raise error
    return "".join(chr(0xDC00 + byte) for byte in codes[:size]), error.start + size


def _standard(name: str) -> Callable:
    """The core has these handlers too."""
    kinds = {"xmlcharrefreplace": 1, "surrogateescape": 2}.get(name, 3)

    def handle(error: UnicodeError) -> tuple:
        if not isinstance(error, (UnicodeEncodeError, UnicodeDecodeError, UnicodeTranslateError)[:kinds]):
            raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
        part, decodes = error.object[error.start : error.end], isinstance(error, UnicodeDecodeError)
        codes = list(part if decodes else map(ord, part))
        if name == "surrogateescape":
            return _escape_surrogates(error, codes)
        if name == "replace":
            mark = "?" if isinstance(error, UnicodeEncodeError) else "\ufffd"
            return mark * (1 if decodes else len(codes)), error.end
        spell = {"backslashreplace": _escaped, "xmlcharrefreplace": "&#{};".format}.get(name)
        return "".join(map(spell, codes)) if spell else "", error.end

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


def _names(error: UnicodeError) -> tuple:
    import unicodedata

    if not isinstance(error, UnicodeEncodeError):
        raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
    names = [(char, unicodedata.name(char, "")) for char in error.object[error.start : error.end]]
    return "".join(f"\\N{{{name}}}" if name else _escaped(ord(char)) for char, name in names), error.end


_handlers = {"strict": _strict, "surrogatepass": _pass_surrogates, "namereplace": _names}
for _name in ("ignore", "replace", "xmlcharrefreplace", "backslashreplace", "surrogateescape"):
    _handlers[_name] = _standard(_name)


def register_error(errors: str, handler: Callable, /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[errors] = handler


def lookup_error(name: str, /) -> Callable:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


def _recover(errors: str | None, error: UnicodeError, wording: str = "str/bytes") -> tuple:
    """Calls a handler, and gives its replacement and the place in the error's object at which to go on."""
    result = lookup_error(errors or "strict")(error)
    verb, kinds, wording = ("en", (str, bytes), wording) if type(error) is UnicodeEncodeError else ("de", str, "str")
    if not (isinstance(result, tuple) and len(result) == 2 and isinstance(result[0], kinds)):
        raise TypeError(f"{verb}coding error handler must return ({wording}, int) tuple")
    if verb == "de" and not isinstance(error.object, bytes):
        raise TypeError("object attribute must be bytes")
    at = range(result[1]).stop
    at += len(error.object) * (at < 0)
    if not 0 <= at <= len(error.object):
        raise IndexError(f"position {at} from error handler out of bounds")
    return result[0], at


def _encoder(encoding: str) -> Callable:
    return lambda text, errors=None, /: (str.encode(text, encoding, errors or "strict"), len(text))


def _decoder(encoding: str) -> Callable:
    return lambda data, errors=None, final=False, /: _core.decode_part(data, encoding, errors, final, 0)


def _with_order(family: str) -> Callable:
    def decode_part(data: bytes, errors: str | None = None, byteorder: int = 0, final: bool = False, /) -> tuple:
        data, start = b"" + data, 0
        for order, suffix in ((-1, "-le"), (1, "-be")):
            if not byteorder and data.startswith(mark := "\ufeff".encode(family + suffix)):
                byteorder, start = order, len(mark)
        return *_core.decode_part(data, family + ("-be" if byteorder > 0 else "-le"), errors, final, start), byteorder

    return decode_part


for _name in ("ascii", "latin-1", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
    globals()[_name.replace("-", "_") + "_encode"] = _encoder(_name)
    globals()[_name.replace("-", "_") + "_decode"] = _decoder(_name)
unicode_escape_encode, raw_unicode_escape_encode = map(_encoder, ("unicode_escape", "raw_unicode_escape"))
utf_16_ex_decode, utf_32_ex_decode = map(_with_order, ("utf-16", "utf-32"))


def utf_16_encode(text: str, errors: str | None = None, byteorder: int = 0, /) -> tuple[bytes, int]:
    return _encoder("utf-16" + "-le" * (byteorder < 0) + "-be" * (byteorder > 0))(text, errors)


def utf_32_encode(text: str, errors: str | None = None, byteorder: int = 0, /) -> tuple[bytes, int]:
    return _encoder("utf-32" + "-le" * (byteorder < 0) + "-be" * (byteorder > 0))(text, errors)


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
            text, end = _recover(errors, error := UnicodeDecodeError("utf7", data, at, end, fault))
            data = error.object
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
    _link_for_escapes
    return _core.decode_part(readbuffer_encode(data)[0], "unicode_escape", errors, final, 0)


def raw_unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> tuple[str, int]:
    return _core.decode_part(readbuffer_encode(data)[0], "raw_unicode_escape", errors, final, 0)


def _digits(data: bytes, digits: bytes) -> bytes:
    return data[: len(data) - len(data.lstrip(digits))]


def _byte_escape(data: bytes, at: int, errors: str | None) -> tuple[bytes, int, str]:
    """Gives the value of the escape at a backslash, its length, and a warning if it is deprecated."""
    letter = data[at + 1 : at + 2]
    if not letter:
        raise ValueError("Trailing \\ in string")
    if letter in b"\nabfnrtv\\'\"":
        return data[at : at + 2].decode("unicode_escape").encode(), 2, ""
    if octal := _digits(data[at + 1 : at + 4], b"01234567"):
        warning = f"invalid octal escape sequence '\\{octal.decode()}'" * (int(octal, 8) > 0xFF)
        return bytes([int(octal, 8) & 0xFF]), 1 + len(octal), warning
    if letter != b"x":
        return b"\\", 1, f"invalid escape sequence '\\{chr(letter[0])}'"
    digits = _digits(data[at + 2 : at + 4], b"0123456789abcdefABCDEF")
    if len(digits) == 2:
        return bytes([int(digits, 16)]), 4, ""
    if errors in (None, "strict"):
        raise ValueError(f"invalid \\x escape at position {at}")
    if errors not in ("replace", "ignore"):
        raise ValueError(f"decoding error; unknown error handling code: {errors}")
    return b"?" * (errors == "replace"), 2 + len(digits), ""


def escape_decode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    data, out, at, first_warning = readbuffer_encode(data)[0], bytearray(), 0, ""
    while (found := data.find(b"\\", at)) >= 0:
        value, size, warning = _byte_escape(data, found, errors)
        out += data[at:found] + value
        at, first_warning = found + size, first_warning or warning
    if first_warning:
        import warnings

        warnings.warn(first_warning, DeprecationWarning, 2)
    return bytes(out + data[at:]), len(data)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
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
            char, end = _recover(errors, error)
            data = error.object
        elif not isinstance(char, (int, str)):
            raise TypeError("character mapping must return integer, None or str")
        elif isinstance(char, int) and not 0 <= char < 0x110000:
            raise TypeError("character mapping must be in range(0x110000)")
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
            byte, end = _recover(errors, error)
            if isinstance(byte, str):
                if any(_mapped(mapping, ord(char)) is None for char in byte):
                    raise error
                byte = charmap_encode(byte, "strict", mapping)[0]
        elif not isinstance(byte, (int, bytes)):
            raise TypeError(f"character mapping must return integer, bytes or None, not {type(byte).__name__}")
        elif isinstance(byte, int) and not 0 <= byte < 256:
            raise TypeError("character mapping must be in range(256)")
        data += bytes([byte]) if isinstance(byte, int) else byte
        at = end
    return bytes(data), len(text)


_unbound.unbind(globals())
