"""Reads the dates and times of ISO 8601. A malformed text gives None."""

from __future__ import annotations

import _civil


def _number(text: str, length: int) -> bool:
    return len(text) == length and text.isascii() and text.isdigit()


def date_length(text: str) -> int:
    dashed = text[4:5] == "-"
    return 10 if dashed and text[5:6] != "W" else 8 + 2 * (dashed and text[8:9] == "-")


def read_date(text: str) -> tuple | None:
    dashed = text[4:5] == "-"
    parts = (
        text.split("-")
        if dashed
        else [text[:4], text[4:7], text[7:]]
        if "W" in text
        else [text[:4], text[4:6], text[6:]]
    )
    year, middle, day = (*parts, "", "")[:3]
    if len(parts) > 3 or not _number(year, 4):
        return None
    if middle.startswith("W") and _number(middle[1:], 2) and _number(day or "1", 1):
        return _civil.from_ordinal(_civil.from_iso_week(int(year), int(middle[1:]), int(day or 1)))
    return (int(year), int(middle), int(day)) if _number(middle, 2) and _number(day, 2) else None


def _read_clock(text: str) -> tuple | None:
    whole, point, fraction = text.replace(",", ".").partition(".")
    parts = whole.split(":") if ":" in whole else [whole[start : start + 2] for start in range(0, len(whole), 2)]
    if not 1 <= len(parts) <= 3 or not all(_number(part, 2) for part in parts) or (point and not fraction.isdigit()):
        return None
    return (*map(int, parts), 0, 0)[:3] + (int(fraction[:6].ljust(6, "0")),)


def read_time(text: str) -> tuple | None:
    """Hour, minute, second, microsecond, and the offset in microseconds or None."""
    cut = next((place for place, char in enumerate(text) if char in "+-Z"), len(text))
    clock, zone = _read_clock(text[:cut].rstrip(" ") if cut < len(text) else text), text[cut:]
    shift = (0, 0, 0, 0) if zone in ("", "Z") else zone[0] != "Z" and _read_clock(zone[1:])
    if not clock or not shift:
        return None
    offset = ((shift[0] * 60 + shift[1]) * 60 + shift[2]) * 10**6 + shift[3]
    return (*clock, None if not zone else -offset if zone[0] == "-" else offset)
