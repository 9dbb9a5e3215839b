"""Lets a package import socket. Using the network raises."""

from __future__ import annotations

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM = 1, 2
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE, IPPROTO_TCP, TCP_NODELAY = 1, 2, 9, 6, 1
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
has_ipv6 = False
error, timeout = OSError, TimeoutError
_GLOBAL_DEFAULT_TIMEOUT = object()


class gaierror(OSError):
    pass


class herror(OSError):
    pass


def create_connection(*args: Any, **kwargs: Any) -> None:
    raise PermissionError(1, "a guest has no network")


create_server = socketpair = getaddrinfo = gethostbyname = gethostbyname_ex = gethostbyaddr = create_connection


class socket:
    __init__ = create_connection


def gethostname() -> str:
    return "localhost"


def getfqdn(name: str = "") -> str:
    return name or gethostname()


def getdefaulttimeout() -> None:
    return None
