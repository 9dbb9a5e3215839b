"""Chooses among the collected tests: -k, -m, --deselect, --lf and --ff."""

from __future__ import annotations

import re

from _pytest.nodes import Item, Session
from _pytest.outcomes import UsageError

LAST_FAILED = "cache/lastfailed"


class Expression:
    """Words joined by and, or, not and brackets. It is read anew for each test."""

    def __init__(self, option: str, text: str) -> None:
        self.option, self.text = option, text
        self.words = re.findall(r"[\w:+\-.\[\]\\/]+|\S", text)
        self.holds(lambda word: False)

    def holds(self, test: Callable[[str], bool]) -> bool:
        self.pending, self.test = self.words[::-1], test
        result = self._either() if self.pending else True
        if self.pending:
            self._refuse("the end")
        return result

    def _refuse(self, expected: str) -> None:
        found = repr(self.pending[-1]) if self.pending else "the end"
        raise UsageError(f"Wrong expression passed to '{self.option}': {self.text}: expected {expected}; got {found}")

    def _take(self, word: str) -> bool:
        return self.pending[-1:] == [word] and bool(self.pending.pop())

    def _either(self) -> bool:
        result = self._both()
        while self._take("or"):
            result |= self._both()
        return result

    def _both(self) -> bool:
        result = self._term()
        while self._take("and"):
            result &= self._term()
        return result

    def _term(self) -> bool:
        if self._take("not"):
            return not self._term()
        if self._take("("):
            result = self._either()
            if not self._take(")"):
                self._refuse("')'")
            return result
        if not self.pending or not re.match(r"(?!(and|or)$)[\w:+\-.\[\]\\/]", self.pending[-1]):
            self._refuse("a name")
        return self.test(self.pending.pop())


def _keywords(item: Item) -> list[str]:
    names = [node.name for node in item.listchain() if node.path != item.config.rootpath]
    names += [mark.name for mark in item.iter_markers()]
    return [name.lower() for name in names + list(getattr(item.function, "__dict__", ()))]


def select(session: Session, items: list[Item]) -> None:
    config, option = session.config, session.config.option
    by_name, by_mark = Expression("-k", option.keyword), Expression("-m", option.markexpr)

    def is_wanted(item: Item) -> bool:
        return (
            not item.nodeid.startswith(tuple(option.deselect))
            and by_name.holds(lambda word: any(word.lower() in name for name in _keywords(item)))
            and by_mark.holds(lambda word: item.get_closest_marker(word) is not None)
        )

    kept = [item for item in items if is_wanted(item)]
    failed = config.cache.get(LAST_FAILED, {}) if option.lf or option.ff else {}
    again = [item for item in kept if item.nodeid in failed or item.nodeid.split("::")[0] in failed]
    if again:
        kept = again if option.lf else list(dict.fromkeys(again + kept))
    chosen = set(kept)
    if dropped := [item for item in items if item not in chosen]:
        config.call_hook("pytest_deselected", items=dropped)
    items[:] = kept


def remember_failures(session: Session, reports: list) -> None:
    before = session.config.cache.get(LAST_FAILED, {})
    ran = {name for report in reports for name in (report.nodeid, report.nodeid.split("::")[0])}
    after = {name: True for name in before if name not in ran}
    after |= {report.nodeid: True for report in reports if report.failed}
    if after != before:
        session.config.cache.set(LAST_FAILED, after)
