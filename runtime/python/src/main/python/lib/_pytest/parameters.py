"""Turns one test function into a test for each set of its parameters."""

from __future__ import annotations

import enum
import inspect
import re

from _pytest import fixtures
from _pytest.marks import Mark, ParameterSet
from _pytest.nodes import Class, Item, Module
from _pytest.outcomes import fail


class CallSpec:
    """`direct` has the names whose values go to the test itself, and not to a fixture's request.param."""

    def __init__(self) -> None:
        self.params, self.indices, self.scopes, self.direct, self.ids, self.marks = {}, {}, {}, [], [], []

    id = property(lambda self: "-".join(self.ids))

    def copy(self) -> CallSpec:
        other = CallSpec()
        vars(other).update({name: value.copy() for name, value in vars(self).items()})
        return other


def _names(argnames: Any) -> list[str]:
    return argnames.replace(",", " ").split() if isinstance(argnames, str) else list(argnames)


def _direct(argnames: Any, argvalues: Any = None, indirect: Any = False, *others: Any, **more: Any) -> list[str]:
    return [] if indirect is True else [name for name in _names(argnames) if name not in (indirect or ())]


def _escaped(text: str) -> str:
    return text.encode("unicode_escape").decode("ascii")


def _id_of(value: Any) -> str | None:
    if isinstance(value, re.Pattern):
        value = value.pattern
    if isinstance(value, bytes):
        return "".join("\\" if byte == 92 else _escaped(chr(byte)) for byte in value)
    if isinstance(value, str):
        return _escaped(value)
    if value is None or isinstance(value, (int, float, complex, enum.Enum)):
        return str(value)
    name = getattr(value, "__name__", None)
    return name if isinstance(name, str) else None


def _distinct(ids: list[str]) -> list[str]:
    counts, taken, result = {}, set(ids), []
    for each in ids:
        counts[each] = counts.get(each, 0) + 1
    numbers = {each: 0 for each, count in counts.items() if count > 1}
    for each in ids:
        unique = each
        while each in numbers and unique in taken:
            unique = f"{each}{'_' * each[-1:].isdigit()}{numbers[each]}"
            numbers[each] += 1
        taken.add(unique)
        result.append(unique)
    return result


class Metafunc:
    def __init__(self, definition: Item) -> None:
        self.definition, self.config, self.function = definition, definition.config, definition.obj
        self.module, self.cls, self.calls = definition.module, definition.cls, []
        self._marks = list(definition.iter_markers("parametrize"))
        given = {name for mark in self._marks for name in _direct(*mark.args, **mark.kwargs)}
        self.fixturenames = fixtures.closure(definition, given)

    def generate(self) -> list[CallSpec]:
        if hasattr(self.cls, "pytest_generate_tests"):
            self.cls().pytest_generate_tests(self)
        if hasattr(self.module, "pytest_generate_tests"):
            self.module.pytest_generate_tests(self)
        self.definition.call_hook("pytest_generate_tests", metafunc=self)
        given = {name for mark in self._marks for name in _direct(mark.kwargs.get("argnames") or mark.args[0])}
        for name in self.fixturenames:
            varying = next((each for each in fixtures.in_use(self.definition, name) if each.params is not None), None)
            if varying and name not in given and not (self.calls and name in self.calls[0].params):
                self.parametrize(name, varying.params, True, varying.ids, varying.scope)
        for mark in self._marks:
            self.parametrize(*mark.args, **mark.kwargs)
        return self.calls

    def _refuse(self, problem: str) -> None:
        fail(f"In {self.definition.nodeid}: {problem}", pytrace=False)

    def parametrize(
        self, argnames: Any, argvalues: Iterable, indirect: Any = False, ids: Any = None, scope: str | None = None
    ) -> None:
        names, direct = _names(argnames), _direct(argnames, None, indirect)
        for name in names:
            if name == "request":
                self._refuse("'request' is a reserved name and cannot be used in @pytest.mark.parametrize")
            if name not in self.fixturenames:
                has_default = name in inspect.signature(self.function).parameters
                self._refuse(f"'{name}' has a default value" if has_default else f"function uses no argument '{name}'")
            if self.calls and name in self.calls[0].params:
                self._refuse(f"duplicate parametrization of '{name}'")
        is_single = isinstance(argnames, str) and len(names) == 1
        rows = [
            row if isinstance(row, ParameterSet) else ParameterSet([row] if is_single else row, [], None)
            for row in argvalues
        ]
        for row in rows:
            if not hasattr(row.values, "__len__") or len(row.values) != len(names):
                self._refuse(f"the number of names ({len(names)}): {names} must equal that of values: {row.values!r}")
        if not rows:
            rows, ids = [self._placeholder(names)], None
        labels = _distinct(self._ids(names, rows, ids))
        scopes = {name: scope or self._scope_of(name, direct) for name in names}
        calls = []
        for before in self.calls or [CallSpec()]:
            for index, row in enumerate(rows):
                call = before.copy()
                call.params.update(zip(names, row.values))
                call.indices.update(dict.fromkeys(names, index))
                call.scopes.update(scopes)
                call.direct += direct
                call.marks += row.marks
                call.ids.append(labels[index])
                calls.append(call)
        self.calls = calls

    def _scope_of(self, name: str, direct: list[str]) -> str:
        known = [] if name in direct else fixtures.definitions(self.definition, name)
        return known[0].scope if known else "function"

    def _placeholder(self, names: list[str]) -> ParameterSet:
        action, reason = self.config.getini("empty_parameter_set_mark"), f"got empty parameter set {names}"
        if action not in ("skip", "xfail"):
            self._refuse(reason)
        settings = {"reason": reason} if action == "skip" else {"reason": reason, "run": False}
        return ParameterSet([None] * len(names), [Mark(action, (), settings)], "NOTSET")

    def _ids(self, names: list[str], rows: list[ParameterSet], ids: Any) -> list[str]:
        if hasattr(ids, "__len__") and len(ids) not in (0, len(rows)):
            self._refuse(f"{len(rows)} parameter sets specified, with different number of ids: {len(ids)}")
        listed, result = iter(() if ids is None or callable(ids) else ids), []
        for index, row in enumerate(rows):
            given = next(listed, None)
            given = given if row.id is None else row.id
            if given is None:
                result.append("-".join(self._id(name, value, index, ids) for name, value in zip(names, row.values)))
            elif _id_of(given) is None:
                self._refuse(f"ids contains the unsupported value {given!r} at index {index}")
            else:
                result.append(_id_of(given))
        return result

    def _id(self, name: str, value: Any, index: int, ids: Any) -> str:
        chosen = ids(value) if callable(ids) else None
        candidates = [] if chosen is None else [_id_of(chosen)]
        candidates += self.definition.call_hook("pytest_make_parametrize_id", val=value, argname=name)
        return next((each for each in [*candidates, _id_of(value)] if each is not None), f"{name}{index}")


def _shared_parameters(item: Item) -> list[tuple]:
    """The item's parameters that outlive it, widest scope first."""
    call, keys = getattr(item, "callspec", None), []
    for name, scope in call.scopes.items() if call else ():
        if scope != "function":
            within = {"module": item.getparent(Module), "class": item.getparent(Class) or item}.get(scope)
            keys.append((fixtures.SCOPES.index(scope), name, call.indices[name], id(within)))
    return sorted(keys, key=lambda key: key[0])


def group_by_parameters(items: list[Item]) -> list[Item]:
    """Brings together the tests that share a value of a wider fixture, so that it is set up once."""
    keys = {item: _shared_parameters(item) for item in items}

    def arrange(pending: list[Item], settled: set) -> list[Item]:
        done, at = [], 0
        while at < len(pending):
            key = next((key for key in keys[pending[at]] if key not in settled), None)
            if key is None:
                done.append(pending[at])
                at += 1
            else:
                done += arrange([item for item in pending[at:] if key in keys[item]], settled | {key})
                pending, at = [item for item in pending[at:] if key not in keys[item]], 0
        return done

    return arrange(items, set())
