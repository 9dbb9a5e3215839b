"""A view of the bytes of a bytes or bytearray object."""

from __future__ import annotations


class memoryview:
    __module__ = "builtins"
    format = "B"
    itemsize = 1
    ndim = 1

    def __init__(self, object: Any) -> None:
        if isinstance(object, memoryview):
            self.obj, self._places = object.obj, object._live()
        elif isinstance(object, (bytes, bytearray)):
            self.obj, self._places = object, range(len(object))
        else:
            raise TypeError(f"memoryview: a bytes-like object is required, not '{type(object).__name__}'")

    def _live(self) -> Any:
        if self._places is None:
            raise ValueError("operation forbidden on released memoryview object")
        return self._places

    def _place(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            raise IndexError("index out of bounds on dimension 1")
        return self._places[index]

    def _span(self) -> Any:
        places = self._live()
        if not places:
            return slice(0, 0)
        return slice(places.start, places.stop if places.stop >= 0 else None, places.step)

    @property
    def readonly(self) -> bool:
        return isinstance(self.obj, bytes)

    @property
    def nbytes(self) -> int:
        return len(self)

    @property
    def shape(self) -> tuple:
        return (len(self),)

    def __len__(self) -> int:
        return len(self._live())

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, slice):
            return self.obj[self._place(key)]
        view = memoryview(self)
        view._places = self._places[key]
        return view

    def __setitem__(self, key: Any, value: Any) -> None:
        if self.readonly:
            raise TypeError("cannot modify read-only memory")
        if not isinstance(key, slice):
            self.obj[self._place(key)] = value
        elif len(self[key]) == len(value):
            self.obj[self[key]._span()] = value
        else:
            raise ValueError("memoryview assignment: lvalue and rvalue have different structures")

    def tobytes(self) -> bytes:
        return bytes(self.obj[self._span()])

    def __buffer__(self, flags: int) -> Any:
        return self.tobytes()

    def tolist(self) -> list:
        return list(self.tobytes())

    def hex(self, *args: Any) -> str:
        return self.tobytes().hex(*args)

    def __iter__(self) -> Iterator:
        return (self.obj[place] for place in self._live())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (bytes, bytearray, memoryview)):
            return NotImplemented
        return self.tobytes() == bytes(other)

    def __hash__(self) -> int:
        if not self.readonly:
            raise ValueError("cannot hash writable memoryview object")
        return hash(self.tobytes())

    def release(self) -> None:
        self._places = None

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.release()

    def __repr__(self) -> str:
        return f"<memory at {id(self):#x}>"
