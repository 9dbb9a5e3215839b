"""Shows the time zones as files, to the packages that look for them where a distribution has them."""

from __future__ import annotations

FOLDER = "/usr/share/zoneinfo/"
_LIMIT = 2**31


def _changes(zone: Any) -> list[tuple]:
    """Each time at which a zone changes, with what it changes to. Its rule for the future is written out."""
    changes, rule = list(zip(zone._trans_utc, zone._ttinfos)), zone._tz_after
    last = changes[-1][0] if changes else -_LIMIT
    for year in range(1970, 2038) if hasattr(rule, "transitions") else ():
        pairs = zip(rule.transitions(year), (rule.std, rule.dst), (rule.dst, rule.std))
        coming = [(local - int(before.utcoff.total_seconds()), after) for local, before, after in pairs]
        changes += sorted((change for change in coming if change[0] > last), key=lambda change: change[0])
    earliest = [kind for time, kind in changes if time <= -_LIMIT] or [zone._tti_before or getattr(rule, "std", rule)]
    return [(-_LIMIT, earliest[-1]), *(change for change in changes if -_LIMIT < change[0] < _LIMIT)]


def _zones(key: str) -> bytes | None:
    """Gives a file of TZif's version 1, which is all that dateutil and pytz read. Go's copy leaves that part empty."""
    import struct
    from zoneinfo import ZoneInfo

    from _zones import ZONES

    if key not in ZONES:
        return None
    changes = _changes(ZoneInfo(key))
    described = [(int(kind.utcoff.total_seconds()), bool(kind.dstoff), kind.tzname + "\0") for _, kind in changes]
    kinds = list(dict.fromkeys(described))
    names = "".join(dict.fromkeys(name for _, _, name in kinds))
    return b"".join(
        [
            struct.pack(">4s16x6l", b"TZif", 0, 0, 0, len(changes), len(kinds), len(names)),
            struct.pack(f">{len(changes)}l", *(time for time, _ in changes)),
            bytes(map(kinds.index, described)),
            *(struct.pack(">lBB", offset, is_summer, names.index(name)) for offset, is_summer, name in kinds),
            names.encode(),
        ]
    )


def content(path: Any) -> bytes | None:
    if isinstance(path, str) and path.startswith(FOLDER):
        try:
            return _zones(path.removeprefix(FOLDER))
        except ImportError:
            pass
    return None
