"""Mocks that take their attributes and signatures from a real object."""

from __future__ import annotations

import inspect
from types import MethodType
from unittest._mock_objects import AsyncMock, MagicMock, NonCallableMagicMock, NonCallableMock, _is_async, _signature_of


def _member(owner: Any, name: str, strict: bool) -> NonCallableMock:
    found = getattr(owner, name)
    if isinstance(owner, type) and inspect.isfunction(inspect.getattr_static(owner, name)):
        found = MethodType(found, owner)
    return create_autospec(found, strict)


def create_autospec(spec: Any, spec_set: bool = False, instance: bool = False, **kwargs: Any) -> NonCallableMock:
    if spec is None or inspect.isdatadescriptor(spec):
        return (NonCallableMagicMock if spec is None else MagicMock)(**kwargs)
    spec = spec.__func__ if isinstance(spec, staticmethod) else type(spec) if type(spec) in (list, tuple) else spec
    is_instance = instance and isinstance(spec, type)
    calls = any("__call__" in vars(owner) for owner in spec.__mro__) if is_instance else callable(spec)
    kind = AsyncMock if _is_async(spec) else MagicMock if calls else NonCallableMagicMock
    mock = kind(**{"spec_set" if spec_set else "spec": spec}, name=kwargs.pop("name", None))
    mock.__dict__["_mock_autospec"] = lambda name: _member(spec, name, spec_set)
    if is_instance:
        mock.__dict__["_mock_signature"] = _signature_of(MethodType(spec.__call__, spec)) if calls else None
    elif isinstance(spec, type) and "return_value" not in kwargs:
        mock.return_value = create_autospec(spec, spec_set, True)
    elif inspect.isfunction(spec):
        mock.__dict__["__name__"] = spec.__name__
    mock.configure_mock(**kwargs)
    return mock


def bind_like_function(mock: NonCallableMock) -> None:
    type(mock).__get__ = lambda self, instance, owner=None: self if instance is None else MethodType(self, instance)
