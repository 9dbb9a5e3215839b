"""Compression in the formats of zlib and gzip."""

from __future__ import annotations

from binascii import crc32 as crc32

import _deflate
import _packers
import _unbound

DEFLATED, DEF_BUF_SIZE, DEF_MEM_LEVEL, MAX_WBITS = 8, 16384, 8, 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)
# The release whose interface and output this module has.
ZLIB_VERSION = ZLIB_RUNTIME_VERSION = "1.2.13"
_BARE, _ZLIB, _GZIP, _EITHER = range(4)


class error(Exception):
    pass


def adler32(data: bytes, value: int = 1, /) -> int:
    return _deflate.adler32(data, value & 0xFFFFFFFF)


def _integer(value: int) -> int:
    return range(value).stop


def _framing(wbits: int) -> tuple[int, int]:
    """The wrapping and the window's bits."""
    wbits = _integer(wbits)
    return (_BARE, -wbits) if wbits < 0 else (_ZLIB + wbits // 16, wbits % 16)


class _Copyable(_packers.Stateful):
    def copy(self) -> Any:
        if self._coder is None:
            raise ValueError("Inconsistent stream state")
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _coder=self._coder.copy())
        return twin

    def __copy__(self, memo: Any = None) -> Any:
        return self.copy()

    __deepcopy__ = __copy__


class Compress(_Copyable):
    def _encode(self, data: bytes, mode: int) -> bytes:
        if self._coder is None or not 0 <= mode <= Z_BLOCK:
            raise error(f"Error -2 while {'flushing' if mode else 'compressing data'}: inconsistent stream state")
        return self._coder.encode(data, mode)

    def compress(self, data: bytes, /) -> bytes:
        return self._encode(data, Z_NO_FLUSH)

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        out = self._encode(b"", mode) if mode != Z_NO_FLUSH else b""
        if mode == Z_FINISH:
            self._coder = None
        return out


def compressobj(
    level: int = -1,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: bytes = b"",
) -> Compress:
    level, (wrapping, bits) = _integer(level), _framing(wbits)
    fits = wrapping < _EITHER and (8 if wrapping == _ZLIB else 9) <= bits <= MAX_WBITS
    if not (fits and -1 <= level <= 9 and method == DEFLATED and 1 <= memLevel <= 9 and 0 <= strategy <= Z_FIXED):
        raise ValueError("Invalid initialization option")
    if zdict and wrapping == _GZIP:
        raise ValueError("Invalid dictionary")
    made = Compress()
    made._coder = _deflate.encoder(wrapping, max(bits, 9), 6 if level < 0 else level, memLevel, strategy, zdict)
    return made


def compress(data: bytes, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    try:
        compressor = compressobj(level, wbits=wbits)
    except ValueError:
        raise error("Bad compression level") from None
    return compressor._encode(data, Z_FINISH)


def _decoder(wbits: int, zdict: bytes | None) -> Any:
    wrapping, bits = _framing(wbits)
    if wrapping > _EITHER or not 8 <= (bits or MAX_WBITS) <= MAX_WBITS:
        raise ValueError("Invalid initialization option")
    if isinstance(zdict, (str, int)):
        raise TypeError("zdict argument must support the buffer protocol")
    return _deflate.decoder(error, wrapping, bits or MAX_WBITS, zdict)


class Decompress(_Copyable):
    eof, unused_data, unconsumed_tail = False, b"", b""

    def decompress(self, data: bytes, /, max_length: int = 0) -> bytes:
        if (max_length := _integer(max_length)) < 0:
            raise ValueError("max_length must be non-negative")
        if self._coder is None:
            self.unused_data += data
            return b""
        out = self._coder.feed(data, max_length or -1)
        self.eof, self.unconsumed_tail = self._coder.eof, self._coder.give_back()
        if self.eof:
            self.unused_data, self.unconsumed_tail = self.unused_data + self.unconsumed_tail, b""
        return out

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if _integer(length) <= 0:
            raise ValueError("length must be greater than zero")
        out = self.decompress(self.unconsumed_tail)
        if self.eof:
            self._coder = None
        return out


def decompressobj(wbits: int = MAX_WBITS, zdict: bytes | None = None) -> Decompress:
    made = Decompress()
    made._coder = _decoder(wbits, zdict)
    return made


def decompress(data: bytes, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if _integer(bufsize) < 0:
        raise ValueError("bufsize must be non-negative")
    try:
        decoder = _decoder(wbits, None)
    except ValueError:
        raise error("Error -2 while preparing to decompress data: inconsistent stream state") from None
    out = decoder.feed(data, -1)
    if not decoder.eof:
        raise error("Error -5 while decompressing data: incomplete or truncated stream")
    return out


class _ZlibDecompressor(_packers.Decompressor):
    def __init__(self, wbits: int = MAX_WBITS, zdict: bytes | None = None) -> None:
        self._decoder = _decoder(wbits, zdict)


_unbound.unbind(globals())
