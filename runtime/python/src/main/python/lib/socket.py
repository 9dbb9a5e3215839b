"""Lets a package import socket. Using the network raises."""

from __future__ import annotations

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM = 1, 2
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE, IPPROTO_TCP, TCP_NODELAY = 1, 2, 9, 6, 1
AI_PASSIVE = 1
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
has_ipv6 = False
error, timeout = OSError, TimeoutError
_GLOBAL_DEFAULT_TIMEOUT = object()
_timeout = None


class gaierror(OSError):
    pass


class herror(OSError):
    pass


def create_connection(*args: Any, **kwargs: Any) -> None:
    raise PermissionError(1, "a guest has no network")


create_server = socketpair = getaddrinfo = gethostbyname = gethostbyname_ex = gethostbyaddr = create_connection


class socket:
    __init__ = create_connection


def has_dualstack_ipv6() -> bool:
    return False


def gethostname() -> str:
    return "localhost"


def getfqdn(name: str = "") -> str:
    return name or gethostname()


def getdefaulttimeout() -> float | None:
    return _timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    global _timeout
    if timeout is not None and timeout < 0:
        raise ValueError("Timeout value out of range")
    _timeout = None if timeout is None else float(timeout)


def htons(x: int, /) -> int:
    return int.from_bytes(x.to_bytes(2), "little")


def htonl(x: int, /) -> int:
    return int.from_bytes(x.to_bytes(4), "little")


ntohs, ntohl = htons, htonl


def _address(family: int, value: str | bytes) -> Any:
    import ipaddress

    if family not in (AF_INET, AF_INET6):
        raise OSError(97, "Address family not supported by protocol")
    return (ipaddress.IPv4Address if family == AF_INET else ipaddress.IPv6Address)(value)


def inet_pton(af: int, ip: str, /) -> bytes:
    try:
        return _address(af, "" if "%" in ip else ip).packed
    except ValueError:
        raise OSError("illegal IP address string passed to inet_pton") from None


def inet_ntop(af: int, packed_ip: bytes, /) -> str:
    address = _address(af, b"" + packed_ip)
    return f"::ffff:{address.ipv4_mapped}" if af == AF_INET6 and address.ipv4_mapped else str(address)


def inet_aton(ip_addr: str, /) -> bytes:
    """As in C, a part may be octal or hexadecimal, and the last fills the bytes that are left."""
    parts = ip_addr.partition(" ")[0].lower().split(".")
    try:
        if len(parts) > 4 or not all(part.isascii() and part.isalnum() for part in parts):
            raise ValueError
        *first, last = (int(part, 16 if part[:2] == "0x" else 8 if part[0] == "0" else 10) for part in parts)
        return bytes(first) + last.to_bytes(4 - len(first))
    except (ValueError, OverflowError):
        raise OSError("illegal IP address string passed to inet_aton") from None


def inet_ntoa(packed_ip: bytes, /) -> str:
    if len(packed_ip) != 4:
        raise OSError("packed IP wrong length")
    return ".".join(map(str, b"" + packed_ip))
