"""The codecs that map each byte to a character. One table of all of them is linked in place of sixty modules."""

from __future__ import annotations

import codecs
import encodings

from _charmaps import TABLES


def search(name: str) -> codecs.CodecInfo | None:
    name = encodings.normalize_encoding(name)
    name = encodings.aliases.aliases.get(name, name)
    if name not in TABLES:
        return None
    title, table = TABLES[name]
    inverse = codecs.charmap_build(table)

    def encode(input: str, errors: str = "strict") -> tuple:
        return codecs.charmap_encode(input, errors, inverse)

    def decode(input: bytes, errors: str = "strict") -> tuple:
        return codecs.charmap_decode(input, errors, table)

    def derive(base: type, **methods: Callable) -> type:
        return type(base.__name__, (base,), methods)

    codec = codecs.CodecInfo(
        encode,
        decode,
        derive(codecs.StreamReader, decode=staticmethod(decode)),
        derive(codecs.StreamWriter, encode=staticmethod(encode)),
        derive(codecs.IncrementalEncoder, encode=lambda self, input, final=False: encode(input, self.errors)[0]),
        derive(codecs.IncrementalDecoder, decode=lambda self, input, final=False: decode(input, self.errors)[0]),
        title,
    )
    codec._is_single_byte = True
    return codec
