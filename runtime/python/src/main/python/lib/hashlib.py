"""Cryptographic hash functions."""

from __future__ import annotations

import _digest

algorithms_guaranteed = algorithms_available = {
    "md5",
    "sha1",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "sha3_224",
    "sha3_256",
    "sha3_384",
    "sha3_512",
    "shake_128",
    "shake_256",
    "blake2b",
    "blake2s",
}


def _constructor(name: str) -> Callable:
    def construct(data: bytes = b"", *, usedforsecurity: bool = True) -> Any:
        return _digest.new(name, data)

    construct.__name__ = "openssl_" + name
    return construct


md5, sha1, sha224, sha256, sha384, sha512 = map(_constructor, "md5 sha1 sha224 sha256 sha384 sha512".split())
sha3_224, sha3_256, sha3_384, sha3_512 = map(_constructor, "sha3_224 sha3_256 sha3_384 sha3_512".split())
shake_128, shake_256 = map(_constructor, ("shake_128", "shake_256"))


def _blake2(name: str, size: int) -> Callable:
    def construct(
        data: bytes = b"",
        *,
        digest_size: int = size,
        key: bytes = b"",
        salt: bytes = b"",
        person: bytes = b"",
        usedforsecurity: bool = True,
    ) -> Any:
        if not 1 <= digest_size <= size:
            raise ValueError(f"digest_size must be between 1 and {size} bytes")
        for title, value, most in (("key", key, size), ("salt", salt, size // 4), ("person", person, size // 4)):
            if len(value) > most:
                raise ValueError(f"maximum {title} length is {most} bytes")
        header = bytes([digest_size, len(key), 1, 1]).ljust(size // 2, b"\0")
        state = _digest.blake2(name, header + salt.ljust(size // 4, b"\0") + person.ljust(size // 4, b"\0"))
        state.update(key and key.ljust(2 * size, b"\0"))
        state.update(data)
        return state

    return construct


blake2b, blake2s = _blake2("blake2b", 64), _blake2("blake2s", 32)


def new(name: str, data: bytes = b"", *, usedforsecurity: bool = True, **options: Any) -> Any:
    name = name.lower().replace("sha3-", "sha3_").replace("-", "")
    if name in ("blake2b", "blake2s"):
        return (blake2b if name == "blake2b" else blake2s)(data, **options)
    return _digest.new(name, data, **options)


def file_digest(fileobj: Any, digest: Any, /) -> Any:
    state = new(digest) if isinstance(digest, str) else digest()
    while chunk := fileobj.read(1 << 18):
        state.update(chunk)
    return state


def pbkdf2_hmac(hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None) -> bytes:
    from hmac import HMAC

    if iterations < 1:
        raise ValueError("iteration value must be greater than 0.")
    keyed = HMAC(password, None, hash_name)
    size, derived = keyed.digest_size, b""
    while len(derived) < (dklen or size):
        link, mixed = salt + (len(derived) // size + 1).to_bytes(4, "big"), 0
        for _ in range(iterations):
            mac = keyed.copy()
            mac.update(link)
            link = mac.digest()
            mixed ^= int.from_bytes(link, "big")
        derived += mixed.to_bytes(size, "big")
    return derived[: dklen or size]
