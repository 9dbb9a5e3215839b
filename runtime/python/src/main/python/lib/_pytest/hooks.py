"""The hook functions of conftest.py files and of a project's own plugins."""

from __future__ import annotations

import inspect

from _pytest.outcomes import UsageError

# Each hook that is called, with the arguments that it may ask for.
SUPPORTED = {
    "pytest_addoption": "parser",
    "pytest_configure": "config",
    "pytest_unconfigure": "config",
    "pytest_sessionstart": "session",
    "pytest_sessionfinish": "session exitstatus",
    "pytest_report_header": "config start_path",
    "pytest_ignore_collect": "collection_path config",
    "pytest_generate_tests": "metafunc",
    "pytest_make_parametrize_id": "config val argname",
    "pytest_itemcollected": "item",
    "pytest_collection_modifyitems": "session config items",
    "pytest_deselected": "items",
    "pytest_collection_finish": "session",
    "pytest_runtest_setup": "item",
    "pytest_runtest_call": "item",
    "pytest_runtest_teardown": "item nextitem",
    "pytest_runtest_makereport": "item call",
    "pytest_runtest_logreport": "report",
    "pytest_assertrepr_compare": "config op left right",
    "pytest_terminal_summary": "terminalreporter exitstatus config",
}


def hookimpl(
    function: Callable | None = None,
    *,
    hookwrapper: bool = False,
    wrapper: bool = False,
    tryfirst: bool = False,
    trylast: bool = False,
    optionalhook: bool = False,
) -> Callable:
    def note(hook: Callable) -> Callable:
        style = "outcome" if hookwrapper else "value" if wrapper else ""
        hook.pytest_impl = {"style": style, "rank": trylast - tryfirst, "optional": optionalhook}
        return hook

    return note(function) if function else note


class Hook:
    def __init__(self, function: Callable) -> None:
        settings = getattr(function, "pytest_impl", {})
        self.function, self.style, self.rank = function, settings.get("style", ""), settings.get("rank", 0)
        self.names = list(inspect.signature(function).parameters)

    def __call__(self, arguments: dict) -> Any:
        return self.function(*[arguments[name] for name in self.names])


def hooks_of(plugin: Any) -> dict[str, Hook]:
    hooks = {}
    for name in dir(plugin):
        if not name.startswith("pytest_") or not inspect.isroutine(function := getattr(plugin, name)):
            continue
        if hasattr(function, "_fixture") or getattr(function, "pytest_impl", {}).get("optional"):
            continue
        place = getattr(plugin, "__file__", plugin)
        if name not in SUPPORTED:
            raise UsageError(f"{place}: the hook {name} is not supported; these are: {', '.join(SUPPORTED)}")
        hooks[name] = Hook(function)
        if unknown := set(hooks[name].names) - set(SUPPORTED[name].split()):
            raise UsageError(f"{place}: {name} has no argument {min(unknown)}; it has: {SUPPORTED[name]}")
    return hooks


class Outcome:
    """What a hook wrapper is sent."""

    def __init__(self, action: Callable) -> None:
        try:
            self.force_result(action())
        except BaseException as error:
            self.force_exception(error)

    def force_result(self, result: Any) -> None:
        self._result, self.exception, self.excinfo = result, None, None

    def force_exception(self, error: BaseException) -> None:
        self.exception, self.excinfo = error, (type(error), error, error.__traceback__)

    def get_result(self) -> Any:
        if self.exception is not None:
            raise self.exception
        return self._result


def call(hooks: list[Hook], arguments: dict, own: Callable | None = None) -> Any:
    """Gives the results that are not None. If the runner has its `own` part in the step, it gives only the first."""
    hooks = sorted(reversed(hooks), key=lambda hook: hook.rank)
    wrapper = next((hook for hook in hooks if hook.style), None)
    if wrapper is None:
        results = [hook(arguments) for hook in hooks if hook.rank <= 0]
        results.append(own() if own else None)
        results += [hook(arguments) for hook in hooks if hook.rank > 0]
        results = [result for result in results if result is not None]
        return next(iter(results), None) if own else results
    steps = wrapper(arguments)
    next(steps)
    outcome = Outcome(lambda: call([hook for hook in reversed(hooks) if hook is not wrapper], arguments, own))
    try:
        if wrapper.style == "outcome":
            steps.send(outcome)
        elif outcome.exception is None:
            steps.send(outcome.get_result())
        else:
            steps.throw(outcome.exception)
    except StopIteration as end:
        if wrapper.style == "value":
            return end.value
    else:
        raise RuntimeError(f"the hook wrapper {wrapper.function.__name__} has more than one 'yield'")
    return outcome.get_result()
