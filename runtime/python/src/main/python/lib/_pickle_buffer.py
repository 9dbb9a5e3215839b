"""A buffer that pickle may hand over out of band."""

from __future__ import annotations


class PickleBuffer:
    __module__ = "pickle"

    def __init__(self, buffer: Any, /) -> None:
        self._view = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        if self._view is None:
            raise ValueError("operation forbidden on released PickleBuffer object")
        return memoryview(self._view)

    def raw(self) -> memoryview:
        view = self.__buffer__(0)
        if not view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return view.cast("B")

    def release(self) -> None:
        self._view = None
