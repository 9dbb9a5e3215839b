"""The assert methods of TestCase."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from difflib import ndiff
from pprint import pformat


def _pair(first: Any, second: Any) -> str:
    """Two long reprs lose the middle of what they share, and then of what follows."""
    texts = [repr(first), repr(second)]
    longest = max(map(len, texts))
    if longest > 80:
        shared = next((place for place, (a, b) in enumerate(zip(*texts)) if a != b), min(map(len, texts)))
        kept = 63 - (longest - shared)

        def cut(text: str, head: int, tail: int) -> str:
            return (
                f"{text[:head]}[{len(text) - head - tail} chars]{text[len(text) - tail :]}"
                if len(text) - head - tail > 12
                else text
            )

        texts = [
            cut(text[:shared], 5, max(kept, 5)) + (text[shared:] if kept > 5 else cut(text[shared:], 41, 5))
            for text in texts
        ]
    return " != ".join(texts)


def _line_diff(first: Any, second: Any) -> str:
    return "\n" + "\n".join(ndiff(pformat(first).splitlines(), pformat(second).splitlines()))


def _sequence_difference(first: Sequence, second: Sequence, kind: str) -> str:
    text = f"{kind.capitalize()}s differ: {_pair(first, second)}\n"
    place = next((place for place, (a, b) in enumerate(zip(first, second)) if a != b), None)
    if place is not None:
        text += f"\nFirst differing element {place}:\n{first[place]!r}\n{second[place]!r}\n"
    if len(first) != len(second):
        which, longer, end = (
            ("First", first, len(second)) if len(first) > len(second) else ("Second", second, len(first))
        )
        text += (
            f"\n{which} {kind} contains {len(longer) - end} additional elements.\nFirst extra "
            f"element {end}:\n{longer[end]!r}\n"
        )
    return text


class _Expectation:
    """The context manager of assertRaises and assertWarns."""

    def __init__(self, case: Assertions, expected: Any, pattern: Any, warns: bool) -> None:
        self._case, self.expected, self._pattern = case, expected, re.compile(pattern) if pattern else None
        self._catcher = warnings.catch_warnings(record=True, action="always") if warns else None
        self._culprit, self._note = "", None

    def applied(self, args: tuple, kwargs: dict) -> _Expectation | None:
        if not args:
            self._note = kwargs.get("msg")
            return self
        self._culprit = f" by {getattr(args[0], '__name__', args[0])}"
        with self:
            args[0](*args[1:], **kwargs)
        return None

    def __enter__(self) -> _Expectation:
        self.warnings = self._catcher and self._catcher.__enter__()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: Any) -> bool:
        if self._catcher:
            self._catcher.__exit__()
        if error is not None and (self._catcher or not isinstance(error, self.expected)):
            return False
        found = (
            [entry.message for entry in self.warnings if isinstance(entry.message, self.expected)]
            if self._catcher
            else [error] * (error is not None)
        )
        name, verb = getattr(self.expected, "__name__", self.expected), "triggered" if self._catcher else "raised"
        self._case._require(found, self._note, lambda: f"{name} not {verb}{self._culprit}")
        matching = [each for each in found if self._pattern is None or self._pattern.search(str(each))]
        self._case._require(matching, self._note, lambda: f'"{self._pattern.pattern}" does not match "{found[0]}"')
        self.exception = self.warning = matching[0]
        return True


class _LogWatch:
    def __init__(self, case: Assertions, logger: Any, level: Any, wanted: bool) -> None:
        import logging

        self._case, self._wanted, self.records, self.output = case, wanted, [], []
        self._logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self._handler = logging.Handler(level or logging.INFO)
        self._handler.emit, self._level_name = self._keep, logging.getLevelName(self._handler.level)

    def _keep(self, record: Any) -> None:
        self.records.append(record)
        self.output.append(f"{record.levelname}:{record.name}:{self._handler.format(record)}")

    def __enter__(self) -> _LogWatch:
        logger = self._logger
        self._saved = logger.handlers, logger.level, logger.propagate
        logger.handlers, logger.level, logger.propagate = [self._handler], self._handler.level, False
        return self

    def __exit__(self, kind: type | None, *details: Any) -> None:
        self._logger.handlers, self._logger.level, self._logger.propagate = self._saved
        if kind is None and bool(self.records) != self._wanted:
            self._case.fail(
                f"no logs of level {self._level_name} or higher triggered on {self._logger.name}"
                if self._wanted
                else f"Unexpected logs found: {self.output!r}"
            )


def _relation(holds: Callable, complaint: str) -> Callable:
    def check(self: Assertions, first: Any, second: Any, msg: Any = None) -> None:
        self._require(holds(first, second), msg, lambda: complaint.format(first, second))

    return check


class Assertions:
    failureException, longMessage, maxDiff = AssertionError, True, 640

    def fail(self, msg: Any = None) -> None:
        raise self.failureException(msg)

    def _require(self, holds: Any, note: Any, explain: Callable) -> None:
        if not holds:
            self.fail(explain() if note is None else f"{explain()} : {note}" if self.longMessage else note)

    def _limited(self, diff: str) -> str:
        return (
            diff
            if self.maxDiff is None or len(diff) <= self.maxDiff
            else f"\nDiff is {len(diff)} characters long. Set self.maxDiff to None to see it."
        )

    def _difference(self, first: Any, second: Any) -> str:
        kind = type(first) if type(first) is type(second) else None
        if kind in (list, tuple):
            return _sequence_difference(first, second, kind.__name__) + self._limited(_line_diff(first, second))
        if kind in (set, frozenset):
            sides = (("first set but not the second", first - second), ("second set but not the first", second - first))
            return "\n".join(
                line for title, items in sides if items for line in (f"Items in the {title}:", *map(repr, items))
            )
        if kind is str:
            single = first and "\n" not in first
            lines = [[text + "\n"] if single else text.splitlines(True) for text in (first, second)]
            return _pair(first, second) + self._limited("\n" + "".join(ndiff(*lines)))
        return _pair(first, second) + (self._limited(_line_diff(first, second)) if kind is dict else "")

    def assertEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        self._require(first == second, msg, lambda: self._difference(first, second))

    assertListEqual = assertTupleEqual = assertDictEqual = assertSetEqual = assertMultiLineEqual = assertEqual

    def assertSequenceEqual(self, seq1: Sequence, seq2: Sequence, msg: Any = None) -> None:
        self._require(
            list(seq1) == list(seq2),
            msg,
            lambda: _sequence_difference(seq1, seq2, "sequence") + self._limited(_line_diff(seq1, seq2)),
        )

    def assertTrue(self, expr: Any, msg: Any = None) -> None:
        self._require(expr, msg, lambda: f"{expr!r} is not true")

    def assertFalse(self, expr: Any, msg: Any = None) -> None:
        self._require(not expr, msg, lambda: f"{expr!r} is not false")

    def assertIsNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is None, msg, lambda: f"{obj!r} is not None")

    def assertIsNotNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is not None, msg, lambda: "unexpectedly None")

    assertNotEqual = _relation(lambda a, b: a != b, "{0!r} == {1!r}")
    assertIs = _relation(lambda a, b: a is b, "{0!r} is not {1!r}")
    assertIsNot = _relation(lambda a, b: a is not b, "unexpectedly identical: {0!r}")
    assertIn = _relation(lambda a, b: a in b, "{0!r} not found in {1!r}")
    assertNotIn = _relation(lambda a, b: a not in b, "{0!r} unexpectedly found in {1!r}")
    assertLess = _relation(lambda a, b: a < b, "{0!r} not less than {1!r}")
    assertLessEqual = _relation(lambda a, b: a <= b, "{0!r} not less than or equal to {1!r}")
    assertGreater = _relation(lambda a, b: a > b, "{0!r} not greater than {1!r}")
    assertGreaterEqual = _relation(lambda a, b: a >= b, "{0!r} not greater than or equal to {1!r}")
    assertIsInstance = _relation(isinstance, "{0!r} is not an instance of {1!r}")
    assertNotIsInstance = _relation(lambda a, b: not isinstance(a, b), "{0!r} is an instance of {1!r}")

    def _closeness(self, wanted: bool, first: Any, second: Any, places: int | None, msg: Any, delta: Any) -> None:
        if places is not None and delta is not None:
            raise TypeError("specify delta or places not both")
        places = 7 if places is None else places
        close = first == second or (
            round(abs(first - second), places) == 0 if delta is None else abs(first - second) <= delta
        )
        limit = f"{places} places" if delta is None else f"{delta!r} delta"
        self._require(
            close == wanted,
            msg,
            lambda: (
                f"{first!r} {'!=' if wanted else '=='} {second!r} within {limit}"
                + (f" ({abs(first - second)!r} difference)" if wanted or delta else "")
            ),
        )

    def assertAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        self._closeness(True, first, second, places, msg, delta)

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        self._closeness(False, first, second, places, msg, delta)

    def assertCountEqual(self, first: Iterable, second: Iterable, msg: Any = None) -> None:
        left, right = list(first), list(second)
        try:
            if Counter(left) == Counter(right):
                return
        except TypeError:
            pass
        items = left + right
        counts = [
            (left.count(item), right.count(item), item)
            for place, item in enumerate(items)
            if items.index(item) == place
        ]
        lines = [f"First has {a}, Second has {b}:  {item!r}" for a, b, item in counts if a != b]
        self._require(not lines, msg, lambda: "Element counts were not equal:\n" + self._limited("\n".join(lines)))

    def assertRegex(self, text: str, expected_regex: Any, msg: Any = None) -> None:
        pattern = re.compile(expected_regex)
        self._require(
            pattern.search(text), msg, lambda: f"Regex didn't match: {pattern.pattern!r} not found in {text!r}"
        )

    def assertNotRegex(self, text: str, unexpected_regex: Any, msg: Any = None) -> None:
        found = re.search(unexpected_regex, text)
        self._require(not found, msg, lambda: f"Regex matched: {found[0]!r} matches {found.re.pattern!r} in {text!r}")

    def assertRaises(self, expected: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _Expectation(self, expected, None, False).applied(args, kwargs)

    def assertRaisesRegex(self, expected: Any, regex: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _Expectation(self, expected, regex, False).applied(args, kwargs)

    def assertWarns(self, expected: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _Expectation(self, expected, None, True).applied(args, kwargs)

    def assertWarnsRegex(self, expected: Any, regex: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _Expectation(self, expected, regex, True).applied(args, kwargs)

    def assertLogs(self, logger: Any = None, level: Any = None) -> _LogWatch:
        return _LogWatch(self, logger, level, True)

    def assertNoLogs(self, logger: Any = None, level: Any = None) -> _LogWatch:
        return _LogWatch(self, logger, level, False)
