"""URLs as text (RFC 3986)."""

from __future__ import annotations

from collections import namedtuple

_UNRESERVED = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~"
_HIERARCHICAL = (
    "",
    "http",
    "https",
    "ftp",
    "sftp",
    "file",
    "ws",
    "wss",
    "svn",
    "svn+ssh",
    "nfs",
    "git",
    "git+ssh",
    "rtsp",
)


class _Authority:
    def _user(self) -> tuple:
        return self.netloc.rpartition("@")[0].partition(":") if "@" in self.netloc else (None, "", None)

    def _host(self) -> tuple[str, str]:
        text = self.netloc.rpartition("@")[2]
        host, _, port = text[1:].partition("]") if text.startswith("[") else text.partition(":")
        return host, port.removeprefix(":")

    username = property(lambda self: self._user()[0])
    password = property(lambda self: self._user()[2] if self._user()[1] else None)
    hostname = property(lambda self: self._host()[0].lower() or None)

    @property
    def port(self) -> int | None:
        text = self._host()[1]
        if text and not (text.isascii() and text.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {text!r}")
        if text and int(text) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(text) if text else None


class SplitResult(namedtuple("SplitResult", "scheme netloc path query fragment"), _Authority):
    def geturl(self) -> str:
        return urlunsplit(self)


class ParseResult(namedtuple("ParseResult", "scheme netloc path params query fragment"), _Authority):
    def geturl(self) -> str:
        return urlunparse(self)


DefragResult = namedtuple("DefragResult", "url fragment")


def urlsplit(url: str, scheme: str = "", allow_fragments: bool = True) -> SplitResult:
    if not isinstance(url, str):
        raise TypeError(f"a URL must be str, not {type(url).__name__}")
    rest = url.lstrip("".join(map(chr, range(33)))).translate(dict.fromkeys(b"\t\r\n"))
    head, colon, tail = rest.partition(":")
    if colon and head.isascii() and head[:1].isalpha() and all(char.isalnum() or char in "+-." for char in head):
        scheme, rest = head.lower(), tail
    netloc = fragment = ""
    if rest.startswith("//"):
        end = next((place for place in range(2, len(rest)) if rest[place] in "/?#"), len(rest))
        netloc, rest = rest[2:end], rest[end:]
        if ("[" in netloc) != ("]" in netloc):
            raise ValueError("Invalid IPv6 URL")
    if allow_fragments:
        rest, _, fragment = rest.partition("#")
    path, _, query = rest.partition("?")
    return SplitResult(scheme, netloc, path, query, fragment)


def urlparse(url: str, scheme: str = "", allow_fragments: bool = True) -> ParseResult:
    parts = urlsplit(url, scheme, allow_fragments)
    folder, slash, last = parts.path.rpartition("/")
    last, _, params = (
        last.partition(";")
        if parts.scheme in ("", "http", "https", "ftp", "sftp", "rtsp", "sip", "tel")
        else (last, "", "")
    )
    return ParseResult(*parts[:2], folder + slash + last, params, *parts[3:])


def urlunsplit(components: Iterable[str]) -> str:
    scheme, netloc, path, query, fragment = (part or "" for part in components)
    if netloc or (scheme and scheme in _HIERARCHICAL and not path.startswith("//")):
        path = "//" + netloc + (path and "/" + path.removeprefix("/"))
    return (scheme and scheme + ":") + path + (query and "?" + query) + (fragment and "#" + fragment)


def urlunparse(components: Iterable[str]) -> str:
    scheme, netloc, path, params, query, fragment = components
    return urlunsplit((scheme, netloc, f"{path};{params}" if params else path, query, fragment))


def urldefrag(url: str) -> DefragResult:
    return DefragResult(*url.partition("#")[::2])


def urljoin(base: str, url: str) -> str:
    start = urlsplit(base)
    step = urlsplit(url, start.scheme)
    if not base or not url or step.scheme != start.scheme or step.scheme not in _HIERARCHICAL:
        return url or base
    if step.netloc:
        return step.geturl()
    if not step.path:
        return start._replace(query=step.query or start.query, fragment=step.fragment).geturl()
    names, kept = step.path.split("/"), []
    if names[0]:
        names = (start.path.split("/")[:-1] or [""] * bool(start.netloc)) + names
        names[1:-1] = [name for name in names[1:-1] if name]
    for name in names + [""] * (names[-1] in (".", "..")):
        if name == "..":
            del kept[-1:]
        elif name != ".":
            kept.append(name)
    return step._replace(netloc=start.netloc, path="/".join(kept) or "/").geturl()


def quote(string: str | bytes, safe: str | bytes = "/", encoding: str | None = None, errors: str | None = None) -> str:
    if not isinstance(string, (str, bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    data = string.encode(encoding or "utf-8", errors or "strict") if isinstance(string, str) else string
    plain = _UNRESERVED + (safe.encode("ascii", "ignore") if isinstance(safe, str) else safe)
    return "".join(chr(byte) if byte in plain else f"%{byte:02X}" for byte in data)


quote_from_bytes = quote


def quote_plus(string: str | bytes, safe: str = "", encoding: str | None = None, errors: str | None = None) -> str:
    return quote(string, safe + " ", encoding, errors).replace(" ", "+")


def unquote_to_bytes(string: str | bytes) -> bytes:
    first, *others = (string.encode() if isinstance(string, str) else string).split(b"%")
    return first + b"".join(
        bytes([int(part[:2], 16)]) + part[2:]
        if len(part) > 1 and not part[:2].strip(b"0123456789abcdefABCDEF")
        else b"%" + part
        for part in others
    )


def unquote(string: str | bytes, encoding: str = "utf-8", errors: str = "replace") -> str:
    return unquote_to_bytes(string.encode(encoding) if isinstance(string, str) else string).decode(encoding, errors)


def unquote_plus(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


def urlencode(
    query: Any,
    doseq: bool = False,
    safe: str = "",
    encoding: str | None = None,
    errors: str | None = None,
    quote_via: Callable = quote_plus,
) -> str:
    def quoted(value: Any) -> str:
        return quote_via(value if isinstance(value, bytes) else str(value), safe, encoding, errors)

    fields = []
    for name, value in query.items() if hasattr(query, "items") else query:
        several = doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes))
        fields += [f"{quoted(name)}={quoted(item)}" for item in (value if several else [value])]
    return "&".join(fields)


def parse_qsl(
    qs: str,
    keep_blank_values: bool = False,
    strict_parsing: bool = False,
    *,
    encoding: str = "utf-8",
    errors: str = "replace",
    separator: str = "&",
) -> list[tuple[str, str]]:
    pairs = []
    for field in qs.split(separator) if qs else ():
        name, equals, value = field.partition("=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if value or (field and keep_blank_values):
            pairs.append((unquote_plus(name, encoding, errors), unquote_plus(value, encoding, errors)))
    return pairs


def parse_qs(qs: str, *args: Any, **options: Any) -> dict[str, list[str]]:
    found = {}
    for name, value in parse_qsl(qs, *args, **options):
        found.setdefault(name, []).append(value)
    return found
