"""What the compressors and decompressors of zlib, bz2 and lzma have in common."""

from __future__ import annotations


class Stateful:
    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__module__}.{type(self).__name__}' object")


class Compressor(Stateful):
    def compress(self, data: bytes, /) -> bytes:
        if self._encoder is None:
            raise ValueError("Compressor has been flushed")
        return self._encoder.encode(data, 0)

    def flush(self) -> bytes:
        if self._encoder is None:
            raise ValueError("Repeated call to flush()")
        encoder, self._encoder = self._encoder, None
        return encoder.encode(b"", 1)


class Decompressor(Stateful):
    """It keeps the input that it has not used, until the stream ends."""

    eof, needs_input, unused_data = False, True, b""

    def decompress(self, data: bytes, max_length: int = -1) -> bytes:
        if self.eof:
            raise EOFError("End of stream already reached")
        out = self._decoder.feed(data, max_length)
        self.eof, self.needs_input = self._decoder.eof, self._decoder.starved and len(out) != max_length
        if self.eof:
            self.unused_data = self._decoder.give_back()
        return out
