"""Operations on fragments of sound: signed little-endian samples of one to four bytes."""

from __future__ import annotations

import builtins as _builtins
import math as _math
import warnings as _warnings

import _audio_codings
import _unbound

_warnings._deprecated(__name__, remove=(3, 13))


class error(Exception):
    pass


def _checked(fragment: bytes, width: int, channels: int = 1) -> bytes:
    data = bytes(memoryview(fragment))
    if not 1 <= width <= 4:
        raise error("Size should be 1, 2, 3 or 4")
    if len(data) % (width * channels):
        raise error("not a whole number of frames")
    return data


def _samples(fragment: bytes, width: int, channels: int = 1) -> list[int]:
    data = _checked(fragment, width, channels)
    return [int.from_bytes(data[at : at + width], "little", signed=True) for at in range(0, len(data), width)]


def _packed(samples: Iterable, width: int) -> bytes:
    """A sample that does not fit wraps around."""
    _checked(b"", width)
    mask = (1 << 8 * width) - 1
    return b"".join([(sample & mask).to_bytes(width, "little") for sample in samples])


def _clipped(values: Iterable, width: int) -> bytes:
    top = 1 << 8 * width - 1
    return _packed([top - 1 if each >= top else _math.floor(each) if each > -top else -top for each in values], width)


def _resized(samples: Iterable, width: int, new_width: int) -> list[int]:
    _checked(b"", width), _checked(b"", new_width)
    return [sample << 8 * new_width >> 8 * width for sample in samples]


def getsample(fragment: bytes, width: int, index: int, /) -> int:
    data = _checked(fragment, width)
    if not 0 <= index < len(data) // width:
        raise error("Index out of range")
    return _samples(data[index * width : (index + 1) * width], width)[0]


def max(fragment: bytes, width: int, /) -> int:
    return _builtins.max(map(abs, _samples(fragment, width)), default=0)


def minmax(fragment: bytes, width: int, /) -> tuple[int, int]:
    samples = _samples(fragment, width)
    return min(samples, default=2**31 - 1), _builtins.max(samples, default=-(2**31))


def avg(fragment: bytes, width: int, /) -> int:
    samples = _samples(fragment, width)
    return sum(samples) // (len(samples) or 1)


def _dot(first: list[int], second: list[int]) -> float:
    total = 0.0
    for a, b in zip(first, second):
        total += float(a) * b
    return total


def rms(fragment: bytes, width: int, /) -> int:
    samples = _samples(fragment, width)
    return int(_math.sqrt(_dot(samples, samples) / (len(samples) or 1)))


def _swings(fragment: bytes, width: int) -> list[int]:
    """The distances between each peak or trough and the next."""
    samples = _samples(fragment, width)
    levels = samples[:1] + [b for a, b in zip(samples, samples[1:]) if a != b]
    turns = [b for a, b, c in zip(levels, levels[1:], levels[2:]) if (a < b) != (b < c)]
    return [abs(a - b) for a, b in zip(turns, turns[1:])]


def avgpp(fragment: bytes, width: int, /) -> int:
    swings = _swings(fragment, width)
    return sum(swings) // (len(swings) or 1)


def maxpp(fragment: bytes, width: int, /) -> int:
    return _builtins.max(_swings(fragment, width), default=0)


def cross(fragment: bytes, width: int, /) -> int:
    samples = _samples(fragment, width)
    return sum((a < 0) != (b < 0) for a, b in zip(samples, samples[1:])) if samples else -1


def _shorts(fragment: bytes) -> list[int]:
    if memoryview(fragment).nbytes % 2:
        raise error("Strings should be even-sized")
    return _samples(fragment, 2)


def _ratio(dividend: float, energy: float) -> float:
    return dividend / energy if energy else _math.nan


def _energies(samples: list[int], length: int) -> list[float]:
    """The sum of the squares in each run of that length."""
    energies = [_dot(samples[:length], samples)]
    for leaving, entering in zip(samples, samples[length:]):
        energies.append(energies[-1] + entering * entering - leaving * leaving)
    return energies


def findfactor(fragment: bytes, reference: bytes, /) -> float:
    samples, wanted = _shorts(fragment), _shorts(reference)
    if len(samples) != len(wanted):
        raise error("Samples should be same size")
    return _ratio(_dot(samples, wanted), _dot(wanted, wanted))


def findfit(fragment: bytes, reference: bytes, /) -> tuple[int, float]:
    samples, wanted = _shorts(fragment), _shorts(reference)
    if len(samples) < len(wanted):
        raise error("First sample should be longer")
    own, energies = _dot(wanted, wanted), _energies(samples, len(wanted))
    products = [_dot(samples[at : at + len(wanted)], wanted) for at in range(len(energies))]
    misfits = [_ratio(own * energy - product * product, energy) for energy, product in zip(energies, products)]
    best = min(range(len(misfits)), key=lambda at: misfits[at])
    return best, _ratio(products[best], own)


def findmax(fragment: bytes, length: int, /) -> int:
    samples = _shorts(fragment)
    if not 0 <= length <= len(samples):
        raise error("Input sample should be longer")
    energies = _energies(samples, length)
    return energies.index(_builtins.max(energies))


def mul(fragment: bytes, width: int, factor: float, /) -> bytes:
    return _clipped([sample * factor for sample in _samples(fragment, width)], width)


def tomono(fragment: bytes, width: int, lfactor: float, rfactor: float, /) -> bytes:
    samples = _samples(fragment, width, 2)
    return _clipped([left * lfactor + right * rfactor for left, right in zip(samples[::2], samples[1::2])], width)


def tostereo(fragment: bytes, width: int, lfactor: float, rfactor: float, /) -> bytes:
    return _clipped([sample * factor for sample in _samples(fragment, width) for factor in (lfactor, rfactor)], width)


def add(fragment1: bytes, fragment2: bytes, width: int, /) -> bytes:
    samples = _samples(fragment1, width)
    if memoryview(fragment2).nbytes != len(samples) * width:
        raise error("Lengths should be the same")
    return _clipped([a + b for a, b in zip(samples, _samples(fragment2, width))], width)


def bias(fragment: bytes, width: int, bias: int, /) -> bytes:
    return _packed([sample + bias for sample in _samples(fragment, width)], width)


def reverse(fragment: bytes, width: int, /) -> bytes:
    return _packed(_samples(fragment, width)[::-1], width)


def byteswap(fragment: bytes, width: int, /) -> bytes:
    return reverse(fragment, width)[::-1]


def lin2lin(fragment: bytes, width: int, newwidth: int, /) -> bytes:
    return _packed(_resized(_samples(fragment, width), width, newwidth), newwidth)


def ratecv(
    fragment: bytes,
    width: int,
    nchannels: int,
    inrate: int,
    outrate: int,
    state: tuple | None,
    weightA: int = 1,
    weightB: int = 0,
    /,
) -> tuple[bytes, tuple]:
    if nchannels < 1:
        raise error("# of channels should be >= 1")
    if weightA < 1 or weightB < 0:
        raise error("weightA should be >= 1, weightB should be >= 0")
    samples = _resized(_samples(fragment, width, nchannels), width, 4)
    if inrate <= 0 or outrate <= 0:
        raise error("sampling rate not > 0")
    common = _math.gcd(inrate, outrate)
    inrate, outrate = inrate // common, outrate // common
    if state is not None and not isinstance(state, tuple):
        raise TypeError("state must be a tuple or None")
    # Each channel has its last two samples. The next output lies lag / outrate of their distance before the later.
    lag, pairs = (-outrate, ((0, 0),) * nchannels) if state is None else state
    if not isinstance(pairs, tuple) or not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        raise TypeError("ratecv(): illegal state argument")
    if len(pairs) != nchannels:
        raise error("illegal state argument")
    out = []
    for at in range(0, len(samples) + 1, nchannels):
        while lag >= 0:
            out += [int((earlier * lag + later * (outrate - lag)) / outrate) for earlier, later in pairs]
            lag -= inrate
        if frame := samples[at : at + nchannels]:
            pairs = [
                (last, int((weightA * new + weightB * last) / (weightA + weightB)))
                for (_, last), new in zip(pairs, frame)
            ]
            lag += outrate
    return _packed(_resized(out, 4, width), width), (lag, tuple(pairs))


def _encoded(coding: Callable, fragment: bytes, width: int) -> bytes:
    return bytes(map(coding, _resized(_samples(fragment, width), width, 2)))


def _decoded(coding: Callable, codes: bytes, width: int) -> bytes:
    return _packed(_resized(map(coding, _checked(codes, 1)), 2, width), width)


def lin2ulaw(fragment: bytes, width: int, /) -> bytes:
    return _encoded(_audio_codings.to_ulaw, fragment, width)


def ulaw2lin(fragment: bytes, width: int, /) -> bytes:
    return _decoded(_audio_codings.from_ulaw, fragment, width)


def lin2alaw(fragment: bytes, width: int, /) -> bytes:
    return _encoded(_audio_codings.to_alaw, fragment, width)


def alaw2lin(fragment: bytes, width: int, /) -> bytes:
    return _decoded(_audio_codings.from_alaw, fragment, width)


def lin2adpcm(fragment: bytes, width: int, state: tuple | None, /) -> tuple[bytes, tuple]:
    coder = _audio_codings.Adpcm(state)
    codes = _encoded(coder.shrink, fragment, width)
    return bytes(high << 4 | low for high, low in zip(codes[::2], codes[1::2])), (coder.predicted, coder.level)


def adpcm2lin(fragment: bytes, width: int, state: tuple | None, /) -> tuple[bytes, tuple]:
    coder = _audio_codings.Adpcm(state)
    codes = bytes(code for byte in _checked(fragment, 1) for code in divmod(byte, 16))
    return _decoded(coder.expand, codes, width), (coder.predicted, coder.level)


_unbound.unbind(globals())
