"""Mock objects, and patching."""

from __future__ import annotations

import builtins
import sys
from functools import wraps
from io import BytesIO, StringIO


class _Sentinel:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"


class _Sentinels:
    def __getattr__(self, name: str) -> _Sentinel:
        return self.__dict__.setdefault(name, _Sentinel(name))


class _Any:
    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


sentinel, ANY = _Sentinels(), _Any()
DEFAULT = sentinel.DEFAULT


def _joined(head: str, tail: str) -> str:
    return head + "." * bool(head and tail and tail[0] != "(") + tail


class _Call(tuple):
    """(args, kwargs), after a name if the call was made on an attribute."""

    args = property(lambda self: self[-2])
    kwargs = property(lambda self: self[-1])

    def _text(self, head: str) -> str:
        parts = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.kwargs.items())]
        return f"{_joined(head, self[0] if len(self) == 3 else '')}({', '.join(parts)})"

    def __repr__(self) -> str:
        return self._text("call")

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        args, kwargs = (next((part for part in other if isinstance(part, kind)), kind()) for kind in (tuple, dict))
        same_name = len(self) < 3 or len(other) < 3 or self[0] == other[0]
        return same_name and ((args, kwargs) == (self.args, self.kwargs) or (self.args, self.kwargs) == (args, kwargs))

    def __getattr__(self, name: str) -> _CallMaker:
        return getattr(_CallMaker((self[0] if len(self) == 3 else "") + "()"), name)


class _CallMaker:
    def __init__(self, path: str) -> None:
        self._path = path

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return _Call((self._path, args, kwargs))

    def __getattr__(self, name: str) -> _CallMaker:
        if name.startswith("_"):
            raise AttributeError(name)
        return _CallMaker(_joined(self._path, name))


call = _CallMaker("")


def _is_exception(value: Any) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, type) and issubclass(value, BaseException))


def _is_async(value: Any) -> bool:
    return bool(getattr(getattr(value, "__code__", None), "co_flags", 0) & 0x80)


class Mock:
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Mock:
        # Special methods are found on the class, so each mock has a class of its own.
        return object.__new__(type(cls.__name__, (cls,), {}))

    def __init__(
        self,
        /,
        spec: Any = None,
        *,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        **attributes: Any,
    ) -> None:
        spec = spec if spec_set is None else spec_set
        self.__dict__.update(
            _mock_name=name, _mock_parent=None, _mock_wraps=wraps, _mock_spec=spec, _mock_sealed=spec_set is not None
        )
        self.__dict__["_mock_names"] = spec if spec is None or isinstance(spec, list) else dir(spec)
        self.reset_mock()
        self.configure_mock(
            side_effect=side_effect, **({} if return_value is DEFAULT else {"return_value": return_value}), **attributes
        )

    def configure_mock(self, /, **attributes: Any) -> None:
        for path in sorted(attributes, key=lambda path: path.count(".")):
            owner, (*steps, last) = self, path.split(".")
            for step in steps:
                owner = getattr(owner, step)
            setattr(owner, last, attributes[path])

    def reset_mock(self, *, return_value: bool = False, side_effect: bool = False) -> None:
        self.__dict__.update(
            called=False, call_count=0, call_args=None, call_args_list=[], mock_calls=[], method_calls=[]
        )
        if return_value:
            self.__dict__.pop("return_value", None)
        if side_effect:
            self.side_effect = None
        for child in list(self.__dict__.values()):
            if isinstance(child, Mock) and child._mock_parent is self:
                child.reset_mock()

    def _child(self, name: str, **options: Any) -> Mock:
        kind = AsyncMock if _is_async(getattr(self._mock_spec, name, None)) else type(self).__base__
        return (MagicMock if kind is PropertyMock else kind)(**options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "_mock_")):
            raise AttributeError(name)
        if name != "return_value" and self._mock_names is not None and name not in self._mock_names:
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if self._mock_names is None and name.startswith(("assert", "assret")):
            raise AttributeError(
                f"{name!r} is not a valid assertion. Use a spec for the mock if {name!r} is meant to be an attribute."
            )
        setattr(
            self,
            name,
            self._child(
                name,
                wraps=None if self._mock_wraps is None or name == "return_value" else getattr(self._mock_wraps, name),
            ),
        )
        return self.__dict__[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if self._mock_sealed and name not in (*self._mock_names, "return_value", "side_effect"):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if name == "side_effect":
            value = value if value is None or callable(value) or _is_exception(value) else iter(value)
        elif isinstance(value, Mock) and value._mock_name is None and value is not self._root():
            value.__dict__.update(_mock_parent=self, _mock_name="()" if name == "return_value" else name)
        if name.startswith("__") and callable(value):
            setattr(type(self), name, value)
        else:
            object.__setattr__(self, name, value)

    def _root(self) -> Mock:
        return self if self._mock_parent is None else self._mock_parent._root()

    def _path(self) -> str:
        return (
            (self._mock_name or "mock")
            if self._mock_parent is None
            else _joined(self._mock_parent._path(), self._mock_name)
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{'' if self._path() == 'mock' else f' name={self._path()!r}'} id='{id(self)}'>"

    def _note(self, args: tuple, kwargs: dict) -> None:
        self.__dict__.update(called=True, call_count=self.call_count + 1, call_args=_Call((args, kwargs)))
        self.call_args_list.append(self.call_args)
        owner, path = self, ""
        while owner is not None:
            owner.mock_calls.append(_Call((path, args, kwargs)))
            if path and "(" not in path and "__" not in path:
                owner.method_calls.append(owner.mock_calls[-1])
            owner, path = owner._mock_parent, _joined(owner._mock_name or "", path)

    def _effect(self, args: tuple, kwargs: dict) -> Any:
        effect = self.side_effect
        if effect is None:
            return (
                DEFAULT
                if self._mock_wraps is None or "return_value" in self.__dict__
                else self._mock_wraps(*args, **kwargs)
            )
        if callable(effect) and not _is_exception(effect):
            return effect(*args, **kwargs)
        outcome = effect if _is_exception(effect) else next(effect)
        if _is_exception(outcome):
            raise outcome
        return outcome

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._note(args, kwargs)
        outcome = self._effect(args, kwargs)
        return self.return_value if outcome is DEFAULT else outcome

    def _require_count(self, holds: bool, expectation: str) -> None:
        if not holds:
            calls = f"\nCalls: {self.mock_calls!r}." if self.mock_calls else ""
            raise AssertionError(
                f"Expected '{self._mock_name or 'mock'}' to {expectation}. Called {self.call_count} times.{calls}"
            )

    def assert_called(self) -> None:
        if not self.called:
            raise AssertionError(f"Expected '{self._mock_name or 'mock'}' to have been called.")

    def assert_called_once(self) -> None:
        self._require_count(self.call_count == 1, "have been called once")

    def assert_not_called(self) -> None:
        self._require_count(not self.called, "not have been called")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        expected, name = _Call((args, kwargs)), self._mock_name or "mock"
        if self.call_args is None or expected != self.call_args:
            actual = self.call_args._text(name) if self.call_args else "not called."
            raise AssertionError(f"expected call not found.\nExpected: {expected._text(name)}\n  Actual: {actual}")

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._require_count(self.call_count == 1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        if _Call((args, kwargs)) not in self.call_args_list:
            raise AssertionError(f"{_Call((args, kwargs))._text(self._mock_name or 'mock')} call not found")

    def assert_has_calls(self, calls: Iterable, any_order: bool = False) -> None:
        wanted, made = list(calls), self.mock_calls
        in_order = any(made[start : start + len(wanted)] == wanted for start in range(len(made) + 1))
        if not (all(made.count(each) >= wanted.count(each) for each in wanted) if any_order else in_order):
            raise AssertionError(f"Calls not found.\nExpected: {wanted!r}\n  Actual: {made!r}")


class _Special:
    """Makes the mock of a special method on first use."""

    def __init__(self, name: str, result: Any) -> None:
        self._name, self._result = name, result

    def __get__(self, owner: Mock | None, kind: type) -> Any:
        if owner is None:
            return self
        method = (AsyncMock if self._name in ("__aenter__", "__aexit__") else MagicMock)(return_value=self._result)
        if self._name == "__iter__":
            method.side_effect = lambda: iter(method.return_value)
        method.__dict__.update(_mock_parent=owner, _mock_name=self._name)
        setattr(type(owner), self._name, method)
        return method


class MagicMock(Mock):
    pass


_RESULTS = {
    "len": 0,
    "bool": True,
    "int": 1,
    "float": 1.0,
    "contains": False,
    "iter": (),
    "exit": False,
    "aexit": False,
}
for _name in [*_RESULTS, *"enter aenter getitem setitem delitem next add sub mul truediv".split()]:
    setattr(MagicMock, f"__{_name}__", _Special(f"__{_name}__", _RESULTS.get(_name, DEFAULT)))


class PropertyMock(Mock):
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self()

    def __set__(self, instance: Any, value: Any) -> None:
        self(value)


class AsyncMock(MagicMock):
    """A call counts as an await."""

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._note(args, kwargs)
        return self._answer(args, kwargs)

    async def _answer(self, args: tuple, kwargs: dict) -> Any:
        outcome = self._effect(args, kwargs)
        outcome = await outcome if _is_async(self.side_effect) else outcome
        return self.return_value if outcome is DEFAULT else outcome

    assert_awaited, assert_awaited_once, assert_not_awaited = (
        Mock.assert_called,
        Mock.assert_called_once,
        Mock.assert_not_called,
    )
    assert_awaited_with, assert_awaited_once_with = Mock.assert_called_with, Mock.assert_called_once_with
    await_count = property(lambda self: self.call_count)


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

        def enter(entered: list) -> Iterator:
            for patcher in patchers:
                value = patcher.__enter__()
                entered.insert(0, patcher)
                yield from [value] * patcher._gives_mock

        def plain(*args: Any, **kwargs: Any) -> Any:
            entered = []
            try:
                return function(*args, *enter(entered), **kwargs)
            finally:
                for patcher in entered:
                    patcher.__exit__()

        async def awaiting(*args: Any, **kwargs: Any) -> Any:
            entered = []
            try:
                return await function(*args, *enter(entered), **kwargs)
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
        if options.pop("autospec", None):
            raise NotImplementedError("autospec is not supported; use spec")
        self._target, self._name, self._new, self._create = target, attribute, new, create
        self._maker, self._options, self._gives_mock, self._undo = new_callable, options, new is DEFAULT, []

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
            maker = self._maker or (AsyncMock if _is_async(original) else MagicMock)
            new = maker(
                **({"name": name} if isinstance(maker, type) and issubclass(maker, Mock) else {}), **self._options
            )
        setattr(owner, name, new)
        self._undo.append(
            lambda: (
                setattr(owner, name, original) if was_own or not hasattr(owner, "__dict__") else delattr(owner, name)
            )
        )
        return new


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
