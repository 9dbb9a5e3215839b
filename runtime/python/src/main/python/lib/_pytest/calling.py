"""Calls a test or a fixture, whether it is plain, a generator or async."""

from __future__ import annotations

import inspect
import sys
import warnings

from _pytest.outcomes import PytestReturnNotNoneWarning, fail


def required_arguments(function: Callable, is_method: bool) -> list[str]:
    """The parameters that fixtures fill, which excludes those that mock.patch does."""
    parameters = list(inspect.signature(function).parameters.values())[is_method:]
    names = [
        each.name
        for each in parameters
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) and each.default is each.empty
    ]
    default = getattr(sys.modules.get("unittest.mock"), "DEFAULT", None)
    patches = getattr(function, "patchings", ())
    return names[sum(not patch.attribute_name and patch.new is default for patch in patches) :]


def _new_loop() -> Any:
    import asyncio

    return asyncio.Runner()


def _wait(node: Any, awaitable: Any) -> Any:
    """An event loop lasts as long as the widest test or fixture that runs on it."""
    owner = next((each for each in node.listchain() if each.loop), node)
    if owner.loop is None:
        owner.loop = _new_loop()
        owner.finalizers.insert(0, lambda: vars(owner).pop("loop").close())

    async def result() -> Any:
        return await awaitable

    return owner.loop.run(result())


def _is_automatic(node: Any) -> bool:
    return (node.config.option.asyncio_mode or node.config.getini("asyncio_mode")) == "auto"


def call_test(item: Any, arguments: dict) -> None:
    result = item.obj(**arguments)
    if inspect.isawaitable(result):
        if not item.get_closest_marker("asyncio") and not _is_automatic(item):
            fail("an async test needs @pytest.mark.asyncio, or asyncio_mode = auto in the ini file", pytrace=False)
        result = _wait(item, result)
    if inspect.isgenerator(result) or inspect.isasyncgen(result):
        fail(f"'yield' is allowed in fixtures, but not in tests ({item.name})", pytrace=False)
    if result is not None:
        message = f"Test functions should return None, but {item.nodeid} returned {type(result)!r}."
        warnings.warn(PytestReturnNotNoneWarning(message + " Did you mean to use `assert` instead of `return`?"))


def call_fixture(function: Callable, arguments: dict, request: Any) -> Any:
    if inspect.iscoroutinefunction(function):
        return _wait(request.node, function(**arguments))
    is_async = inspect.isasyncgenfunction(function)
    if not is_async and not inspect.isgeneratorfunction(function):
        return function(**arguments)
    steps, ended = function(**arguments), object()

    def advance() -> Any:
        return _wait(request.node, anext(steps, ended)) if is_async else next(steps, ended)

    def finish() -> None:
        if advance() is not ended:
            fail(f"the fixture {request.fixturename} has more than one 'yield'", pytrace=False)

    value = advance()
    if value is ended:
        raise ValueError(f"{request.fixturename} did not yield a value")
    request.addfinalizer(finish)
    return value
