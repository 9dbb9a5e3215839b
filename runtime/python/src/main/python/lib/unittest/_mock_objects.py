"""Mock objects."""

from __future__ import annotations

import inspect
from unittest._mock_calls import DEFAULT, _Call, _joined


def _is_exception(value: Any) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, type) and issubclass(value, BaseException))


def _is_async(value: Any) -> bool:
    if isinstance(value, NonCallableMock):
        return isinstance(value, AsyncMock)
    return inspect.iscoroutinefunction(getattr(value, "__func__", value))


def _names_of(spec: Any) -> list[str] | None:
    return None if spec is None else list(spec) if type(spec) in (list, tuple) else dir(spec)


def _signature_of(spec: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(spec) if callable(spec) else None
    except ValueError:
        return None


class NonCallableMock:
    __module__ = "unittest.mock"
    _mock_class = _mock_signature = _mock_autospec = None
    _mock_closed, _mock_deleted, _mock_specials = False, (), {}

    def __new__(cls, /, spec: Any = None, *args: Any, **kwargs: Any) -> NonCallableMock:
        # Special methods are found on the class, so each mock has a class of its own.
        names = _names_of(kwargs.get("spec_set", spec))
        body = {name: special for name, special in cls._mock_specials.items() if names is None or name in names}
        return object.__new__(type(cls.__name__, (cls,), {**body, "__module__": cls.__module__}))

    @property
    def __class__(self) -> type:
        return self._mock_class or type(self)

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
        unsafe: bool = False,
        **attributes: Any,
    ) -> None:
        self.__dict__.update(_mock_name=name, _mock_parent=None, _mock_wraps=wraps, _mock_unsafe=unsafe)
        self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        self.reset_mock()
        self.configure_mock(
            side_effect=side_effect, **({} if return_value is DEFAULT else {"return_value": return_value}), **attributes
        )

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        self.__dict__.update(_mock_spec=spec, _mock_sealed=spec_set, _mock_names=_names_of(spec))
        if spec is not None and type(spec) not in (list, tuple):
            self.__dict__.update(
                _mock_class=spec if isinstance(spec, type) else type(spec), _mock_signature=_signature_of(spec)
            )

    def attach_mock(self, mock: NonCallableMock, attribute: str) -> None:
        mock.__dict__.update(_mock_name=None, _mock_parent=None)
        setattr(self, attribute, mock)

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
        for child in self._children():
            if child is self.__dict__.get("return_value"):
                child.reset_mock()
            else:
                child.reset_mock(return_value=return_value, side_effect=side_effect)

    def _children(self) -> list[NonCallableMock]:
        members = [*self.__dict__.values(), *type(self).__dict__.values()]
        return [each for each in members if isinstance(each, NonCallableMock) and each._mock_parent is self]

    def _child(self, name: str, **options: Any) -> NonCallableMock:
        if self._mock_closed:
            raise AttributeError(self._path() + ("()" if name == "return_value" else "." + name))
        if self._mock_autospec is not None and name != "return_value":
            return self._mock_autospec(name)
        kind = type(self).__base__
        if self._mock_names is not None and name in self._mock_names:
            if _is_async(getattr(self._mock_spec, name, None)):
                return AsyncMock(**options)
            kind = MagicMock if kind is AsyncMock else kind
        return {PropertyMock: MagicMock, NonCallableMagicMock: MagicMock, NonCallableMock: Mock}.get(kind, kind)(
            **options
        )

    def __delattr__(self, name: str) -> None:
        if name in self._mock_deleted and name not in self.__dict__:
            raise AttributeError(name)
        if name in type(self).__dict__:
            delattr(type(self), name)
        self.__dict__.pop(name, None)
        self.__dict__["_mock_deleted"] = (*self._mock_deleted, name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "_mock_")) or name in self._mock_deleted:
            raise AttributeError(name)
        if name != "return_value" and self._mock_names is not None and name not in self._mock_names:
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if self._mock_names is None and not self._mock_unsafe and name.startswith(("assert", "assret", "asert")):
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
        if name == "__class__":
            self.__dict__["_mock_class"] = value
            return
        if self._mock_closed and not hasattr(self, name):
            raise AttributeError(f"Cannot set {self._path()}.{name}")
        if self._mock_sealed and name not in (*self._mock_names, "return_value", "side_effect"):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if name == "side_effect":
            value = value if value is None or callable(value) or _is_exception(value) else iter(value)
        elif isinstance(value, NonCallableMock) and value._mock_name is None and value is not self._root():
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
        name = "" if self._path() == "mock" else f" name={self._path()!r}"
        spec = "" if self._mock_class is None else f" spec{'_set' * self._mock_sealed}={self._mock_class.__name__!r}"
        return f"<{type(self).__name__}{name}{spec} id='{id(self)}'>"

    def _bound(self, call: tuple) -> tuple:
        """With a spec, it does not matter whether an argument was passed by position or by name."""
        if self._mock_signature is None or not isinstance(call, _Call) or (len(call) == 3 and call[0]):
            return call
        try:
            bound = self._mock_signature.bind(*call.args, **call.kwargs)
        except TypeError:
            return call
        return _Call((*call[:-2], bound.args, bound.kwargs))

    def _note(self, args: tuple, kwargs: dict) -> None:
        if self._mock_autospec is not None and self._mock_signature is not None:
            self._mock_signature.bind(*args, **kwargs)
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

    def _require_last(self, noun: str, last: _Call | None, expected: _Call) -> None:
        if last is None or self._bound(expected) != self._bound(last):
            name = self._mock_name or "mock"
            actual = "not called." if last is None else last._text(name)
            raise AssertionError(f"expected {noun} not found.\nExpected: {expected._text(name)}\n  Actual: {actual}")

    def _require_any(self, noun: str, made: list, expected: _Call) -> None:
        if self._bound(expected) not in map(self._bound, made):
            raise AssertionError(f"{expected._text(self._mock_name or 'mock')} {noun} not found")

    def _require_all(self, noun: str, made: list, wanted: list, any_order: bool) -> None:
        have, want = list(map(self._bound, made)), list(map(self._bound, wanted))
        in_order = any(have[start : start + len(want)] == want for start in range(len(have) + 1))
        if not (all(have.count(each) >= want.count(each) for each in want) if any_order else in_order):
            raise AssertionError(f"{noun} not found.\nExpected: {wanted!r}\n  Actual: {made!r}")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._require_last("call", self.call_args, _Call((args, kwargs)))

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._require_count(self.call_count == 1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        self._require_any("call", self.call_args_list, _Call((args, kwargs)))

    def assert_has_calls(self, calls: Iterable, any_order: bool = False) -> None:
        self._require_all("Calls", self.mock_calls, list(calls), any_order)


class Mock(NonCallableMock):
    __module__ = "unittest.mock"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._note(args, kwargs)
        outcome = self._effect(args, kwargs)
        return self.return_value if outcome is DEFAULT else outcome


async def _each(items: Iterable) -> Any:
    for item in items:
        yield item


class _Special:
    """Makes the mock of a special method on first use."""

    def __init__(self, name: str, result: Any) -> None:
        self._name, self._result = name, result

    def __get__(self, owner: Mock | None, kind: type) -> Any:
        if owner is None:
            return self
        name = self._name
        method = (AsyncMock if name in ("__aenter__", "__aexit__", "__anext__") else MagicMock)(
            return_value=self._result
        )
        if name in ("__iter__", "__aiter__"):
            method.side_effect = lambda: (iter if name == "__iter__" else _each)(method.return_value)
        elif name in ("__eq__", "__ne__"):
            method.side_effect = lambda other: (
                DEFAULT if "return_value" in method.__dict__ else name == "__eq__" if other is owner else NotImplemented
            )
        elif name in ("__hash__", "__str__"):
            method.return_value = getattr(object, name)(owner)
        method.__dict__.update(_mock_parent=owner, _mock_name=name)
        setattr(type(owner), name, method)
        return method


_OPERATORS = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_RESULTS = {
    **dict.fromkeys([side + name for name in _OPERATORS for side in ("", "r", "i")], DEFAULT),
    **dict.fromkeys("enter aenter getitem setitem delitem next anext eq ne hash str".split(), DEFAULT),
    **dict.fromkeys("neg pos abs invert round trunc floor ceil divmod rdivmod".split(), DEFAULT),
    **dict.fromkeys("lt le gt ge".split(), NotImplemented),
    **dict.fromkeys("contains exit aexit".split(), False),
    **dict(len=0, bool=True, int=1, index=1, float=1.0, complex=1j, iter=(), aiter=()),
}
_SPECIALS = {f"__{name}__": _Special(f"__{name}__", result) for name, result in _RESULTS.items()}


class NonCallableMagicMock(NonCallableMock):
    __module__ = "unittest.mock"
    _mock_specials = _SPECIALS


class MagicMock(Mock):
    __module__ = "unittest.mock"
    _mock_specials = _SPECIALS


class PropertyMock(Mock):
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self()

    def __set__(self, instance: Any, value: Any) -> None:
        self(value)


class AsyncMock(Mock):
    __module__ = "unittest.mock"
    _mock_specials = _SPECIALS

    def reset_mock(self, **options: bool) -> None:
        super().reset_mock(**options)
        self.__dict__.update(await_count=0, await_args=None, await_args_list=[], _mock_is_async=True)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._note(args, kwargs)
        return self._answer(args, kwargs)

    async def _answer(self, args: tuple, kwargs: dict) -> Any:
        self.__dict__.update(await_count=self.await_count + 1, await_args=_Call((args, kwargs)))
        self.await_args_list.append(self.await_args)
        try:
            outcome = self._effect(args, kwargs)
        except StopIteration:
            raise StopAsyncIteration from None
        if outcome is not DEFAULT and _is_async(self._mock_wraps if self.side_effect is None else self.side_effect):
            outcome = await outcome
        return self.return_value if outcome is DEFAULT else outcome

    def _require_awaits(self, holds: bool, expectation: str) -> None:
        if not holds:
            raise AssertionError(
                f"Expected {self._mock_name or 'mock'} to {expectation}. Awaited {self.await_count} times."
            )

    def assert_awaited(self) -> None:
        if not self.await_count:
            raise AssertionError(f"Expected {self._mock_name or 'mock'} to have been awaited.")

    def assert_awaited_once(self) -> None:
        self._require_awaits(self.await_count == 1, "have been awaited once")

    def assert_not_awaited(self) -> None:
        self._require_awaits(not self.await_count, "not have been awaited")

    def assert_awaited_with(self, /, *args: Any, **kwargs: Any) -> None:
        expected = _Call((args, kwargs))
        if self.await_args is None:
            raise AssertionError(f"Expected await: {expected._text(self._mock_name or 'mock')}\nNot awaited")
        self._require_last("await", self.await_args, expected)

    def assert_awaited_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: Any, **kwargs: Any) -> None:
        self._require_any("await", self.await_args_list, _Call((args, kwargs)))

    def assert_has_awaits(self, calls: Iterable, any_order: bool = False) -> None:
        self._require_all("Awaits", self.await_args_list, list(calls), any_order)


def seal(mock: NonCallableMock) -> None:
    mock.__dict__["_mock_closed"] = True
    for child in mock._children():
        if child._mock_spec is None:
            seal(child)
