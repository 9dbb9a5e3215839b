"""Helpers for the with statement."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from functools import wraps

__all__ = (
    "AbstractAsyncContextManager AbstractContextManager AsyncExitStack ContextDecorator ExitStack aclosing "
    "asynccontextmanager chdir closing contextmanager nullcontext redirect_stderr redirect_stdout suppress"
).split()


class AbstractContextManager(ABC):
    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, *details: Any) -> bool | None:
        return None

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return (
            cls is AbstractContextManager and hasattr(other, "__enter__") and hasattr(other, "__exit__")
        ) or NotImplemented


class AbstractAsyncContextManager(ABC):
    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, *details: Any) -> bool | None:
        return None

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)


class ContextDecorator:
    def _fresh(self) -> Any:
        return self

    def __call__(self, func: Callable) -> Callable:
        @wraps(func)
        def managed(*args: Any, **kwargs: Any) -> Any:
            with self._fresh():
                return func(*args, **kwargs)

        return managed


def _is_echo(raised: BaseException, thrown: BaseException | None) -> bool:
    """Whether a generator merely let through what was thrown into it."""
    return raised is thrown or (isinstance(thrown, (StopIteration, StopAsyncIteration)) and raised.__cause__ is thrown)


class _GeneratorManager(ContextDecorator):
    def __init__(self, start: Callable) -> None:
        self._start, self.gen = start, start()

    def _fresh(self) -> Any:
        return _GeneratorManager(self._start)

    def __enter__(self) -> Any:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: type | None, error: BaseException | None, trace: Any) -> bool:
        try:
            next(self.gen) if kind is None else self.gen.throw(error)
        except StopIteration as stop:
            return kind is not None and stop is not error
        except BaseException as raised:
            if not _is_echo(raised, error):
                raise
            error.__traceback__ = trace
            return False
        raise RuntimeError("generator didn't stop" if kind is None else "generator didn't stop after throw()")


class _AsyncGeneratorManager:
    def __init__(self, generator: Any) -> None:
        self.gen = generator

    async def __aenter__(self) -> Any:
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: Any) -> bool:
        try:
            await (self.gen.__anext__() if kind is None else self.gen.athrow(error))
        except StopAsyncIteration as stop:
            return kind is not None and stop is not error
        except BaseException as raised:
            if not _is_echo(raised, error):
                raise
            return False
        raise RuntimeError("generator didn't stop" if kind is None else "generator didn't stop after athrow()")


def contextmanager(func: Callable) -> Callable:
    return wraps(func)(lambda *args, **kwargs: _GeneratorManager(lambda: func(*args, **kwargs)))


def asynccontextmanager(func: Callable) -> Callable:
    return wraps(func)(lambda *args, **kwargs: _AsyncGeneratorManager(func(*args, **kwargs)))


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: Any) -> None:
        pass


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: Any) -> None:
        self.thing.close()


class aclosing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: Any) -> None:
        await self.thing.aclose()


class suppress:
    def __init__(self, *exceptions: type) -> None:
        self._kinds = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, error: Any, trace: Any) -> bool:
        return isinstance(error, self._kinds)


class redirect_stdout:
    _name = "stdout"

    def __init__(self, new_target: Any) -> None:
        self._target, self._saved = new_target, []

    def __enter__(self) -> Any:
        self._saved.append(getattr(sys, self._name))
        setattr(sys, self._name, self._target)
        return self._target

    def __exit__(self, *details: Any) -> None:
        setattr(sys, self._name, self._saved.pop())


class redirect_stderr(redirect_stdout):
    _name = "stderr"


@contextmanager
def chdir(path: Any) -> Iterator:
    import os

    before = os.getcwd()
    os.chdir(path)
    try:
        yield
    finally:
        os.chdir(before)


def _details(error: BaseException | None) -> tuple:
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


def _settle(original: BaseException | None, pending: BaseException | None) -> bool:
    if pending is not None and pending is not original:
        raise pending
    return original is not None and pending is None


class _Stack:
    def __init__(self) -> None:
        self._exits = []

    def push(self, exit: Any) -> Any:
        self._exits.append((getattr(exit, "__exit__", exit), False))
        return exit

    def enter_context(self, cm: Any) -> Any:
        if not hasattr(cm, "__enter__") or not hasattr(cm, "__exit__"):
            raise TypeError(
                f"'{type(cm).__module__}.{type(cm).__qualname__}' object does not support the context manager protocol"
            )
        value = cm.__enter__()
        self.push(cm)
        return value

    def callback(self, callback: Callable, /, *args: Any, **kwds: Any) -> Callable:
        def leave(*details: Any) -> None:
            callback(*args, **kwds)

        self.push(leave)
        return callback

    def pop_all(self) -> Any:
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir


class ExitStack(_Stack):
    def __enter__(self) -> ExitStack:
        return self

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: type | None, error: BaseException | None, trace: Any) -> bool:
        pending = error
        while self._exits:
            try:
                if self._exits.pop()[0](*_details(pending)):
                    pending = None
            except BaseException as raised:
                pending = raised
        return _settle(error, pending)


class AsyncExitStack(_Stack):
    async def __aenter__(self) -> AsyncExitStack:
        return self

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)

    async def enter_async_context(self, cm: Any) -> Any:
        value = await cm.__aenter__()
        self._exits.append((cm.__aexit__, True))
        return value

    def push_async_callback(self, callback: Callable, /, *args: Any, **kwds: Any) -> Callable:
        async def leave(*details: Any) -> None:
            await callback(*args, **kwds)

        self._exits.append((leave, True))
        return callback

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: Any) -> bool:
        pending = error
        while self._exits:
            leave, awaited = self._exits.pop()
            try:
                answer = leave(*_details(pending))
                if await answer if awaited else answer:
                    pending = None
            except BaseException as raised:
                pending = raised
        return _settle(error, pending)
