"""Compression in the formats of xz and lzma."""

from __future__ import annotations

import _packers
import _xz
from _xz import LZMAError

FORMAT_AUTO, FORMAT_XZ, FORMAT_ALONE, FORMAT_RAW = range(4)
CHECK_NONE, CHECK_CRC32, CHECK_CRC64, CHECK_SHA256, CHECK_ID_MAX, CHECK_UNKNOWN = 0, 1, 4, 10, 15, 16
FILTER_DELTA, FILTER_X86, FILTER_POWERPC, FILTER_IA64, FILTER_ARM, FILTER_ARMTHUMB, FILTER_SPARC = range(3, 10)
FILTER_LZMA1, FILTER_LZMA2 = 0x4000000000000001, 0x21
MF_HC3, MF_HC4, MF_BT2, MF_BT3, MF_BT4 = 3, 4, 18, 19, 20
MODE_FAST, MODE_NORMAL = 1, 2
PRESET_DEFAULT, PRESET_EXTREME = 6, 1 << 31
_WINDOW_BITS = (18, 20, 21, 22, 22, 23, 23, 24, 25, 26)
_OPTIONS = {"id", "preset", "dict_size", "lc", "lp", "pb", "mode", "nice_len", "mf", "depth"}


def is_check_supported(check_id: int, /) -> bool:
    return check_id in (CHECK_NONE, CHECK_CRC32, CHECK_CRC64, CHECK_SHA256)


def _row(spec: dict) -> tuple:
    """A filter as _xz takes it. Of the options that tune the search, only the preset has an effect."""
    if not hasattr(spec, "keys"):
        raise TypeError("Filter specifier must be a dict or dict-like object")
    if "id" not in spec:
        raise ValueError('Filter specifier must have an "id" entry')
    kind = spec["id"]
    if FILTER_DELTA <= kind <= FILTER_SPARC:
        title, option, default = ("delta", "dist", 1) if kind == FILTER_DELTA else ("BCJ", "start_offset", 0)
        if spec.keys() - {"id", option}:
            raise ValueError(f"Invalid filter specifier for {title} filter")
        if not default <= spec.get(option, default) <= (256 if default else 0xFFFFFFFF):
            raise LZMAError("Invalid or unsupported options")
        return kind, 0, 0, 0, 0, 0, spec.get(option, default)
    if kind not in (FILTER_LZMA1, FILTER_LZMA2):
        raise ValueError(f"Invalid filter ID: {kind}")
    if spec.keys() - _OPTIONS:
        raise ValueError("Invalid filter specifier for LZMA filter")
    if (level := spec.get("preset", PRESET_DEFAULT) & ~PRESET_EXTREME) < 0:
        raise OverflowError("can't convert negative int to unsigned")
    lc, lp, pb = spec.get("lc", 3), spec.get("lp", 0), spec.get("pb", 2)
    if level > 9 or min(lc, lp, pb) < 0 or max(lc + lp, pb) > 4 or not 0 <= spec.get("dict_size", 0) < 1 << 32:
        raise LZMAError("Invalid or unsupported options")
    return kind, lc, lp, pb, max(spec.get("dict_size", 1 << _WINDOW_BITS[level]), 4096), 4 + 6 * level, 0


def _chain(filters: Sequence) -> list[tuple]:
    if isinstance(filters, dict):
        raise TypeError("dict is not a sequence")
    if not 1 <= len(filters) <= 4:
        raise LZMAError("Too many filters - liblzma supports a maximum of 4" if filters else "No filters")
    return [_row(filters[i]) for i in range(len(filters))]


class LZMACompressor(_packers.Compressor):
    def __init__(
        self, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Sequence | None = None
    ) -> None:
        if range(format, check).start not in (FORMAT_XZ, FORMAT_ALONE, FORMAT_RAW):
            raise ValueError(f"Invalid container format: {format}")
        if format != FORMAT_XZ and check not in (-1, CHECK_NONE):
            raise LZMAError("Integrity checks are only supported by FORMAT_XZ")
        if check != -1 and not is_check_supported(check):
            raise LZMAError("Unsupported integrity check")
        if filters is not None and preset is not None:
            raise ValueError("Cannot specify both preset and filter chain")
        if filters is None and format == FORMAT_RAW:
            raise ValueError("Must specify filters for FORMAT_RAW")
        if filters is None:
            kind = FILTER_LZMA2 if format == FORMAT_XZ else FILTER_LZMA1
            filters = [{"id": kind, "preset": PRESET_DEFAULT if preset is None else preset}]
        chain = _chain(filters)
        if format == FORMAT_ALONE and [row[0] for row in chain] != [FILTER_LZMA1]:
            raise ValueError("Invalid filter chain for FORMAT_ALONE - must be a single LZMA1 filter")
        if format == FORMAT_XZ and chain[-1][0] != FILTER_LZMA2:
            raise LZMAError("Invalid or unsupported options")
        self._encoder = _xz.encoder(format, CHECK_CRC64 if check == -1 else check, chain)


class LZMADecompressor(_packers.Decompressor):
    check = property(lambda self: _xz.check(self._decoder))

    def __init__(self, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Sequence | None = None) -> None:
        if not FORMAT_AUTO <= format <= FORMAT_RAW:
            raise ValueError(f"Invalid container format: {format}")
        if format == FORMAT_RAW and memlimit is not None:
            raise ValueError("Cannot specify memory limit with FORMAT_RAW")
        if format == FORMAT_RAW and filters is None:
            raise ValueError("Must specify filters for FORMAT_RAW")
        if format != FORMAT_RAW and filters is not None:
            raise ValueError("Cannot specify filters except with FORMAT_RAW")
        check = CHECK_UNKNOWN if format <= FORMAT_XZ else CHECK_NONE
        self._decoder = _xz.decoder(format, check, [] if filters is None else _chain(filters), memlimit)


def _encode_filter_properties(filter: dict, /) -> bytes:
    return _xz.encode_properties([_row(filter)])


def _decode_filter_properties(filter_id: int, encoded_props: bytes, /) -> dict:
    lc, lp, pb, window, parameter = _xz.decode_properties(filter_id, encoded_props)
    options = {
        FILTER_LZMA1: {"lc": lc, "lp": lp, "pb": pb, "dict_size": window},
        FILTER_LZMA2: {"dict_size": window},
        FILTER_DELTA: {"dist": parameter},
    }
    return {"id": filter_id, **options.get(filter_id, {"start_offset": parameter} if parameter else {})}
