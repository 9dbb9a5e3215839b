"""Prints the progress of a run, and its summary."""

from __future__ import annotations

import os
import sys
import warnings

from _pytest import VERSION, tracebacks
from _pytest.nodes import Item, Session
from _pytest.reports import TestReport, now

# In the order of the last line: each category's letter in the progress, and its letter for -r.
_CATEGORIES = {
    "failed": "Ff",
    "passed": ".p",
    "skipped": "ss",
    "deselected": "  ",
    "xfailed": "xx",
    "xpassed": "XX",
    "warnings": "  ",
    "error": "EE",
}
_WORDS = {"xfailed": "XFAIL", "xpassed": "XPASS"}


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _word(report: TestReport) -> str:
    return _WORDS.get(report.category, report.category.upper())


class Terminal:
    def __init__(self, session: Session, file: Any) -> None:
        self.session, self.config, self.option, self._file = session, session.config, session.config.option, file
        self.verbosity, self._width, self._start = self.option.verbose, tracebacks.width(), now()
        self.stats, self.reports, self.warnings = {}, [], []
        self._column, self._heading, self._started = 0, None, 0

    def write(self, text: str, **markup: bool) -> None:
        self._file.write(text)
        self._file.flush()
        self._column = len(text) - text.rfind("\n") - 1 if "\n" in text else self._column + len(text)

    def ensure_newline(self) -> None:
        if self._column:
            self.write("\n")

    def write_line(self, line: str = "", **markup: bool) -> None:
        self.ensure_newline()
        self.write(f"{line}\n")

    line = write_line

    def write_sep(self, sep: str, title: str | None = None, **markup: bool) -> None:
        side = sep * max((self._width - len(title or "") - 2) // 2, 1)
        self.write_line((f"{side} {title} {side}" if title else "").ljust(self._width, sep))

    def section(self, title: str, sep: str = "=", **markup: bool) -> None:
        self.write_sep(sep, title)

    def _shown(self, nodeid: str) -> str:
        path, colons, names = nodeid.partition("::")
        is_below_root = (
            os.path.exists(self.config.rootpath / path) if self.config.here != self.config.rootpath else False
        )
        return self.config.shown(self.config.rootpath / path) + colons + names if is_below_root else nodeid

    def header(self) -> None:
        config = self.config
        if self.verbosity >= 0:
            self.section("test session starts")
        if self.verbosity < 0 or self.option.no_header:
            return
        self.line(f"platform linux -- Python {sys.version.split()[0]}, Joulebox's runner for pytest-{VERSION}")
        self.line(f"rootdir: {config.rootpath}")
        if config.inipath:
            self.line(f"configfile: {os.path.relpath(config.inipath, config.rootpath)}")
        for lines in config.call_hook("pytest_report_header", start_path=config.here):
            self.line(lines if isinstance(lines, str) else "\n".join(lines))

    def pytest_deselected(self, items: list[Item]) -> None:
        self.stats.setdefault("deselected", []).extend(items)

    def _number(self, category: str) -> int:
        return len(self.stats.get(category, ()))

    def collected(self, items: list[Item]) -> None:
        errors, deselected, skipped = map(self._number, ("error", "deselected", "skipped"))
        parts = ["collected " + _count(len(items) + deselected, "item")]
        parts += [_count(errors, "error")] * bool(errors) + [f"{deselected} deselected"] * bool(deselected)
        parts += [f"{skipped} skipped"] * bool(skipped) + [f"{len(items)} selected"] * bool(deselected)
        if self.verbosity >= 0:
            self.line(" / ".join(parts) + "\n" * bool(items))

    def list_tests(self, items: list[Item]) -> None:
        shown = set()
        for item in items:
            if self.verbosity < 0:
                self.line(item.nodeid)
            for depth, node in enumerate(item.listchain()[1:] if self.verbosity >= 0 else ()):
                if node not in shown:
                    shown.add(node)
                    self.line("  " * depth + repr(node))

    def _progress(self) -> None:
        style, total = self.config.getini("console_output_style"), self.session.testscollected
        if self._column and style != "classic" and self.option.capture != "no":
            text = f" [{self._started}/{total}]" if style == "count" else f" [{self._started * 100 // total:3}%]"
            self.write(text.rjust(self._width - self._column - 1))
        self.ensure_newline()

    def start_test(self, item: Item) -> None:
        heading = item.nodeid if self.verbosity > 0 else item.nodeid.split("::")[0]
        if self.verbosity > 0 or (self.verbosity == 0 and heading != self._heading):
            self._progress()
            self.write(self._shown(heading) + " ")
        self._heading = heading
        self._started += 1

    def add(self, report: TestReport) -> None:
        self.reports.append(report)
        self.stats.setdefault(report.category, []).append(report)
        if not report.category or report.when == "collect":
            return
        if self.verbosity <= 0:
            self.write(_CATEGORIES[report.category][0])
            if self._column >= self._width - 8:
                self._progress()
            return
        reason = getattr(report, "wasxfail", report.message if report.skipped else "")
        if not self._column and report.when == "teardown":
            self.write(self._shown(report.nodeid) + " ")
        self.write(_word(report) + (f" ({reason})" if reason else ""))
        self._progress()

    def summary(self, status: int, interruption: str) -> None:
        self._progress()
        if self.verbosity >= 0 or not self._started:
            self.line()
        self.stats["warnings"] = self.warnings
        letters = self.option.reportchars
        letters = "PpsxXEf" if "A" in letters else letters.replace("a", "sxXEf").rpartition("N")[2]
        if not self.option.no_summary:
            self._accounts("ERRORS", "error")
            self._accounts("FAILURES", "failed")
            self._warnings()
            if "P" in letters:
                self._accounts("PASSES", "passed")
            self.config.call_hook("pytest_terminal_summary", terminalreporter=self, exitstatus=status)
            self._durations()
            self._short_summary(letters)
        if interruption:
            self.write_sep("!", interruption)
        text = f"{self._totals()} in {now() - self._start:.2f}s"
        if self.verbosity >= -1:
            self.section(text) if self.verbosity >= 0 else self.line(text)

    def _totals(self) -> str:
        if self.option.collect_only:
            tests, deselected, errors = self.session.testscollected, self._number("deselected"), self._number("error")
            text = _count(tests, "test") if tests else "no tests"
            text = f"{tests}/{tests + deselected} tests" if tests and deselected else text
            text += " collected" + f" ({deselected} deselected)" * bool(deselected)
            return text + f", {_count(errors, 'error')}" * bool(errors)
        parts = [
            _count(number, name.removesuffix("s")) if name in ("warnings", "error") else f"{number} {name}"
            for name in _CATEGORIES
            if (number := self._number(name))
        ]
        return ", ".join(parts) or "no tests ran"

    def _accounts(self, title: str, category: str) -> None:
        reports = [report for report in self.stats.get(category, ()) if report.failed or report.sections]
        if self.option.tb == "no" or not reports:
            return
        self.section(title)
        teardowns = {report.node: report for report in self.reports if report.when == "teardown" and report.passed}
        for report in reports:
            sections = teardowns.get(report.node, report).sections
            if self.option.tb == "line" and category == "failed":
                self.line(f"{report.place}: {report.message.partition(chr(10))[0]}")
                continue
            if report.when == "collect":
                self.write_sep("_", "ERROR collecting " + report.nodeid)
            else:
                self.write_sep("_", f"ERROR at {report.when} of " * (category == "error") + report.node.title)
            if report.longrepr:
                self.line(report.longreprtext)
            for heading, text in sections:
                if self.option.show_capture in ("all", *heading.split()):
                    self.write_sep("-", heading)
                    self.line(text.removesuffix("\n"))

    def _warnings(self) -> None:
        if not self.warnings or self.option.disable_warnings:
            return
        self.section("warnings summary")
        places = {}
        for nodeid, each in self.warnings:
            text = warnings.formatwarning(each.message, each.category, each.filename, each.lineno)
            places.setdefault(text, []).append(self._shown(nodeid) if nodeid else f"{each.filename}:{each.lineno}")
        for text, names in places.items():
            self.line("\n".join(names) if len(names) < 10 else f"{names[0]}, and {len(names) - 1} more")
            self.line("  " + text.rstrip().replace("\n", "\n  ") + "\n")

    def _durations(self) -> None:
        most = self.option.durations
        if most is not None:
            self.section(f"slowest {most} durations" if most else "slowest durations")
            for report in sorted(self.reports, key=lambda report: -report.duration)[: most or None]:
                if report.duration >= self.option.durations_min or self.verbosity > 1:
                    self.line(f"{report.duration:.2f}s {report.when:<8} {report.nodeid}")

    def _short_summary(self, letters: str) -> None:
        lines = []
        for letter in dict.fromkeys(letters.replace("F", "f").replace("S", "s")):
            reports = [each for each in self.reports if each.category and _CATEGORIES[each.category][1] == letter]
            if letter == "s":
                skips = [f"{report.place}: {report.message}" for report in reports]
                lines += [f"SKIPPED [{skips.count(text)}] {text}" for text in dict.fromkeys(skips)]
            else:
                lines += map(self._summary_line, reports)
        if lines:
            self.section("short test summary info")
            self.line("\n".join(lines))

    def _summary_line(self, report: TestReport) -> str:
        """The reason's first line is whole, however wide, since it may be all that is read of a failure."""
        reason = getattr(report, "wasxfail", report.message).partition("\n")[0]
        return f"{_word(report)} {self._shown(report.nodeid)}" + (f" - {reason}" if reason else "")
