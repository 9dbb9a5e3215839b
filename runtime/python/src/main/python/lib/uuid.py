"""Universally unique identifiers (RFC 4122)."""

from __future__ import annotations

import builtins

import _digest

__all__ = (
    "NAMESPACE_DNS NAMESPACE_OID NAMESPACE_URL NAMESPACE_X500 RESERVED_FUTURE RESERVED_MICROSOFT RESERVED_NCS "
    "RFC_4122 UUID uuid1 uuid3 uuid4 uuid5"
).split()

RFC_4122 = "specified in RFC 4122"
RESERVED_NCS, RESERVED_MICROSOFT, RESERVED_FUTURE = (
    "reserved for NCS compatibility",
    "reserved for Microsoft compatibility",
    "reserved for future definition",
)


def _swapped(data: bytes) -> bytes:
    return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]


class UUID:
    def __init__(
        self,
        hex: str | None = None,
        bytes: bytes | None = None,
        bytes_le: bytes | None = None,
        *,
        int: int | None = None,
        version: int | None = None,
    ) -> None:
        if sum(given is not None for given in (hex, bytes, bytes_le, int)) != 1:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        value = int
        if hex is not None:
            digits = hex.removeprefix("urn:").removeprefix("uuid:").strip("{}").replace("-", "")
            if len(digits) != 32:
                raise ValueError("badly formed hexadecimal UUID string")
            value = builtins.int(digits, 16)
        elif value is None:
            data = _swapped(bytes_le) if bytes is None else bytes
            if len(data) != 16:
                raise ValueError("bytes is not a 16-char string")
            value = builtins.int.from_bytes(data, "big")
        if value >> 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            value = value & ~(15 << 76 | 3 << 62) | version << 76 | 2 << 62
        object.__setattr__(self, "int", value)

    hex = property(lambda self: f"{self.int:032x}")
    bytes = property(lambda self: self.int.to_bytes(16, "big"))
    bytes_le = property(lambda self: _swapped(self.bytes))
    urn = property(lambda self: f"urn:uuid:{self}")
    node = property(lambda self: self.int % 2**48)
    fields = property(
        lambda self: tuple(
            int(self.hex[start:end], 16) for start, end in ((0, 8), (8, 12), (12, 16), (16, 18), (18, 20), (20, 32))
        )
    )
    variant = property(
        lambda self: ([RESERVED_NCS] * 4 + [RFC_4122] * 2 + [RESERVED_MICROSOFT, RESERVED_FUTURE])[self.int >> 61 & 7]
    )
    version = property(lambda self: self.int >> 76 & 15 if self.variant == RFC_4122 else None)

    def __setattr__(self, name: str, value: Any) -> None:
        raise TypeError("UUID objects are immutable")

    def __str__(self) -> str:
        return "-".join(self.hex[start:end] for start, end in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    def __int__(self) -> int:
        return self.int

    def __hash__(self) -> int:
        return hash(self.int)

    def __eq__(self, other: object) -> bool:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: UUID) -> bool:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __le__(self, other: UUID) -> bool:
        return self.int <= other.int if isinstance(other, UUID) else NotImplemented


def _named(algorithm: str, namespace: UUID, name: str | bytes, version: int) -> UUID:
    data = namespace.bytes + (name.encode() if isinstance(name, str) else name)
    return UUID(bytes=_digest.new(algorithm, data).digest()[:16], version=version)


def uuid3(namespace: UUID, name: str) -> UUID:
    return _named("md5", namespace, name, 3)


def uuid5(namespace: UUID, name: str) -> UUID:
    return _named("sha1", namespace, name, 5)


def uuid4() -> UUID:
    import _entropy

    return UUID(bytes=_entropy.read(16), version=4)


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    import _clock

    # Tenths of a microsecond since the Gregorian reform. A guest has no network card, so the node is random.
    ticks, noise = _clock.wall() // 100 + 122192928000000000, uuid4().int
    high = (ticks % 2**32) << 32 | (ticks >> 32 & 0xFFFF) << 16 | ticks >> 48
    sequence = (noise >> 48 if clock_seq is None else clock_seq) & 0x3FFF
    return UUID(int=high << 64 | sequence << 48 | (noise % 2**48 | 1 << 40 if node is None else node), version=1)


NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = (
    UUID(f"6ba7b81{digit}-9dad-11d1-80b4-00c04fd430c8") for digit in "0124"
)
