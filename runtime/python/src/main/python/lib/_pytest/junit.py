"""The report of --junitxml."""

from __future__ import annotations

import re
from pathlib import Path


def _escaped(text: Any) -> str:
    text = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", lambda m: f"#x{ord(m[0]):02X}", str(text))
    return re.sub('[&<>"\n\r\t]', lambda m: f"&#{ord(m[0])};", text)


def _element(tag: str, content: str = "", **attributes: Any) -> str:
    listed = "".join(f' {name}="{_escaped(value)}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{content}</{tag}>"


def write(file: Path, suite: str, reports: list) -> None:
    by_test, cases, counts = {}, [], {"error": 0, "failure": 0, "skipped": 0}
    for report in reports:
        by_test.setdefault(report.nodeid, []).append(report)
    for nodeid, steps in by_test.items():
        plain, bracket, parameters = nodeid.partition("[")
        path, *names = plain.split("::")
        *owners, name = [path.removesuffix(".py").replace("/", "."), *names]
        properties = "".join(_element("property", name=key, value=value) for key, value in steps[0].user_properties)
        content = properties and _element("properties", properties)
        for step in steps:
            if not step.passed:
                tag = "skipped" if step.skipped else "failure" if step.when == "call" else "error"
                counts[tag] += 1
                content += _element(tag, _escaped(step.longreprtext), message=getattr(step, "wasxfail", step.message))
        name, seconds = name + bracket + parameters, f"{sum(step.duration for step in steps):.3f}"
        cases.append(_element("testcase", content, classname=".".join(owners), name=name, time=seconds))
    totals = {"errors": counts["error"], "failures": counts["failure"], "skipped": counts["skipped"]}
    seconds = f"{sum(report.duration for report in reports):.3f}"
    whole = _element("testsuite", "\n".join(cases), name=suite, **totals, tests=len(cases), time=seconds)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'<?xml version="1.0" encoding="utf-8"?>\n{_element("testsuites", whole)}\n', encoding="utf-8")
