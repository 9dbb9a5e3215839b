"""Compression in the format of bzip2."""

from __future__ import annotations

import _bzip
from _packers import Compressor, Decompressor


class BZ2Compressor(Compressor):
    def __init__(self, compresslevel: int = 9, /) -> None:
        if not 1 <= range(compresslevel).stop <= 9:
            raise ValueError("compresslevel must be between 1 and 9")
        self._encoder = _bzip.encoder(compresslevel)


class BZ2Decompressor(Decompressor):
    def __init__(self) -> None:
        self._decoder = _bzip.decoder()
