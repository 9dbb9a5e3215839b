"""The classes of io, and open. A program that wants no more than StringIO is granted no file."""

from __future__ import annotations

import _core
import _stream
import _unbound

DEFAULT_BUFFER_SIZE = 8192
BlockingIOError = BlockingIOError
_FILE_BUFFER_SIZE = 32768
_WRITE_ONLY, _READ_WRITE, _CLOSE_ON_EXEC = 1, 2, 0o2000000
_CREATION = {"r": 0, "w": 0o1100, "a": 0o2100, "x": 0o300}
_FOLDER = 4


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"


def _unsupported(name: str) -> Callable:
    def method(self: _IOBase, *args: Any) -> Any:
        raise UnsupportedOperation(name)

    return method


def _check_can(stream: Any, what: str) -> None:
    if not getattr(stream, what)():
        raise UnsupportedOperation(f"File or stream is not {what}.")


class _IOBase:
    """The base class of all streams."""

    __closed = False
    closed = property(lambda self: self.__closed)
    fileno, seek, truncate = map(_unsupported, ("fileno", "seek", "truncate"))

    def _checkClosed(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def _checkReadable(self) -> None:
        _check_can(self, "readable")

    def _checkWritable(self) -> None:
        _check_can(self, "writable")

    def _checkSeekable(self) -> None:
        _check_can(self, "seekable")

    def __enter__(self) -> Any:
        _IOBase._checkClosed(self)
        return self

    __iter__ = __enter__

    def __exit__(self, *details: Any) -> None:
        self.close()

    def __next__(self) -> Any:
        if not (line := self.readline()):
            raise StopIteration
        return line

    def readline(self, size: int | None = -1, /) -> bytes:
        size, line, peek = -1 if size is None else range(size).stop, bytearray(), getattr(self, "peek", None)
        while len(line) != size and not line.endswith(b"\n"):
            ahead = peek(1) if peek else b""
            count = ahead.find(b"\n") + 1 or len(ahead) or 1
            if not (part := self.read(count if size < 0 else min(count, size - len(line)))):
                break
            line += part
        return bytes(line)

    def readlines(self, hint: int | None = -1, /) -> list:
        if hint is None or range(hint).stop <= 0:
            return list(self)
        lines = []
        for line in self:
            lines.append(line)
            if (hint := hint - len(line)) < 0:
                break
        return lines

    def writelines(self, lines: Iterable, /) -> None:
        _IOBase._checkClosed(self)
        for line in lines:
            self.write(line)

    def close(self) -> None:
        if not self.__closed:
            _core.unwatch(self)
            try:
                self.flush()
            finally:
                self.__closed = True

    def flush(self) -> None:
        if self.__closed:
            raise ValueError("I/O operation on closed file.")

    def isatty(self) -> bool:
        _IOBase._checkClosed(self)
        return False

    def readable(self) -> bool:
        return False

    writable = seekable = readable

    def tell(self) -> int:
        return self.seek(0, 1)


class _RawIOBase(_IOBase):
    """The base class of binary streams without a buffer."""

    def read(self, size: int = -1, /) -> bytes | None:
        if size < 0:
            return self.readall()
        count = self.readinto(data := bytearray(size))
        return None if count is None else bytes(data[:count])

    def readall(self) -> bytes | None:
        parts = []
        while part := self.read(DEFAULT_BUFFER_SIZE):
            parts.append(part)
        return b"".join(parts) if parts else part

    def readinto(self, buffer: Any, /) -> int:
        raise NotImplementedError

    write = readinto


class _BufferedIOBase(_IOBase):
    """The base class of binary streams with a buffer."""

    detach, read, read1, write = map(_unsupported, ("detach", "read", "read1", "write"))

    def readinto(self, buffer: Any, /) -> int:
        return _stream.fill(buffer, self.read)

    def readinto1(self, buffer: Any, /) -> int:
        return _stream.fill(buffer, self.read1)


class _TextIOBase(_IOBase):
    """The base class of text streams."""

    encoding = errors = newlines = None
    detach, read, readline, write = map(_unsupported, ("detach", "read", "readline", "write"))


class _Unpicklable:
    def __getstate__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__name__}' instances")


def _file_system() -> tuple[Any, Callable]:
    import _files

    return _files, _files.open


class FileIO(_Unpicklable, _RawIOBase):
    _is_file, _fd, _owner, _seeks = True, -1, None, None
    closed = property(lambda self: self._fd < 0)

    def __init__(self, file: Any, mode: str = "r", closefd: bool = True, opener: Callable | None = None) -> None:
        _files, open_path = _file_system()
        purposes, both = [letter for letter in mode if letter in _CREATION], "+" in mode
        if set(mode) - set("rwaxb+"):
            raise ValueError(f"invalid mode: {mode}")
        if len(purposes) != 1 or mode.count("+") > 1:
            raise ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
        purpose, fd = purposes[0], file
        self._files, self.name, self.closefd = _files, file, bool(closefd)
        self._reads, self._writes = both or purpose == "r", both or purpose != "r"
        self.mode = purpose.replace("w", "r") + "b+" if both else purpose + "b"
        if not isinstance(file, int):
            if not closefd:
                raise ValueError("Cannot use closefd=False with file name")
            flags = _CREATION[purpose] | _CLOSE_ON_EXEC | (_READ_WRITE if both else _WRITE_ONLY * self._writes)
            fd = open_path(file, flags, 0o666) if opener is None else opener(file, flags)
        if fd < 0:
            raise ValueError("negative file descriptor" if fd is file else f"opener returned {fd}")
        if fd > 2 and _files.status(fd)[0] >> 12 == _FOLDER:
            if fd is not file:
                _files.close(fd)
            raise OSError(21, "Is a directory", file)
        self._fd, self._owner = fd, _files.own(fd) if closefd else None
        if purpose == "a" and FileIO.seekable(self):
            _files.seek(fd, 0, 2)

    def _open_for(self, allowed: bool = True, purpose: str = "") -> int:
        if self._fd < 0:
            raise ValueError("I/O operation on closed file")
        if not allowed:
            raise UnsupportedOperation(f"File not open for {purpose}")
        return self._fd

    def fileno(self) -> int:
        return self._open_for()

    def readable(self) -> bool:
        return self._open_for() >= 0 and self._reads

    def writable(self) -> bool:
        return self._open_for() >= 0 and self._writes

    def seekable(self) -> bool:
        if self._open_for() <= 2:
            return False
        if self._seeks is None:
            try:
                self._seeks = FileIO.tell(self) >= 0
            except OSError:
                self._seeks = False
        return self._seeks

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            return FileIO.readall(self)
        return self._files.read(self._open_for(self._reads, "reading"), size)

    def readall(self) -> bytes:
        return self._files.read_all(self._open_for(self._reads, "reading"))

    def readinto(self, buffer: Any, /) -> int:
        return self._files.read_into(self._open_for(self._reads, "reading"), buffer)

    def write(self, data: Any, /) -> int:
        return self._files.write(self._open_for(self._writes, "writing"), data)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._files.seek(self._open_for(), offset, whence)

    def tell(self) -> int:
        return self._files.seek(self._open_for(), 0, 1)

    def truncate(self, size: int | None = None, /) -> int:
        fd = self._open_for(self._writes, "writing")
        size = FileIO.tell(self) if size is None else size
        self._files.truncate(fd, size)
        return size

    def close(self) -> None:
        try:
            _IOBase.close(self)
        finally:
            owner, self._owner, self._fd = self._owner, None, -1
            if owner is not None:
                owner.close()

    def __repr__(self) -> str:
        shown = "[closed]" if self.closed else f"name={self.name!r} mode={self.mode!r} closefd={self.closefd}"
        return f"<_io.FileIO {shown}>"


def _describe(stream: Any, *names: str) -> str:
    shown = ""
    for name in names:
        try:
            shown += f" {name}={getattr(stream, name)!r}"
        except (AttributeError, ValueError):
            pass
    return f"<{type(stream).__module__}.{type(stream).__name__}{shown}>"


class _Layer(_Unpicklable):
    """What a stream leaves to the one below it."""

    closed = property(lambda self: self._below.closed)

    def __getattr__(self, name: str) -> Any:
        if name not in self._inherited:
            raise AttributeError(f"'_io.{type(self).__name__}' object has no attribute {name!r}")
        return getattr(self._below, name)

    def fileno(self) -> int:
        return self._below.fileno()

    def isatty(self) -> bool:
        return self._below.isatty()

    def seekable(self) -> bool:
        return self._below.seekable()

    def readable(self) -> bool:
        return self._reads and self._below.readable()

    def writable(self) -> bool:
        return self._writes and self._below.writable()

    def truncate(self, size: int | None = None, /) -> int:
        if not self._writes:
            raise UnsupportedOperation("truncate")
        self.flush()
        return self._below.truncate(size)

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self._below.close()


class _Buffered(_stream.Buffered, _Layer, _BufferedIOBase):
    _below, _inherited = _stream.Buffered.raw, ("name", "mode")

    def __init__(self, raw: Any, buffer_size: int = DEFAULT_BUFFER_SIZE) -> None:
        for needed, what in ((self._reads and self._writes, "seek"), (self._reads, "read"), (self._writes, "writ")):
            if needed:
                _check_can(raw, what + "able")
        if buffer_size <= 0:
            raise ValueError("buffer size must be strictly positive")
        self._attach(raw, buffer_size, self._reads, self._writes)
        # A file's buffer is flushed whenever that could show. Any other is flushed when it is dropped.
        if self._writes and not hasattr(raw, "_is_file"):
            _core.attend(raw)
            _core.watch(self, "close")

    def close(self) -> None:
        _core.unwatch(self)
        try:
            _Layer.close(self)
        finally:
            self._abandon()

    def detach(self) -> Any:
        self.flush()
        _core.unwatch(self)
        raw = self.raw
        self._attach(None, 0, False, False)
        return raw

    def __repr__(self) -> str:
        return _describe(self, "name")


class BufferedReader(_Buffered):
    _reads, _writes = True, False


class BufferedWriter(_Buffered):
    _reads, _writes = False, True


class BufferedRandom(_Buffered):
    _reads = _writes = True


class BufferedRWPair(_Unpicklable, _BufferedIOBase):
    closed = property(lambda self: self._writer.closed)

    def __init__(self, reader: Any, writer: Any, buffer_size: int = DEFAULT_BUFFER_SIZE, /) -> None:
        self._reader, self._writer = BufferedReader(reader, buffer_size), BufferedWriter(writer, buffer_size)
        for name in ("read", "read1", "peek", "readable"):
            setattr(self, name, getattr(self._reader, name))
        self.write, self.flush, self.writable = self._writer.write, self._writer.flush, self._writer.writable

    def isatty(self) -> bool:
        return self._writer.isatty() or self._reader.isatty()

    def close(self) -> None:
        try:
            self._writer.close()
        finally:
            self._reader.close()


class TextIOWrapper(_stream.Text, _Layer, _TextIOBase):
    _below, _inherited, _reads, _writes, _CHUNK_SIZE = _stream.Text.buffer, ("name",), True, True, DEFAULT_BUFFER_SIZE
    _encoding, _errors, _newline = "utf-8", "strict", None
    encoding = property(lambda self: self._encoding)
    errors = property(lambda self: self._errors)

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        self._attach(buffer)
        self._configure(text_encoding(encoding), errors, newline, line_buffering, write_through)
        # Dropping this closes the buffer, which matters if that has an ending to write.
        if _core.attend(buffer):
            _core.watch(self, "close", buffer)

    def _configure(self, encoding: Any, errors: Any, newline: Any, line_buffering: Any, write_through: Any) -> None:
        recodes = encoding is not None or errors is not None or newline is not ...
        if encoding is None:
            encoding, errors = self._encoding, self._errors if errors is None else errors
        encoding, errors = "utf-8" if encoding == "locale" else encoding, "strict" if errors is None else errors
        newline = self._newline if newline is ... else newline
        line_buffering = self.line_buffering if line_buffering is None else line_buffering
        write_through = self.write_through if write_through is None else write_through
        self._recode(encoding if recodes else None, errors, newline, line_buffering, write_through)
        self._encoding, self._errors, self._newline = encoding, errors, newline

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: Any = ...,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        self.flush()
        self._configure(encoding, errors, newline, line_buffering, write_through)

    def close(self) -> None:
        _core.unwatch(self)
        _Layer.close(self)

    def detach(self) -> Any:
        self.flush()
        _core.unwatch(self)
        buffer = self.buffer
        self._attach(None)
        return buffer

    def __repr__(self) -> str:
        return _describe(self, "name", "mode", "encoding")


class _Memory:
    def readable(self) -> bool:
        _IOBase._checkClosed(self)
        return True

    writable = seekable = readable


def _check_state(stream: _Memory, state: tuple, size: int) -> None:
    """A state ends with the position and the attributes."""
    _IOBase._checkClosed(stream)
    if not isinstance(state, tuple) or len(state) < size:
        raise TypeError(f"__setstate__ argument should be {size}-tuple, got {type(state).__name__}")
    if not isinstance(state[size - 1], (dict, type(None))):
        raise TypeError(f"last item of state should be a dict, got a {type(state[size - 1]).__name__}")


class BytesIO(_stream.Bytes, _Memory, _BufferedIOBase):
    flush = _IOBase._checkClosed

    def getbuffer(self) -> memoryview:
        return memoryview(self._contents())

    def __getstate__(self) -> tuple:
        return self.getvalue(), self.tell(), dict(self.__dict__) or None

    def __setstate__(self, state: tuple) -> None:
        _check_state(self, state, 3)
        _stream.Bytes.__init__(self, b"" + state[0])
        self.seek(state[1])
        self.__dict__.update(state[2] or ())


class StringIO(_stream.String, _Memory, _TextIOBase):
    line_buffering = False

    def __getstate__(self) -> tuple:
        return self.getvalue(), self._newline(), self.tell(), dict(self.__dict__) or None

    def __setstate__(self, state: tuple) -> None:
        _check_state(self, state, 4)
        _stream.String.__init__(self, state[0])
        self._translate(state[1])
        self.seek(state[2])
        self.__dict__.update(state[3] or ())


class IncrementalNewlineDecoder:
    """Holds back a final carriage return, until it is known whether a line feed follows."""

    newlines = property(lambda self: self._seen.newlines)

    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self._decoder, self._newline = decoder, None if translate else ""
        self._held, self._seen = False, StringIO(newline=self._newline)

    def decode(self, input: Any, final: bool = False) -> str:
        text = "\r" * self._held + (input if self._decoder is None else self._decoder.decode(input, final))
        self._held = text.endswith("\r") and not final
        self._seen.truncate(self._seen.seek(0))
        self._seen.write(text[: len(text) - self._held])
        return self._seen.getvalue()

    def getstate(self) -> tuple[bytes, int]:
        data, flags = (b"", 0) if self._decoder is None else self._decoder.getstate()
        return data, flags << 1 | self._held

    def setstate(self, state: tuple[bytes, int], /) -> None:
        self._held = bool(state[1] & 1)
        if self._decoder is not None:
            self._decoder.setstate((state[0], state[1] >> 1))

    def reset(self) -> None:
        self._held, self._seen = False, StringIO(newline=self._newline)
        if self._decoder is not None:
            self._decoder.reset()


def text_encoding(encoding: str | None, stacklevel: int = 2, /) -> str:
    return "utf-8" if encoding is None else encoding


def _check_mode(mode: str, buffering: int, text_options: dict[str, Any]) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if set(mode) - set("rwaxbt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if "b" in mode and "t" in mode:
        raise ValueError("can't have text and binary mode at once")
    if sum(letter in _CREATION for letter in mode) > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if buffering == 0 and "b" not in mode:
        raise ValueError("can't have unbuffered text I/O")
    for title, value in text_options.items():
        if value is not None and "b" in mode:
            raise ValueError(f"binary mode doesn't take {title} argument")


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable | None = None,
) -> Any:
    import _files  # io names FileIO in passing, so it is this that brings the right.
    import _zone_files

    _check_mode(mode, buffering, {"an encoding": encoding, "an errors": errors, "a newline": newline})
    file = file.__fspath__() if hasattr(file, "__fspath__") else file
    if mode == "rb" and (zone := _zone_files.content(file)) is not None:
        stream = BytesIO(zone)
        stream.name = file
        return stream
    raw = FileIO(file, mode.replace("t", ""), closefd, opener)
    if buffering == 0:
        return raw
    try:
        kind = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
        stream = kind(raw, buffering if buffering > 1 else _FILE_BUFFER_SIZE)
        if "b" not in mode:
            stream = TextIOWrapper(stream, encoding, errors, newline, buffering == 1)
            stream.mode = mode
        return stream
    except BaseException:
        raw.close()
        raise


def open_code(path: str) -> BufferedReader:
    return open(path, "rb")


_unbound.unbind(globals())
