"""The codings of audioop, over 16-bit samples: G.711's mu-law and A-law, and IMA ADPCM."""

from __future__ import annotations

# fmt: off
_STEPS = (
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
    118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
    1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
    6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
    32767,
)
# fmt: on


def to_ulaw(sample: int) -> int:
    size = min(abs(sample >> 2) + 33, 0x1FFF)
    segment = size.bit_length() - 6
    return (segment << 4 | size >> (segment + 1) & 15) ^ (0x7F if sample < 0 else 0xFF)


def from_ulaw(code: int) -> int:
    size = ((~code & 15) * 8 + 132 << (~code >> 4 & 7)) - 132
    return size if code & 0x80 else -size


def to_alaw(sample: int) -> int:
    size = (~sample if sample < 0 else sample) >> 3
    segment = max(size.bit_length() - 5, 0)
    return (segment << 4 | size >> max(segment, 1) & 15) ^ (0x55 if sample < 0 else 0xD5)


def from_alaw(code: int) -> int:
    segment, size = (code ^ 0x55) >> 4 & 7, ((code ^ 0x55) & 15) * 16 + 8
    size = size + 256 << (segment - 1) if segment else size
    return size if code & 0x80 else -size


class Adpcm:
    """A code is a sign and three bits, which count the step, its half and its quarter."""

    def __init__(self, state: tuple[int, int] | None) -> None:
        if state is not None and not isinstance(state, tuple):
            raise TypeError("state must be a tuple or None")
        if state is not None and not (len(state) == 2 and all(isinstance(part, int) for part in state)):
            raise TypeError("illegal state argument")
        self.predicted, self.level = state or (0, 0)
        if not (-0x8000 <= self.predicted < 0x8000 and 0 <= self.level < len(_STEPS)):
            raise ValueError("bad state")

    def expand(self, code: int) -> int:
        step = _STEPS[self.level]
        change = (step >> 3) + sum(step >> shift for shift in range(3) if code & 4 >> shift)
        self.predicted = max(-0x8000, min(self.predicted + (-change if code & 8 else change), 0x7FFF))
        self.level = max(0, min(self.level + (2 * (code & 3) + 2 if code & 4 else -1), len(_STEPS) - 1))
        return self.predicted

    def shrink(self, sample: int) -> int:
        code, rest = 8 * (sample < self.predicted), abs(sample - self.predicted)
        for shift in range(3):
            if rest >= (part := _STEPS[self.level] >> shift):
                code, rest = code | 4 >> shift, rest - part
        self.expand(code)
        return code
