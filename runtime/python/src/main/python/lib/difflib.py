"""Differences between sequences, by Ratcliff and Obershelp's longest matching blocks."""

from __future__ import annotations

from collections import Counter, namedtuple

__all__ = (
    "Differ IS_CHARACTER_JUNK IS_LINE_JUNK Match SequenceMatcher context_diff get_close_matches ndiff restore "
    "unified_diff"
).split()

Match = namedtuple("Match", "a b size")


class SequenceMatcher:
    def __init__(
        self, isjunk: Callable | None = None, a: Sequence = "", b: Sequence = "", autojunk: bool = True
    ) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.set_seqs(a, b)

    def set_seqs(self, a: Sequence, b: Sequence) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence) -> None:
        self.a, self._blocks = a, None

    def set_seq2(self, b: Sequence) -> None:
        self.b, self._blocks, places = b, None, {}
        for place, item in enumerate(b):
            places.setdefault(item, []).append(place)
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        most = len(b) // 100 + 1 if self.autojunk and len(b) >= 200 else len(b)
        self.bpopular = {item for item in places if len(places[item]) > most} - self.bjunk
        self.b2j = {item: found for item, found in places.items() if len(found) <= most and item not in self.bjunk}

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        a, b = self.a, self.b
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        left, right, size, runs = alo, blo, 0, {}
        for i in range(alo, ahi):
            # For each place in b, the length of the common run that ends there and at i.
            runs = {j: runs.get(j - 1, 0) + 1 for j in self.b2j.get(a[i], ()) if blo <= j < bhi}
            for j, length in runs.items():
                if length > size:
                    left, right, size = i - length + 1, j - length + 1, length
        for junk in (False, True):
            while left > alo and right > blo and a[left - 1] == b[right - 1] and (b[right - 1] in self.bjunk) == junk:
                left, right, size = left - 1, right - 1, size + 1
            while (
                left + size < ahi
                and right + size < bhi
                and a[left + size] == b[right + size]
                and (b[right + size] in self.bjunk) == junk
            ):
                size += 1
        return Match(left, right, size)

    def get_matching_blocks(self) -> list[Match]:
        if self._blocks is None:
            found, regions = [], [(0, len(self.a), 0, len(self.b))]
            for alo, ahi, blo, bhi in regions:
                i, j, size = self.find_longest_match(alo, ahi, blo, bhi)
                if size:
                    found.append(Match(i, j, size))
                    regions += (alo, i, blo, j), (i + size, ahi, j + size, bhi)
            blocks = []
            for block in sorted(found):
                if blocks and block.a - blocks[-1].a == block.b - blocks[-1].b == blocks[-1].size:
                    blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + block.size)
                else:
                    blocks.append(block)
            self._blocks = [*blocks, Match(len(self.a), len(self.b), 0)]
        return self._blocks

    def get_opcodes(self) -> list[tuple]:
        steps, i, j = [], 0, 0
        for left, right, size in self.get_matching_blocks():
            if i < left or j < right:
                steps.append(("insert" if i == left else "delete" if j == right else "replace", i, left, j, right))
            i, j = left + size, right + size
            if size:
                steps.append(("equal", left, i, right, j))
        return steps

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[tuple]]:
        steps, group = self.get_opcodes(), []
        for place, step in enumerate(steps):
            tag, i1, i2, j1, j2 = step
            last, kept = place == len(steps) - 1, min(n, i2 - i1)
            if tag != "equal" or (group and not last and i2 - i1 <= 2 * n):
                group.append(step)
                continue
            if group:
                yield [*group, (tag, i1, i1 + kept, j1, j1 + kept)]
            group = [] if last else [(tag, i2 - kept, i2, j2 - kept, j2)]
        if group:
            yield group

    def _share(self, matches: int) -> float:
        total = len(self.a) + len(self.b)
        return 2.0 * matches / total if total else 1.0

    def ratio(self) -> float:
        return self._share(sum(block.size for block in self.get_matching_blocks()))

    def quick_ratio(self) -> float:
        return self._share((Counter(self.a) & Counter(self.b)).total())

    def real_quick_ratio(self) -> float:
        return self._share(min(len(self.a), len(self.b)))


def get_close_matches(word: Sequence, possibilities: Iterable, n: int = 3, cutoff: float = 0.6) -> list:
    if n <= 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0 <= cutoff <= 1:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher, scored = SequenceMatcher(b=word), []
    for candidate in possibilities:
        matcher.set_seq1(candidate)
        if matcher.real_quick_ratio() >= cutoff and matcher.ratio() >= cutoff:
            scored.append((matcher.ratio(), candidate))
    return [candidate for _, candidate in sorted(scored, reverse=True)[:n]]


def _marked(mark: str, lines: Iterable[str]) -> list[str]:
    return [mark + line for line in lines]


def _heading(mark: str, name: str, date: str, end: str) -> str:
    return f"{mark} {name}" + (date and "\t" + date) + end


def _unified_span(start: int, stop: int) -> str:
    return str(stop) if stop - start == 1 else f"{start + (stop > start)},{stop - start}"


def unified_diff(
    a: Sequence,
    b: Sequence,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    for number, group in enumerate(SequenceMatcher(None, a, b).get_grouped_opcodes(n)):
        if number == 0:
            yield from (
                _heading("---", fromfile, fromfiledate, lineterm),
                _heading("+++", tofile, tofiledate, lineterm),
            )
        yield f"@@ -{_unified_span(group[0][1], group[-1][2])} +{_unified_span(group[0][3], group[-1][4])} @@{lineterm}"
        for tag, i1, i2, j1, j2 in group:
            yield from _marked(" ", a[i1:i2]) if tag == "equal" else _marked("-", a[i1:i2]) + _marked("+", b[j1:j2])


def context_diff(
    a: Sequence,
    b: Sequence,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    marks = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}
    for number, group in enumerate(SequenceMatcher(None, a, b).get_grouped_opcodes(n)):
        if number == 0:
            yield from (
                _heading("***", fromfile, fromfiledate, lineterm),
                _heading("---", tofile, tofiledate, lineterm),
            )
        yield "*" * 15 + lineterm
        for lines, column, rule, own in ((a, 1, "*", "delete"), (b, 3, "-", "insert")):
            start, stop = group[0][column], group[-1][column + 1]
            yield f"{rule * 3} {stop if stop - start < 2 else f'{start + 1},{stop}'} {rule * 4}{lineterm}"
            if any(step[0] in ("replace", own) for step in group):
                for step in group:
                    yield from _marked(marks[step[0]], lines[step[column] : step[column + 1]])


def IS_LINE_JUNK(line: str) -> bool:
    return line.strip() in ("", "#")


def IS_CHARACTER_JUNK(ch: str) -> bool:
    return ch in " \t"


class Differ:
    def __init__(self, linejunk: Callable | None = None, charjunk: Callable | None = None) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Sequence, b: Sequence) -> Iterator[str]:
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            yield from _marked("  ", a[i1:i2]) if tag == "equal" else self._changed(a[i1:i2], b[j1:j2])

    def _anchor(self, old: Sequence, new: Sequence) -> tuple[int, int] | None:
        """The most similar pair of lines that differ, or failing that the first equal pair."""
        similar, equal, best = None, None, 0.74
        for j, line in enumerate(new):
            matcher = SequenceMatcher(self.charjunk, b=line)
            for i, other in enumerate(old):
                matcher.set_seq1(other)
                if other == line:
                    equal = equal or (i, j)
                elif matcher.real_quick_ratio() > best and matcher.ratio() > best:
                    similar, best = (i, j), matcher.ratio()
        return similar if best >= 0.75 else equal

    def _changed(self, old: Sequence, new: Sequence) -> list[str]:
        anchor = self._anchor(old, new)
        if anchor is None:
            removed, added = _marked("- ", old), _marked("+ ", new)
            return added + removed if len(added) < len(removed) else removed + added
        i, j = anchor
        middle = ["  " + old[i]] if old[i] == new[j] else list(self._annotated(old[i], new[j]))
        return self._changed(old[:i], new[:j]) + middle + self._changed(old[i + 1 :], new[j + 1 :])

    def _annotated(self, old: str, new: str) -> Iterator[str]:
        steps = SequenceMatcher(self.charjunk, old, new).get_opcodes()
        for line, column, sign in ((old, 1, "-"), (new, 3, "+")):
            yield f"{sign} {line}"
            signs = "".join(
                {"equal": " ", "replace": "^"}.get(step[0], sign) * (step[column + 1] - step[column]) for step in steps
            )
            guide = "".join(
                char if mark == " " and char.isspace() else mark for char, mark in zip(line, signs)
            ).rstrip()
            if guide:
                yield f"? {guide}\n"


def ndiff(
    a: Sequence, b: Sequence, linejunk: Callable | None = None, charjunk: Callable | None = IS_CHARACTER_JUNK
) -> Iterator[str]:
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    if which not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    return (line[2:] for line in delta if line[:2] in ("  ", "- " if which == 1 else "+ "))
