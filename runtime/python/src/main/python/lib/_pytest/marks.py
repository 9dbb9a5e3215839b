"""pytest.mark and pytest.param, and what the marks that skip a test or expect it to fail mean."""

from __future__ import annotations

import warnings

from _pytest.outcomes import PytestUnknownMarkWarning, fail

BUILT_IN = [
    "skip(reason=None): do not run the test",
    "skipif(condition, ..., *, reason): do not run the test if a condition holds",
    "xfail(condition, ..., *, reason, run=True, raises=None, strict=False): expect the test to fail",
    "parametrize(argnames, argvalues, indirect=False, ids=None, scope=None): run the test once for each value",
    "usefixtures(name, ...): set these fixtures up for the test",
    "filterwarnings(filter): add a filter of warnings for the test",
    "asyncio: run an async test on an event loop",
]
# To ignore one of these would change a test's outcome.
_OF_PLUGINS = {
    "timeout": "pytest-timeout",
    "order": "pytest-order",
    "dependency": "pytest-dependency",
    "flaky": "pytest-rerunfailures",
    "repeat": "pytest-repeat",
    "freeze_time": "pytest-freezer",
}


class Mark:
    def __init__(self, name: str, args: tuple, kwargs: dict) -> None:
        self.name, self.args, self.kwargs = name, args, kwargs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mark) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Mark(name={self.name!r}, args={self.args!r}, kwargs={self.kwargs!r})"


class MarkDecorator(Mark):
    mark = property(lambda self: Mark(self.name, self.args, self.kwargs))

    def with_args(self, *args: Any, **kwargs: Any) -> MarkDecorator:
        return MarkDecorator(self.name, self.args + args, self.kwargs | kwargs)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and not kwargs:
            target = args[0].__func__ if isinstance(args[0], (staticmethod, classmethod)) else args[0]
            if callable(target) and getattr(target, "__name__", "<lambda>") != "<lambda>":
                target.pytestmark = [*_listed(vars(target).get("pytestmark", [])), self.mark]
                return args[0]
        return self.with_args(*args, **kwargs)


class MarkGenerator:
    _config = None

    def __getattr__(self, name: str) -> MarkDecorator:
        if name.startswith("_"):
            raise AttributeError(name)
        config = self._config
        if config and name not in [line.split(":")[0].split("(")[0].strip() for line in config.getini("markers")]:
            if config.option.strict_markers:
                fail(f"{name!r} not found in `markers` configuration option", pytrace=False)
            if name in ("parameterize", "parametrise", "parameterise"):
                fail(f"Unknown '{name}' mark, did you mean 'parametrize'?")
            if name in _OF_PLUGINS:
                fail(f"pytest.mark.{name} needs the plugin {_OF_PLUGINS[name]}, which is not supported")
            message = f"Unknown pytest.mark.{name} - is this a typo? Register it under 'markers' in the ini file."
            warnings.warn(PytestUnknownMarkWarning(message), stacklevel=2)
        return MarkDecorator(name, (), {})


mark = MarkGenerator()


def _listed(marks: Any) -> list[Mark]:
    found = list(marks) if isinstance(marks, (list, tuple, set)) else [marks]
    for each in found:
        if not isinstance(each, Mark):
            raise TypeError(f"got {each!r} instead of Mark")
    return found


def marks_of(holder: Any) -> list[Mark]:
    if isinstance(holder, type):
        return [each for base in reversed(holder.__mro__) for each in _listed(vars(base).get("pytestmark", []))]
    return _listed(getattr(holder, "pytestmark", []))


class ParameterSet:
    def __init__(self, values: Sequence, marks: list[Mark], id: str | None) -> None:
        self.values, self.marks, self.id = values, marks, id


def param(*values: Any, marks: Any = (), id: str | None = None) -> ParameterSet:
    if id is not None and not isinstance(id, str):
        raise TypeError(f"Expected id to be a string, got {type(id)}: {id!r}")
    return ParameterSet(values, _listed(marks), id)


def _applies(given: Mark) -> bool:
    conditions = (given.kwargs["condition"],) if "condition" in given.kwargs else given.args
    for condition in conditions:
        if isinstance(condition, str):
            fail(
                f"Error evaluating {given.name!r}: a condition in a string is not supported; "
                f"write it without the quotes, and give a reason: {condition}",
                pytrace=False,
            )
        if given.kwargs.get("reason") is None:
            fail(f"Error evaluating {given.name!r}: a condition needs reason=STRING", pytrace=False)
    return not conditions or any(conditions)


def reason_to_skip(item: Any) -> str | None:
    for given in item.iter_markers("skipif"):
        if _applies(given):
            return given.kwargs.get("reason", "")
    for given in item.iter_markers("skip"):
        if len(given.args) + len(given.kwargs) > 1 or given.kwargs.keys() - {"reason"}:
            raise TypeError("pytest.mark.skip takes only a reason - maybe you meant pytest.mark.skipif?")
        return str(given.args[0] if given.args else given.kwargs.get("reason", "unconditional skip"))
    return None


def expected_failure(item: Any) -> dict | None:
    """The settings of the first xfail mark that applies."""
    for given in () if item.config.option.runxfail else item.iter_markers("xfail"):
        if _applies(given):
            return {
                "reason": "",
                "run": True,
                "raises": None,
                "strict": item.config.getini("xfail_strict"),
            } | given.kwargs
    return None
