"""Patching, and the public names of mocks."""

from __future__ import annotations

import builtins
import inspect
import sys
from functools import wraps
from io import BytesIO, StringIO
from unittest._mock_calls import ANY, DEFAULT, call, sentinel
from unittest._mock_objects import (
    AsyncMock,
    MagicMock,
    Mock,
    NonCallableMagicMock,
    NonCallableMock,
    PropertyMock,
    _is_async,
    seal,
)
from unittest._mock_specs import bind_like_function, create_autospec

__all__ = (
    "ANY AsyncMock DEFAULT MagicMock Mock NonCallableMagicMock NonCallableMock PropertyMock call create_autospec "
    "mock_open patch seal sentinel"
).split()


def mock_open(mock: Mock | None = None, read_data: str | bytes = "") -> Mock:
    handle = MagicMock()
    handle.__enter__.return_value, handle.write.return_value = handle, None

    def rewind(*args: Any, **kwargs: Any) -> Any:
        source = (StringIO if isinstance(read_data, str) else BytesIO)(read_data)
        for name in ("read", "readline", "readlines", "__iter__", "__next__"):
            getattr(handle, name).side_effect = getattr(source, name)
        return DEFAULT

    mock = MagicMock(name="open") if mock is None else mock
    mock.configure_mock(side_effect=rewind, return_value=handle)
    return mock


def _resolve(path: str) -> Any:
    head, *steps = path.split(".")
    if head not in sys.modules:
        raise ModuleNotFoundError(f"cannot patch in {head!r}, which the program has not imported")
    found = sys.modules[head]
    for step in steps:
        found = getattr(found, step)
    return found


_started = []


class _Patcher:
    _gives_mock = False

    def __exit__(self, *details: Any) -> None:
        self._undo.pop()()

    def start(self) -> Any:
        value = self.__enter__()
        _started.append(self)
        return value

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__()

    def __call__(self, target: Any) -> Any:
        if isinstance(target, type):
            for name in dir(target):
                if name.startswith("test"):
                    setattr(target, name, self(getattr(target, name)))
            return target
        # Stacked patches share one wrapper, which passes the lowest one's mock first.
        patchers = [*getattr(target, "_patchers", ()), self]
        function = target._unpatched if len(patchers) > 1 else target

        def enter(entered: list, kwargs: dict) -> Iterator:
            for patcher in patchers:
                value = patcher.__enter__()
                entered.insert(0, patcher)
                if isinstance(patcher, _MultiplePatcher):
                    kwargs.update(value)
                yield from [value] * patcher._gives_mock

        def plain(*args: Any, **kwargs: Any) -> Any:
            entered = []
            try:
                return function(*args, *enter(entered, kwargs), **kwargs)
            finally:
                for patcher in entered:
                    patcher.__exit__()

        async def awaiting(*args: Any, **kwargs: Any) -> Any:
            entered = []
            try:
                return await function(*args, *enter(entered, kwargs), **kwargs)
            finally:
                for patcher in entered:
                    patcher.__exit__()

        wrapper = wraps(target)(awaiting if _is_async(function) else plain)
        wrapper._patchers, wrapper._unpatched = patchers, function
        return wrapper


class _AttributePatcher(_Patcher):
    def __init__(
        self,
        target: Any,
        attribute: str,
        new: Any = DEFAULT,
        *,
        create: bool = False,
        new_callable: Callable | None = None,
        **options: Any,
    ) -> None:
        self._target, self._name, self._new, self._create = target, attribute, new, create
        self._maker, self._options, self._gives_mock, self._undo = new_callable, options, new is DEFAULT, []

    def _make(self, owner: Any, original: Any) -> Any:
        options = dict(self._options)
        autospec = options.pop("autospec", None)
        if autospec:
            spec = getattr(owner, self._name) if autospec is True else autospec
            mock = create_autospec(spec, **{"name": self._name, **options})
            if inspect.isfunction(original):
                bind_like_function(mock)
            return mock
        options.update({key: original for key in ("spec", "spec_set") if options.get(key) is True})
        spec = options.get("spec_set", options.get("spec"))
        plain = spec is None or callable(spec) or isinstance(spec, list)
        maker = self._maker or (AsyncMock if _is_async(original) else MagicMock if plain else NonCallableMagicMock)
        if not (isinstance(maker, type) and issubclass(maker, NonCallableMock)):
            return maker(**options)
        if isinstance(original, type) and spec is original:
            options.setdefault("return_value", NonCallableMagicMock(spec))
        return maker(**{"name": self._name, **options})

    def __enter__(self) -> Any:
        owner, name, new = (
            _resolve(self._target) if isinstance(self._target, str) else self._target,
            self._name,
            self._new,
        )
        shadows_builtin = isinstance(owner, type(sys)) and hasattr(builtins, name)
        if not hasattr(owner, name) and not self._create and not shadows_builtin:
            raise AttributeError(f"{owner!r} does not have the attribute {name!r}")
        own = getattr(owner, "__dict__", {})
        original, was_own = own.get(name, getattr(owner, name, None)), name in own
        if new is DEFAULT:
            new = self._make(owner, original)
        setattr(owner, name, new)
        self._undo.append(
            lambda: (
                setattr(owner, name, original) if was_own or not hasattr(owner, "__dict__") else delattr(owner, name)
            )
        )
        return new


class _MultiplePatcher(_Patcher):
    def __init__(
        self,
        target: Any,
        create: bool = False,
        autospec: Any = None,
        new_callable: Callable | None = None,
        **values: Any,
    ) -> None:
        self._parts = [
            _AttributePatcher(target, name, new, create=create, autospec=autospec, new_callable=new_callable)
            for name, new in values.items()
        ]

    def __enter__(self) -> dict:
        entered = []
        try:
            for part in self._parts:
                entered.append((part, part.__enter__()))
        except BaseException:
            for part, _ in entered:
                part.__exit__()
            raise
        return {part._name: value for part, value in entered if part._gives_mock}

    def __exit__(self, *details: Any) -> None:
        for part in reversed(self._parts):
            part.__exit__()


class _DictPatcher(_Patcher):
    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> None:
        self._target, self._values, self._clear, self._undo = in_dict, dict(values, **kwargs), clear, []

    def __enter__(self) -> Any:
        mapping = _resolve(self._target) if isinstance(self._target, str) else self._target
        saved = dict(mapping)

        def refill(values: dict) -> None:
            mapping.clear()
            mapping.update(values)

        refill(self._values if self._clear else saved | self._values)
        self._undo.append(lambda: refill(saved))
        return mapping


def patch(target: str, new: Any = DEFAULT, **options: Any) -> _Patcher:
    owner, _, attribute = target.rpartition(".")
    return _AttributePatcher(owner, attribute, new, **options)


def _stop_all() -> None:
    while _started:
        _started[-1].stop()


patch.object, patch.dict, patch.stopall = _AttributePatcher, _DictPatcher, _stop_all
patch.multiple = _MultiplePatcher
