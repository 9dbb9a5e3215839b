"""The mocker fixture, as pytest-mock documents it."""

from __future__ import annotations

import functools
import inspect
from unittest import mock

MockType = mock.MagicMock


class MockerFixture:
    def __init__(self) -> None:
        self._started = []
        self.patch = self._starting(mock.patch)
        for name in "object", "dict", "multiple":
            setattr(self.patch, name, self._starting(getattr(mock.patch, name)))
        self.patch.context_manager = self.patch.object

    def __getattr__(self, name: str) -> Any:
        return getattr(mock, name)

    def _starting(self, make: Callable) -> Callable:
        def start(*args: Any, **kwargs: Any) -> Any:
            patcher = make(*args, **kwargs)
            self._started.append((patcher, patcher.start()))
            return self._started[-1][1]

        return start

    def stop(self, mock: Any) -> None:
        for at, (patcher, made) in enumerate(self._started):
            if made is mock:
                del self._started[at]
                patcher.stop()
                return
        raise ValueError("This mock object is not registered")

    def stopall(self) -> None:
        while self._started:
            self._started.pop()[0].stop()

    def resetall(self, **what: bool) -> None:
        for _, made in self._started:
            if isinstance(made, mock.NonCallableMock):
                made.reset_mock(**what)
            elif hasattr(made, "reset_mock"):
                made.reset_mock()

    def stub(self, name: str | None = None) -> Any:
        return mock.MagicMock(spec=lambda *args, **kwargs: None, name=name)

    def async_stub(self, name: str | None = None) -> Any:
        return mock.AsyncMock(spec=lambda *args, **kwargs: None, name=name)

    def spy(self, obj: Any, name: str) -> Any:
        real = getattr(obj, name)

        def note(result: Any) -> Any:
            spy.spy_return = result
            spy.spy_return_list.append(result)
            return result

        def watch(*args: Any, **kwargs: Any) -> Any:
            spy.spy_return = spy.spy_exception = None
            try:
                return note(real(*args, **kwargs))
            except BaseException as error:
                spy.spy_exception = error
                raise

        async def watch_async(*args: Any, **kwargs: Any) -> Any:
            spy.spy_return = spy.spy_exception = None
            try:
                return note(await real(*args, **kwargs))
            except BaseException as error:
                spy.spy_exception = error
                raise

        effect = functools.wraps(real)(watch_async if inspect.iscoroutinefunction(real) else watch)
        is_python = inspect.isfunction(real) or inspect.ismethod(real)
        spy = self.patch.object(obj, name, side_effect=effect, autospec=is_python or None)
        spy.spy_return, spy.spy_return_list, spy.spy_exception = None, [], None
        return spy


MockFixture = MockerFixture
