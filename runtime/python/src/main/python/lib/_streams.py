"""The stream classes of io. Nothing here opens a file, so a program that only wants StringIO is granted none."""

from __future__ import annotations

from _stream import Stream


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"


class IOBase:
    closed = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def __iter__(self) -> Iterator:
        return self.__enter__()

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def readlines(self, hint: int | None = -1) -> list:
        lines, total = [], 0
        while line := self.readline():
            lines.append(line)
            total += len(line)
            if hint is not None and 0 < hint < total:
                break
        return lines

    def writelines(self, lines: Iterable) -> None:
        for line in lines:
            self.write(line)

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        self._check_open()

    def isatty(self) -> bool:
        return False

    def readable(self) -> bool:
        return False

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def seek(self, offset: int, whence: int = 0) -> int:
        raise UnsupportedOperation("seek")

    def tell(self) -> int:
        return self.seek(0, 1)


class RawIOBase(IOBase):
    pass


class BufferedIOBase(IOBase):
    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class TextIOBase(IOBase):
    encoding = errors = None


class _Buffered(Stream, BufferedIOBase):
    def __init__(self, device: Any, fd: int, name: Any, mode: str) -> None:
        self._fd, self.name, self.mode = fd, name, mode

    def fileno(self) -> int:
        return self._fd

    def __repr__(self) -> str:
        return f"<_io.{type(self).__name__} name={self.name!r}>"


class BufferedReader(_Buffered):
    __module__ = "_io"


class BufferedWriter(_Buffered):
    __module__ = "_io"


class BufferedRandom(_Buffered):
    __module__ = "_io"


def _check_newline(newline: str | None) -> str | None:
    if newline not in (None, "", "\n", "\r", "\r\n"):
        raise ValueError(f"illegal newline value: {newline!r}")
    return newline


def _universal(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _line_end(text: str, start: int, newline: str | None) -> int:
    """Where the line that begins at start ends, or -1 if the text ends first."""
    if newline:
        found = text.find(newline, start)
        return found if found < 0 else found + len(newline)
    feed = text.find("\n", start)
    carriage = text.find("\r", start, len(text) if feed < 0 else feed)
    if carriage >= 0 and carriage + 1 != feed:
        return carriage + 1
    return feed if feed < 0 else feed + 1


class _Memory:
    """What StringIO and BytesIO share. `_at` is the position in `_contents()`."""

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def _take(self, end: int, size: int | None) -> Any:
        start = self._at
        if size is not None and size >= 0:
            end = min(end, start + size)
        self._at = max(start, end)
        return self._contents()[start:end]

    def seek(self, offset: int, whence: int = 0) -> int:
        self._check_open()
        if whence == 0 and offset < 0:
            raise ValueError(f"negative seek value {offset}")
        self._at = max(0, offset + (len(self._contents()) if whence == 2 else self._at * whence))
        return self._at

    def truncate(self, size: int | None = None) -> int:
        size = self._at if size is None else size
        self._reset(self._contents()[:size])
        return size


class StringIO(_Memory, TextIOBase):
    __module__ = "_io"

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        self._newline, self._at = _check_newline(newline), 0
        self._reset("")
        StringIO.write(self, "" if initial_value is None else initial_value)
        self._at = 0

    def _reset(self, text: str) -> None:
        self._parts, self._size = [text], len(text)

    def _contents(self) -> str:
        self._check_open()
        if len(self._parts) > 1:
            self._parts = ["".join(self._parts)]
        return self._parts[0]

    def getvalue(self) -> str:
        return self._contents()

    def read(self, size: int | None = -1) -> str:
        return self._take(self._size, size)

    def readline(self, size: int | None = -1) -> str:
        end = _line_end(self._contents(), self._at, self._newline)
        return self._take(self._size if end < 0 else end, size)

    def write(self, s: str) -> int:
        if not isinstance(s, str):
            raise TypeError(f"string argument expected, got '{type(s).__name__}'")
        if self.closed:
            raise ValueError("I/O operation on closed file")
        newline = self._newline
        text = _universal(s) if newline is None else s.replace("\n", newline) if "\r" in newline else s
        if self._at == self._size:
            self._parts.append(text)
            self._size += len(text)
        elif text:
            old = self._contents().ljust(self._at, "\0")
            self._reset(old[: self._at] + text + old[self._at + len(text) :])
        self._at += len(text)
        return len(s)


class BytesIO(_Memory, BufferedIOBase):
    __module__ = "_io"

    def __init__(self, initial_bytes: bytes | None = b"") -> None:
        self._data, self._at = bytearray(), 0
        BytesIO.write(self, b"" if initial_bytes is None else initial_bytes)
        self._at = 0

    def _reset(self, data: bytearray) -> None:
        self._data = data

    def _contents(self) -> bytearray:
        self._check_open()
        return self._data

    def getvalue(self) -> bytes:
        return bytes(self._contents())

    def getbuffer(self) -> memoryview:
        from _memoryview import memoryview

        return memoryview(self._contents())

    def read(self, size: int | None = -1) -> bytes:
        return bytes(self._take(len(self._data), size))

    read1 = read

    def readline(self, size: int | None = -1) -> bytes:
        return bytes(self._take(self._data.find(b"\n", self._at) + 1 or len(self._data), size))

    def write(self, b: bytes) -> int:
        if isinstance(b, (str, int)):
            raise TypeError(f"a bytes-like object is required, not '{type(b).__name__}'")
        data, new = self._contents(), bytes(b)
        if self._at >= len(data):
            data.extend(bytes(self._at - len(data)) + new)
        else:
            data[self._at : self._at + len(new)] = new
        self._at += len(new)
        return len(new)


# Encodings that begin with a mark, and what follows the mark.
_AFTER_MARK = {"utf8sig": "utf-8", "utf16": "utf-16-le", "utf32": "utf-32-le"}


class TextIOWrapper(TextIOBase):
    """Decodes a line at a time, so that `_text[_at:]` is all that lies between the reader and the buffer."""

    __module__ = "_io"

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        self.buffer, self.line_buffering, self.write_through = buffer, line_buffering, write_through
        self.encoding, self.errors, self._text, self._at = "utf-8", "strict", "", 0
        self.reconfigure(encoding=encoding, errors=errors, newline=newline)

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: Any = ...,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        self.encoding, self.errors = encoding or self.encoding, errors or self.errors
        "a".encode(self.encoding)  # refuses an unknown encoding now
        if newline is not ...:
            self._newline = _check_newline(newline)
        if line_buffering is not None:
            self.line_buffering = line_buffering
        key = self.encoding.lower().replace("-", "").replace("_", "")
        self._wide = key.startswith(("utf16", "utf32"))
        self._plain = _AFTER_MARK.get(key, self.encoding)
        self._codec = (
            self._plain if key in _AFTER_MARK and self.buffer.seekable() and self.buffer.tell() else self.encoding
        )

    closed = property(lambda self: self.buffer.closed)
    name = property(lambda self: self.buffer.name)

    def _decode(self, data: bytes) -> str:
        text = data.decode(self._codec, self.errors)
        if data:
            self._codec = self._plain
        return text

    def _fill(self, everything: bool) -> bool:
        try:
            # In a wide encoding, the byte of a line feed may be part of any character.
            data = self.buffer.read() if everything or self._wide else self.buffer.readline()
        except UnsupportedOperation:
            raise UnsupportedOperation("not readable") from None
        self._text, self._at = self._text[self._at :] + self._decode(data), 0
        return bool(data)

    def _take(self, end: int) -> str:
        text = self._text[self._at : end]
        self._at += len(text)
        return _universal(text) if self._newline is None else text

    def _take_some(self, size: int) -> str:
        end = self._at + size
        return self._take(end + (self._newline is None and self._text[end - 1 : end + 1] == "\r\n"))

    def read(self, size: int | None = -1) -> str:
        if size is None or size < 0:
            self._fill(True)
            return self._take(len(self._text))
        parts = []
        while size and (self._at < len(self._text) or self._fill(False)):
            parts.append(self._take_some(size))
            size -= len(parts[-1])
        return "".join(parts)

    def readline(self, size: int | None = -1) -> str:
        end = _line_end(self._text, self._at, self._newline) if self._at < len(self._text) else -1
        while end < 0:
            end = _line_end(self._text, self._at, self._newline) if self._fill(False) else len(self._text)
        return self._take_some(size) if size is not None and 0 <= size < end - self._at else self._take(end)

    def write(self, s: str) -> int:
        if not isinstance(s, str):
            raise TypeError(f"write() argument must be str, not {type(s).__name__}")
        if self._at < len(self._text):
            self.seek(0, 2)
        text = s.replace("\n", self._newline) if self._newline else s
        try:
            self.buffer.write(text.encode(self._codec, self.errors))
        except UnsupportedOperation:
            raise UnsupportedOperation("not writable") from None
        self._codec = self._plain
        if self.line_buffering and "\n" in s:
            self.buffer.flush()
        return len(s)

    def tell(self) -> int:
        return self.buffer.tell() - len(self._text[self._at :].encode(self._plain, self.errors))

    def seek(self, cookie: int, whence: int = 0) -> int:
        if whence and cookie:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == 1 else 'end'}-relative seeks")
        position = self.buffer.seek(self.tell()) if whence == 1 else self.buffer.seek(cookie, whence)
        self._text, self._at, self._codec = "", 0, self._plain if position else self.encoding
        return position

    def detach(self) -> Any:
        self.flush()
        buffer, self.buffer = self.buffer, None
        return buffer

    def truncate(self, pos: int | None = None) -> int:
        return self.buffer.truncate(self.tell() if pos is None else pos)

    def flush(self) -> None:
        self.buffer.flush()

    def close(self) -> None:
        self.buffer.close()

    def fileno(self) -> int:
        return self.buffer.fileno()

    def readable(self) -> bool:
        return self.buffer.readable()

    def writable(self) -> bool:
        return self.buffer.writable()

    def seekable(self) -> bool:
        return self.buffer.seekable()

    def __repr__(self) -> str:
        shown = [f" {name}={getattr(self, name)!r}" for name in ("name", "mode", "encoding") if hasattr(self, name)]
        return f"<_io.TextIOWrapper{''.join(shown)}>"
