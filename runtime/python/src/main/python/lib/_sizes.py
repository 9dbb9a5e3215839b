"""sys.getsizeof, with the sizes that objects have in a 64-bit CPython, as far as their values tell."""

from __future__ import annotations

_FIXED = {type(None): 16, type(...): 16, object: 16, bool: 28, float: 24, complex: 32, range: 48, slice: 56}


def _size_of_text(text: str) -> int:
    widest = ord(max(text, default="a"))
    if widest < 0x80:
        return 41 + len(text)
    if widest < 0x100:
        # A single such character is shared, and holds its UTF-8 too.
        return 61 if len(text) == 1 else 57 + len(text)
    return 56 + (len(text) + 1) * (2 if widest < 0x10000 else 4)


def getsizeof(object: Any, default: Any = None) -> int:
    kind = type(object)
    if kind in _FIXED:
        return _FIXED[kind]
    if kind is int:
        return 24 + 4 * max(-(-object.bit_length() // 30), 1)
    if kind is str:
        return _size_of_text(object)
    if kind is bytes:
        return 33 + len(object)
    if kind is tuple:
        return 40 + 8 * len(object)
    raise NotImplementedError(
        f"the size of a '{kind.__name__}' in CPython does not follow from its value; use len() to compare amounts"
    )
