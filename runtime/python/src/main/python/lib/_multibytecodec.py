"""What the East Asian codecs share: error handlers, and text that comes in pieces."""

from __future__ import annotations

import _codecs

INCOMPLETE = -1
_STATE_SIZE = 8


class MultibyteCodec:
    """A subclass converts from a position until the end or a fault. It gives the position, and the fault's length."""

    start = bytes(_STATE_SIZE)

    def __init__(self, name: str) -> None:
        self.name = name

    def decode_run(self, data: bytes, at: int, out: list, state: bytearray) -> tuple[int, int]:
        raise NotImplementedError

    def encode_run(self, text: str, at: int, out: bytearray, state: bytearray, final: bool) -> tuple[int, int]:
        raise NotImplementedError

    def unshift(self, out: bytearray, state: bytearray) -> None:
        """Returns to ASCII."""

    def _recover(self, kind: type, source: Any, at: int, fault: int, errors: str | None) -> tuple:
        end, problem = (len(source), "incomplete") if fault == INCOMPLETE else (at + fault, "illegal")
        return _codecs._recover(errors, kind(self.name, source, at, end, problem + " multibyte sequence"), "str")

    def decode_part(self, data: bytes, errors: str | None, state: bytearray, final: bool, is_piece: bool) -> tuple:
        """As in CPython, a piece keeps what a handler leaves of an incomplete character."""
        out, at = [], 0
        while True:
            at, fault = self.decode_run(data, at, out, state)
            if not fault or (fault == INCOMPLETE and not final):
                return "".join(out), at
            replacement, at = self._recover(UnicodeDecodeError, data, at, fault, errors)
            out.append(replacement)
            if fault == INCOMPLETE and is_piece:
                return "".join(out), at

    def _encode_into(self, out: bytearray, text: str, errors: str | None, state: bytearray, final: bool) -> int:
        at = 0
        while True:
            at, fault = self.encode_run(text, at, out, state, final)
            if fault <= 0:
                return at
            replacement, at = self._recover(UnicodeEncodeError, text, at, fault, errors)
            if isinstance(replacement, str):
                self._encode_into(out, replacement, None, state, True)
            else:
                out += replacement

    def encode_part(self, text: str, errors: str | None, state: bytearray, final: bool) -> tuple[bytes, int]:
        out = bytearray()
        at = self._encode_into(out, text, errors, state, final)
        if final:
            self.unshift(out, state)
        return bytes(out), at

    def encode(self, input: str, errors: str | None = None) -> tuple[bytes, int]:
        return self.encode_part(input if isinstance(input, str) else str(input), errors, bytearray(self.start), True)

    def decode(self, input: bytes, errors: str | None = None) -> tuple[str, int]:
        return self.decode_part(b"" + input, errors, bytearray(self.start), True, False)


class _Coding:
    """The handler's name may be changed, but not deleted."""

    errors = property(lambda self: self._errors, lambda self, name: setattr(self, "_errors", name))


class _Encoding(_Coding):
    def __init__(self, errors: str | None = None) -> None:
        self.errors, self._pending, self._state = errors or "strict", "", bytearray(self.codec.start)

    def _feed(self, text: str, final: bool) -> bytes:
        text = self._pending + (text if isinstance(text, str) else str(text))
        data, at = self.codec.encode_part(text, self.errors, self._state, final)
        self._pending = text[at:]
        return data


class MultibyteIncrementalEncoder(_Encoding):
    def encode(self, input: str, final: bool = False) -> bytes:
        return self._feed(input, final)

    def reset(self) -> None:
        self._pending = ""
        self.codec.unshift(bytearray(), self._state)

    def getstate(self) -> int:
        pending = self._pending.encode()
        return int.from_bytes(bytes([len(pending)]) + pending + self._state, "little")

    def setstate(self, state: int, /) -> None:
        data = state.to_bytes(1 + 2 * _STATE_SIZE, "little")
        if data[0] > _STATE_SIZE:
            raise UnicodeError("pending buffer too large")
        self._pending, self._state = data[1 : 1 + data[0]].decode(), bytearray(data[1 + data[0] :][:_STATE_SIZE])


class MultibyteStreamWriter(_Encoding):
    def __init__(self, stream: Any, errors: str | None = None) -> None:
        _Encoding.__init__(self, errors)
        self.stream = stream

    def write(self, text: str, /) -> None:
        self.stream.write(self._feed(text, False))

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)

    def reset(self) -> None:
        if self._pending:
            self.stream.write(self._feed("", True))


class _Decoding(_Coding):
    def __init__(self, errors: str | None = None) -> None:
        self.errors, self._pending, self._state = errors or "strict", b"", bytearray(self.codec.start)

    def _feed(self, data: bytes, final: bool) -> str:
        data = self._pending + data
        text, at = self.codec.decode_part(data, self.errors, self._state, final, True)
        if len(data) - at > _STATE_SIZE:
            raise UnicodeError("pending buffer overflow")
        self._pending = data[at:]
        return text

    def reset(self) -> None:
        self._pending = b""
        self.codec.unshift(bytearray(), self._state)


class MultibyteIncrementalDecoder(_Decoding):
    def decode(self, input: bytes, final: bool = False) -> str:
        return self._feed(input, final)

    def getstate(self) -> tuple[bytes, int]:
        return self._pending, int.from_bytes(self._state, "little")

    def setstate(self, state: tuple[bytes, int], /) -> None:
        if not (isinstance(state, tuple) and isinstance(state[0], bytes) and isinstance(state[1], int)):
            raise TypeError("setstate(): illegal state argument")
        if len(state[0]) > _STATE_SIZE:
            raise UnicodeError("pending buffer too large")
        self._pending, self._state = state[0], bytearray(state[1].to_bytes(_STATE_SIZE, "little"))


class MultibyteStreamReader(_Decoding):
    def __init__(self, stream: Any, errors: str | None = None) -> None:
        _Decoding.__init__(self, errors)
        self.stream = stream

    def _take(self, read: Callable, size: int | None) -> str:
        if size is None or size < 0:
            return self._feed(read(), True)
        while size:
            data, size = read(size), 1
            if (text := self._feed(data, not data)) or not data:
                return text
        return ""

    def read(self, size: int | None = None, /) -> str:
        return self._take(self.stream.read, size)

    def readline(self, size: int | None = None, /) -> str:
        return self._take(self.stream.readline, size)

    def readlines(self, sizehint: int | None = None, /) -> list[str]:
        return self.read(sizehint).splitlines(True)
