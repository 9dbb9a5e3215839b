"""Decimal numbers as text. A number is a sign, digits as an int, an exponent, and a name if it is not finite."""

from __future__ import annotations

from _decimal_context import digit_count, shift_right

_CHUNK = 4000  # below the limit on conversions between int and str


def digits_text(n: int) -> str:
    if n.bit_length() < 3 * _CHUNK:
        return str(n)
    half = digit_count(n) // 2
    high, low = divmod(n, 10**half)
    return digits_text(high) + digits_text(low).zfill(half)


def _digits_value(text: str) -> int:
    half = len(text) // 2
    return int(text) if len(text) < _CHUNK else _digits_value(text[:-half]) * 10**half + _digits_value(text[-half:])


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def parse(text: str) -> tuple | None:
    text = text.strip().replace("_", "").lower()
    sign, body = int(text.startswith("-")), _unsigned(text)
    if body in ("inf", "infinity", "nan"):
        return sign, 0, 0, "NaN" if body == "nan" else "Infinity"
    mantissa, marker, exponent = body.partition("e")
    whole, _, fraction = mantissa.partition(".")
    if not (whole + fraction).isdecimal() or (marker and not _unsigned(exponent).isdecimal()):
        return None
    return sign, _digits_value(whole + fraction), int(exponent or 0) - len(fraction), ""


def _pointed(text: str, whole: int) -> str:
    """Puts the point after this many digits."""
    if whole >= len(text):
        return text.ljust(whole, "0")
    return text[:whole] + "." + text[whole:] if whole > 0 else "0." + "0" * -whole + text


def general(digits: int, exponent: int, engineering: bool = False) -> str:
    text = digits_text(digits)
    whole = len(text) + exponent
    if exponent <= 0 and whole > -6:
        return _pointed(text, whole)
    shown = 1 if not engineering else (whole - 1) % 3 + 1 if digits else (whole + 1) % 3 - 1
    return _pointed(text, shown) + (f"E{whole - shown:+}" if whole != shown else "")


def _body(digits: int, exponent: int, kind: str, precision: int | None, rounded: Callable) -> str:
    count = digit_count(digits)
    if kind in "f%":
        exponent += 2 * (kind == "%")
        if precision is not None:
            digits, exponent = rounded(digits, -precision - exponent), -precision
        return _pointed(digits_text(digits), digit_count(digits) + (exponent if digits else min(exponent, 0)))
    wanted = count if precision is None else precision + 1 if kind == "e" else min(max(precision, 1), count)
    digits, exponent = rounded(digits, count - wanted), exponent + count - wanted
    if digit_count(digits) > wanted:
        digits, exponent = digits // 10, exponent + 1
    if kind == "g":
        return general(digits, exponent).lower()
    return _pointed(digits_text(digits).zfill(wanted), 1) + f"e{exponent + (wanted - 1) * (1 if digits else 2):+}"


def _grouped(whole: str) -> str:
    return ",".join(whole[max(end - 3, 0) : end] for end in range((len(whole) - 1) % 3 + 1, len(whole) + 1, 3))


def formatted(number: tuple, spec: str, rounding: str) -> str:
    negative, digits, exponent, special = number
    cut = 2 if spec[1:2] and spec[1] in "<>^=" else 1 if spec[:1] and spec[0] in "<>^=" else 0
    fill, align, rest = spec[0] if cut == 2 else " ", spec[:cut][-1:] or ">", spec[cut:]
    sign, kind = rest[:1] if rest[:1] in "+- " else "", rest[-1:] if rest[-1:] in "eEfFgGn%" else ""
    width, point, precision = rest.removeprefix(sign).removesuffix(kind).partition(".")
    width, grouping = width.removesuffix(","), width.endswith(",")
    if not (width or "0").isdigit() or (point and not precision.isdigit()):
        raise ValueError("invalid format string")
    kind = kind.replace("n", "g") or "G"

    def rounded(digits: int, places: int) -> int:
        return shift_right(digits, places, negative, rounding)[0] if places > 0 else digits * 10**-places

    body = special or _body(digits, exponent, kind.lower(), int(precision) if point else None, rounded)
    body = (body.upper() if kind.isupper() and not special else body) + "%" * (kind == "%")
    sign, size, tail = "-" if negative else sign.strip("-"), int(width or 0), body.lstrip("0123456789")
    whole, group = body.removesuffix(tail), _grouped if grouping else str
    while width.startswith("0") and not cut and not special and len(sign + group(whole) + tail) < size:
        whole = "0" + whole
    body = group(whole) + tail
    return (
        sign + body.rjust(size - len(sign), fill) if align == "=" else format(sign + body, f"{fill}{align}{size or ''}")
    )
