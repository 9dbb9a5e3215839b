"""The event loop, futures and tasks. Callbacks run in CPython's order, since that shows in what scripts print."""

from __future__ import annotations

import _thread
import sys
from _heapq import heappop, heappush
from contextvars import Context, copy_context

import _core
from _deque import deque


class CancelledError(BaseException):
    __module__ = "asyncio.exceptions"


class InvalidStateError(Exception):
    __module__ = "asyncio.exceptions"


_running = None
_default = None
_tasks_made = 0


def _or_copy(context: Context | None) -> Context:
    return copy_context() if context is None else context


def _read_clock() -> float:
    import _clock

    return _clock.elapsed() / 1e9


def _wait(seconds: float) -> None:
    import _sleep

    _sleep.sleep(int(seconds * 1e9))


class Handle:
    def __init__(self, callback: Callable, args: tuple, context: Context | None) -> None:
        self._callback, self._args, self._context = callback, args, _or_copy(context)

    def cancel(self) -> None:
        self._callback = None

    def cancelled(self) -> bool:
        return self._callback is None


class AbstractEventLoop:
    def __init__(self) -> None:
        self._ready, self._timers, self._timers_made = deque(), [], 0
        self._tasks, self._current, self._unseen_failures = {}, None, {}
        self._stopping = self._closed = False
        # Another thread releases the bell when it has added a callback.
        self._executor, self._bell = None, _thread.allocate_lock()

    def time(self) -> float:
        return _read_clock()

    def call_soon(self, callback: Callable, *args: Any, context: Context | None = None) -> Handle:
        if self._closed:
            raise RuntimeError("Event loop is closed")
        handle = Handle(callback, args, context)
        self._ready.append(handle)
        return handle

    def call_soon_threadsafe(self, callback: Callable, *args: Any, context: Context | None = None) -> Handle:
        handle = self.call_soon(callback, *args, context=context)
        if self._bell.locked():
            self._bell.release()
        return handle

    def call_later(self, delay: float, callback: Callable, *args: Any, context: Context | None = None) -> Handle:
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when: float, callback: Callable, *args: Any, context: Context | None = None) -> Handle:
        handle = Handle(callback, args, context)
        self._timers_made += 1
        heappush(self._timers, (when, self._timers_made, handle))
        return handle

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Any, *, name: str | None = None, context: Context | None = None) -> Task:
        return Task(coro, loop=self, name=name, context=context)

    def is_running(self) -> bool:
        return _running is self

    def set_debug(self, enabled: bool) -> None:
        """There is no debug mode."""

    def is_closed(self) -> bool:
        return self._closed

    def stop(self) -> None:
        self._stopping = True

    async def shutdown_asyncgens(self) -> None:
        for generator in _core.take_async_generators():
            try:
                await generator.aclose()
            except Exception as failure:
                sys.stderr.write(
                    f"an error occurred during closing of {generator!r}\n{_core.format_exception(failure)}"
                )

    def set_default_executor(self, executor: Any) -> None:
        self._executor = executor

    def run_in_executor(self, executor: Any, func: Callable, *args: Any) -> Future:
        from asyncio._threads import wrap_future
        from concurrent.futures import ThreadPoolExecutor

        if executor is None:
            executor = self._executor = self._executor or ThreadPoolExecutor(thread_name_prefix="asyncio")
        return wrap_future(executor.submit(func, *args), loop=self)

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown()
        self._closed = True
        for task, failure in self._unseen_failures.items():
            sys.stderr.write(f"Task exception was never retrieved\nfuture: {task!r}\n{_core.format_exception(failure)}")
        self._unseen_failures.clear()

    def _release_timers(self) -> None:
        timers = self._timers
        while timers and timers[0][2].cancelled():
            heappop(timers)
        if not self._ready:
            _core.observe()
        if not timers:
            if not self._ready and not self._stopping:
                if not _thread._count():
                    if _core.rescue():
                        return
                    raise RuntimeError("deadlock: every task is waiting, and no timer is set")
                self._bell.acquire()
            return
        if not self._ready and not self._stopping and (wait := timers[0][0] - self.time()) > 0:
            if _thread._count():
                self._bell.acquire(timeout=min(wait, _thread.TIMEOUT_MAX))
            else:
                # CPython waits in epoll, which counts whole milliseconds.
                _wait(-(-min(wait, 86400) // 0.001) * 0.001)
        now = self.time()
        while timers and timers[0][0] <= now:
            self._ready.append(heappop(timers)[2])

    def run_forever(self) -> None:
        global _running
        if _running is not None:
            raise RuntimeError("This event loop is already running")
        _running = self
        try:
            while True:
                self._release_timers()
                for _ in range(len(self._ready)):
                    handle = self._ready.popleft()
                    try:
                        if handle._callback is not None:
                            handle._context.run(handle._callback, *handle._args)
                    except (Exception, CancelledError) as failure:
                        sys.stderr.write(
                            f"Exception in callback {handle._callback!r}\n{_core.format_exception(failure)}"
                        )
                if self._stopping:
                    return
        finally:
            _running, self._stopping = None, False

    def run_until_complete(self, future: Any) -> Any:
        future = ensure_future(future, loop=self)

        def stop(_: Future) -> None:
            self.stop()

        future.add_done_callback(stop)
        try:
            self.run_forever()
        finally:
            future.remove_done_callback(stop)
        if not future.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return future.result()


def close_dropped(generator: Any) -> bool:
    """The core calls this for an asynchronous generator that was dropped half way. False leaves it to the core."""
    if _running is not None:
        _running.call_soon(_running.create_task, generator.aclose())
    return _running is not None


def get_running_loop() -> AbstractEventLoop:
    if _running is None:
        raise RuntimeError("no running event loop")
    return _running


def new_event_loop() -> AbstractEventLoop:
    return AbstractEventLoop()


def set_event_loop(loop: AbstractEventLoop | None) -> None:
    global _default
    _default = loop


def get_event_loop() -> AbstractEventLoop:
    if _running is None and _default is None:
        set_event_loop(new_event_loop())
    return _running or _default


class Future:
    def __init__(self, *, loop: AbstractEventLoop | None = None) -> None:
        self._loop, self._state, self._callbacks = loop or get_event_loop(), "pending", []
        self._result = self._failure = None

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._state}>"

    def get_loop(self) -> AbstractEventLoop:
        return self._loop

    def done(self) -> bool:
        return self._state != "pending"

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def _finish(self, state: str, result: Any, failure: BaseException | None) -> None:
        if self.done():
            raise InvalidStateError("invalid state")
        self._state, self._result, self._failure = state, result, failure
        for callback, context in self._callbacks:
            self._loop.call_soon(callback, self, context=context)
        self._callbacks = []

    def set_result(self, result: Any) -> None:
        self._finish("finished", result, None)

    def set_exception(self, exception: Any) -> None:
        self._finish("finished", None, exception() if isinstance(exception, type) else exception)

    def _wake(self, *ignored: Any) -> None:
        if not self.done():
            self.set_result(None)

    def cancel(self, msg: Any = None) -> bool:
        if self.done():
            return False
        self._finish("cancelled", None, CancelledError() if msg is None else CancelledError(msg))
        return True

    def exception(self) -> BaseException | None:
        if not self.done():
            raise InvalidStateError("Exception is not set.")
        if self.cancelled():
            raise self._failure
        self._loop._unseen_failures.pop(self, None)
        return self._failure

    def result(self) -> Any:
        if not self.done():
            raise InvalidStateError("Result is not set.")
        if self._failure is not None:
            raise self.exception()
        return self._result

    def add_done_callback(self, fn: Callable, *, context: Context | None = None) -> None:
        if self.done():
            self._loop.call_soon(fn, self, context=context)
        else:
            self._callbacks.append((fn, _or_copy(context)))

    def remove_done_callback(self, fn: Callable) -> int:
        before = len(self._callbacks)
        self._callbacks = [kept for kept in self._callbacks if kept[0] != fn]
        return before - len(self._callbacks)

    def __await__(self) -> Iterator:
        if not self.done():
            yield self
        return self.result()

    __iter__ = __await__


class Task(Future):
    def __init__(
        self, coro: Any, *, loop: AbstractEventLoop | None = None, name: Any = None, context: Context | None = None
    ) -> None:
        global _tasks_made
        if not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        super().__init__(loop=loop)
        _tasks_made += 1
        self._coro, self._name = coro, f"Task-{_tasks_made}" if name is None else str(name)
        self._awaited, self._interruption, self._cancel_requests = None, None, 0
        self._loop._tasks[self] = None
        self._context = _or_copy(context)
        self._loop.call_soon(self._resume, context=self._context)

    def __repr__(self) -> str:
        return f"<Task {self._state} name={self._name!r}>"

    def get_name(self) -> str:
        return self._name

    def set_name(self, value: Any) -> None:
        self._name = str(value)

    def get_coro(self) -> Any:
        return self._coro

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        self._cancel_requests = max(0, self._cancel_requests - 1)
        return self._cancel_requests

    def cancel(self, msg: Any = None) -> bool:
        if self.done():
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._interruption = CancelledError() if msg is None else CancelledError(msg)
        return True

    def _resume(self, _: Future | None = None) -> None:
        loop, thrown = self._loop, self._interruption
        loop._current, self._awaited, self._interruption = self, None, None
        try:
            awaited = self._coro.send(None) if thrown is None else self._coro.throw(thrown)
        except BaseException as end:
            self._end(end)
        else:
            if isinstance(awaited, Future) and awaited is not self:
                self._awaited = awaited
                awaited.add_done_callback(self._resume, context=self._context)
                if self._interruption is not None and awaited.cancel(*self._interruption.args):
                    self._interruption = None
            else:
                if awaited is not None:
                    self._interruption = RuntimeError(f"Task got bad yield: {awaited!r}")
                loop.call_soon(self._resume, context=self._context)
        finally:
            loop._current = None

    def _end(self, end: BaseException) -> None:
        del self._loop._tasks[self]
        if isinstance(end, StopIteration) and self._interruption is None:
            self.set_result(end.value)
        elif isinstance(end, (StopIteration, CancelledError)):
            self._finish("cancelled", None, self._interruption or end)
        else:
            self.set_exception(end)
            if isinstance(end, (SystemExit, KeyboardInterrupt)):
                raise end
            self._loop._unseen_failures[self] = end


def iscoroutine(obj: Any) -> bool:
    return hasattr(type(obj), "__await__") and hasattr(type(obj), "send")


def isfuture(obj: Any) -> bool:
    return isinstance(obj, Future)


def create_task(coro: Any, *, name: str | None = None, context: Context | None = None) -> Task:
    return get_running_loop().create_task(coro, name=name, context=context)


def current_task(loop: AbstractEventLoop | None = None) -> Task | None:
    return (loop or get_running_loop())._current


def all_tasks(loop: AbstractEventLoop | None = None) -> set[Task]:
    return set((loop or get_running_loop())._tasks)


async def _awaiting(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: AbstractEventLoop | None = None) -> Future:
    if isfuture(coro_or_future):
        return coro_or_future
    if not hasattr(type(coro_or_future), "__await__"):
        raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
    return Task(coro_or_future if iscoroutine(coro_or_future) else _awaiting(coro_or_future), loop=loop)


def shut_down(loop: AbstractEventLoop) -> None:
    leftovers = list(loop._tasks)
    for task in leftovers:
        task.cancel()
    for task in leftovers:
        ended = loop.create_future()
        task.add_done_callback(ended._wake)
        loop.run_until_complete(ended)
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


def run(main: Any, *, debug: bool | None = None) -> Any:
    if _running is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    if not iscoroutine(main):
        raise ValueError(f"a coroutine was expected, got {main!r}")
    loop = new_event_loop()
    try:
        return loop.run_until_complete(main)
    finally:
        shut_down(loop)


class Runner:
    def __init__(self, *, debug: bool | None = None) -> None:
        self._loop, self._context = new_event_loop(), copy_context()

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def get_loop(self) -> AbstractEventLoop:
        return self._loop

    def run(self, coro: Any, *, context: Context | None = None) -> Any:
        if not iscoroutine(coro):
            raise ValueError(f"a coroutine was expected, got {coro!r}")
        return self._loop.run_until_complete(
            self._loop.create_task(coro, context=self._context if context is None else context)
        )

    def close(self) -> None:
        if not self._loop.is_closed():
            shut_down(self._loop)
