"""CPython's marshal format, for data. There are no code objects to write or to read."""

from __future__ import annotations

import _struct

import _unbound

version = 4

_DEEPEST = 2000
# On a type's code, this gives the object the next number, by which later data may refer to it.
_NUMBERED = 0x80
_SINGLETONS = {"N": None, "F": False, "T": True, "S": StopIteration, ".": ...}
_SINGLETON_CODES = {id(value): ord(code) for code, value in _SINGLETONS.items()}
_COLLECTION_CODES = {tuple: "(", list: "[", set: "<", frozenset: ">"}
# What ends a dict, and what a number stands for while its tuple or frozenset is being read.
_NULL = object()


def _int32(number: int) -> bytes:
    return number.to_bytes(4, "little", signed=True)


def _int_form(number: int) -> tuple[str, bytes]:
    if -(2**31) <= number < 2**31:
        return "i", _int32(number)
    bits = f"{abs(number):b}"
    digits = [int(bits[max(end - 15, 0) : end], 2) for end in range(len(bits), 0, -15)]
    return "l", _struct.pack(f"<i{len(digits)}H", len(digits) if number > 0 else -len(digits), *digits)


def _float_form(number: float, version: int) -> bytes:
    if version > 1:
        return _struct.pack("<d", number)
    text = f"{number:.17g}".encode()
    return bytes([len(text)]) + text


def _form(value: Any, version: int) -> tuple[str, bytes, Iterable]:
    """Gives a value's code, the bytes after that, and the values that follow."""
    kind = type(value)
    if kind is int:
        return *_int_form(value), ()
    if kind is float:
        return "g" if version > 1 else "f", _float_form(value, version), ()
    if kind is complex:
        return "y" if version > 1 else "x", _float_form(value.real, version) + _float_form(value.imag, version), ()
    if kind is str:
        data = value.encode("utf-8", "surrogatepass")
        if version < 4 or not value.isascii():
            return "u", _int32(len(data)) + data, ()
        return ("z", bytes([len(data)]) + data, ()) if len(data) < 256 else ("a", _int32(len(data)) + data, ())
    if kind is dict:
        return "{", b"", [*(part for item in value.items() for part in item), _NULL]
    if kind is tuple and version >= 4 and len(value) < 256:
        return ")", bytes([len(value)]), value
    if kind in _COLLECTION_CODES:
        members = value if kind in (tuple, list) else sorted(value, key=lambda member: dumps(member, version))
        return _COLLECTION_CODES[kind], _int32(len(value)), members
    try:
        data = bytes(memoryview(value))
    except TypeError:
        raise ValueError("unmarshallable object") from None
    return "s", _int32(len(data)) + data, ()


def dumps(value: Any, version: int = version, /) -> bytes:
    out, numbers, count, stack = bytearray(), {}, 0, [iter([value])]
    while stack:
        for each in stack[-1]:
            if each is _NULL:
                out += b"0"
            elif len(stack) > _DEEPEST:
                raise ValueError("object too deeply nested to marshal")
            elif id(each) in _SINGLETON_CODES:
                out.append(_SINGLETON_CODES[id(each)])
            elif id(each) in numbers:
                out += b"r" + _int32(numbers[id(each)])
            else:
                code, data, members = _form(each, version)
                out.append(ord(code) | (_NUMBERED if version >= 3 else 0))
                out += data
                if version >= 3 and code not in "ilgy":
                    numbers[id(each)] = count
                count += 1
                if members:
                    stack.append(iter(members))
                    break
        else:
            stack.pop()
    return bytes(out)


def dump(value: Any, file: Any, version: int = version, /) -> int:
    return file.write(dumps(value, version))


def _bad(cause: str) -> ValueError:
    return ValueError(f"bad marshal data ({cause})")


class _Reader:
    def __init__(self, source: Callable, shortage: str) -> None:
        self.source, self.shortage, self.numbered = source, shortage, []

    def take(self, size: int) -> bytes:
        if len(data := self.source(size)) < size:
            raise EOFError(self.shortage)
        return data

    def integer(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little", signed=size > 1)

    def length(self, of: str, is_short: bool = False) -> int:
        if (size := self.integer(1 if is_short else 4)) < 0:
            raise _bad(f"{of} size out of range")
        return size

    def long(self) -> int:
        size = self.integer()
        digits = _struct.unpack(f"<{abs(size)}H", self.take(2 * abs(size)))
        if any(digit >> 15 for digit in digits):
            raise _bad("digit out of range in long")
        if digits[-1:] == (0,):
            raise _bad("unnormalized long data")
        number = int("0" + "".join(f"{digit:015b}" for digit in reversed(digits)), 2)
        return -number if size < 0 else number

    def real(self, is_binary: bool) -> float:
        return _struct.unpack("<d", self.take(8))[0] if is_binary else float(self.take(self.integer(1)))

    def scalar(self, code: str) -> Any:
        if code in "iI":
            return self.integer(4 if code == "i" else 8)
        if code == "l":
            return self.long()
        if code in "fg":
            return self.real(code == "g")
        if code in "xy":
            return complex(self.real(code == "y"), self.real(code == "y"))
        if code == "s":
            return self.take(self.length("bytes object"))
        if code in "ut":
            return self.take(self.length("string")).decode("utf-8", "surrogatepass")
        if code in "aAzZ":
            return self.take(self.length("string", code in "zZ")).decode("latin-1")
        if code == "c":
            raise ValueError("the data holds a code object, and a guest cannot load code")
        raise _bad("unknown type code")

    def members(self, code: str, found: Any) -> Iterator:
        if code == "{":
            while (key := (yield)) is not _NULL and (member := (yield)) is not _NULL:
                found[key] = member
            return
        kind = "list" if code == "[" else "set" if code in "<>" else "tuple"
        keep = found.add if code == "<" else found.append
        for _ in range(self.length(kind, code == ")")):
            if (member := (yield)) is _NULL:
                raise TypeError(f"NULL object in marshal data for {kind}")
            keep(member)

    def one(self) -> Iterator:
        """Reads a value. It yields to be sent each member, so that nesting takes no recursion."""
        if not (first := self.source(1)):
            raise EOFError("EOF read where object expected")
        code, number = chr(first[0] & ~_NUMBERED), len(self.numbered)
        if code == "0" or code in _SINGLETONS:
            return _SINGLETONS.get(code, _NULL)
        if code == "r":
            if not 0 <= (earlier := self.integer()) < number or self.numbered[earlier] is _NULL:
                raise _bad("invalid reference")
            return self.numbered[earlier]
        found = {} if code == "{" else set() if code == "<" else []
        if first[0] & _NUMBERED:
            self.numbered.append(found if code in "[{<" else _NULL)
        if code in "()[{<>":
            yield from self.members(code, found)
            found = tuple(found) if code in "()" else frozenset(found) if code == ">" else found
        else:
            found = self.scalar(code)
        if first[0] & _NUMBERED:
            self.numbered[number] = found
        return found

    def whole(self) -> Any:
        stack, found = [self.one()], None
        while stack:
            if len(stack) > _DEEPEST:
                raise ValueError("recursion limit exceeded")
            try:
                stack[-1].send(found)
            except StopIteration as end:
                stack.pop()
                found = end.value
            else:
                stack.append(self.one())
                found = None
        if found is _NULL:
            raise TypeError("NULL object in marshal data for object")
        return found


def loads(data: Any, /) -> Any:
    data, at = bytes(memoryview(data)), 0

    def source(size: int) -> bytes:
        nonlocal at
        at += size
        return data[at - size : at]

    return _Reader(source, "marshal data too short").whole()


def load(file: Any, /) -> Any:
    if not isinstance(nothing := file.read(0), bytes):
        raise TypeError(f"file.read() returned not bytes but {type(nothing).__name__}")
    return _Reader(lambda size: file.read(size), "EOF read where not expected").whole()


_unbound.unbind(globals())
