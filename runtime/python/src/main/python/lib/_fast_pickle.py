"""The functions of pickle, with their loops in Go. Its classes stay in Python, since a subclass may change any step."""

from __future__ import annotations

import pickle

import _pickling
import _unbound


class _Pickler(pickle._Pickler):
    def __init__(self, protocol: int | None, options: dict) -> None:
        self.writer = _pickling.Writer(lambda obj: pickle._Pickler.save(self, obj, False))
        pickle._Pickler.__init__(self, self.writer, protocol, **options)
        self.save, self.write, self._write_large_bytes = self.writer.save, self.writer.write, self.writer.write_large

    def memoize(self, obj: Any) -> None:
        self.memo[id(obj)] = self.writer.memoize(obj), obj


def dumps(obj: Any, protocol: int | None = None, **options: Any) -> bytes:
    pickler = _Pickler(protocol, options)
    return pickler.writer.pickled(obj, pickler.proto) if pickler.proto >= 4 else pickle._dumps(obj, protocol, **options)


def dump(obj: Any, file: Any, protocol: int | None = None, **options: Any) -> None:
    if not hasattr(file, "write"):
        raise TypeError("file must have a 'write' attribute")
    file.write(dumps(obj, protocol, **options))


def _load(data: bytes, file: Any, options: dict) -> Any:
    reader = _pickling.Reader(data, file, pickle.UnpicklingError)
    unpickler = pickle._Unpickler(reader, **options)
    unpickler.read, unpickler.readinto, unpickler.readline = reader.read, reader.readinto, reader.readline
    return reader.unpickled(unpickler)


def loads(data: bytes, /, **options: Any) -> Any:
    return _load(data, None, options)


def load(file: Any, **options: Any) -> Any:
    if not (hasattr(file, "read") and hasattr(file, "readline")):
        raise TypeError("file must have 'read' and 'readline' attributes")
    return _load(b"", file, options)


_unbound.unbind(globals())
