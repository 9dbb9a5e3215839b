"""JSON."""

from __future__ import annotations

from json import decoder, encoder
from json.decoder import JSONDecodeError, JSONDecoder
from json.encoder import JSONEncoder

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "decoder", "dump", "dumps", "encoder", "load", "loads"]
_ENCODER, _DECODER = JSONEncoder(), JSONDecoder()


def dumps(obj: Any, *, cls: type | None = None, **options: Any) -> str:
    return ((cls or JSONEncoder)(**options) if cls or options else _ENCODER).encode(obj)


def dump(obj: Any, fp: Any, *, cls: type | None = None, **options: Any) -> None:
    for chunk in (cls or JSONEncoder)(**options).iterencode(obj):
        fp.write(chunk)


def _encoding_of(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    # A document begins with an ASCII character, so its zero bytes tell the width and the order.
    zeros = [byte == 0 for byte in data[:4]]
    if zeros[:1] == [True]:
        return "utf-32-be" if zeros[1:2] == [True] else "utf-16-be"
    if zeros[1:2] == [True]:
        return "utf-32-le" if zeros[2:] == [True, True] else "utf-16-le"
    return "utf-8-sig"


def loads(s: str | bytes, *, cls: type | None = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode(_encoding_of(s))
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return ((cls or JSONDecoder)(**options) if cls or options else _DECODER).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)
