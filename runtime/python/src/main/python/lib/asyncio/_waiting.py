"""Ways to wait for time and for other tasks."""

from __future__ import annotations

from asyncio._loop import (
    CancelledError,
    Future,
    Task,
    create_task,
    current_task,
    ensure_future,
    get_running_loop,
    iscoroutine,
)
from asyncio._sharing import Queue
from contextvars import copy_context

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"


class _Turn:
    def __await__(self) -> Iterator:
        yield


async def _until(signal: Future, seconds: float | None) -> None:
    timer = None if seconds is None else signal.get_loop().call_later(seconds, signal._wake)
    try:
        await signal
    finally:
        if timer is not None:
            timer.cancel()


async def sleep(delay: float, result: Any = None) -> Any:
    await (_Turn() if delay <= 0 else _until(get_running_loop().create_future(), delay))
    return result


async def to_thread(func: Callable, /, *args: Any, **kwargs: Any) -> Any:
    return await get_running_loop().run_in_executor(None, copy_context().run, lambda: func(*args, **kwargs))


def _failure_of(future: Future) -> BaseException | None:
    return CancelledError(*future._failure.args or [""]) if future.cancelled() else future.exception()


def _outcome_of(future: Future) -> Any:
    if future.cancelled() and isinstance(future, Task):
        return CancelledError("")
    return future._result if future._failure is None else _failure_of(future)


class _Gathering(Future):
    def __init__(self, children: list[Future], keep_failures: bool) -> None:
        super().__init__(loop=children[0].get_loop() if children else None)
        self._children, self._keep_failures, self._left, self._withdrawn = children, keep_failures, len(children), False
        for child in children:
            child.add_done_callback(self._child_done)
        if not children:
            self.set_result([])

    def cancel(self, msg: Any = None) -> bool:
        self._withdrawn = not self.done() and any([child.cancel(msg) for child in self._children])
        return self._withdrawn

    def _child_done(self, child: Future) -> None:
        self._left -= 1
        failure = _failure_of(child)
        if self.done():
            return
        if failure is not None and not self._keep_failures:
            self.set_exception(failure)
        elif self._left == 0 and self._withdrawn:
            self.set_exception(CancelledError())
        elif self._left == 0:
            self.set_result([_outcome_of(each) for each in self._children])


def gather(*aws: Any, return_exceptions: bool = False) -> Future:
    futures = {awaitable: ensure_future(awaitable) for awaitable in dict.fromkeys(aws)}
    return _Gathering([futures[awaitable] for awaitable in aws], return_exceptions)


async def wait(
    fs: Iterable[Future], *, timeout: float | None = None, return_when: str = ALL_COMPLETED
) -> tuple[set, set]:
    futures, signal = list(dict.fromkeys(fs)), get_running_loop().create_future()
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if any(map(iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    left = set(futures)

    def note(future: Future) -> None:
        left.discard(future)
        failed = future._failure is not None and not future.cancelled()
        if not left or return_when == FIRST_COMPLETED or (return_when == FIRST_EXCEPTION and failed):
            signal._wake()

    for future in futures:
        future.add_done_callback(note)
    try:
        await _until(signal, timeout)
    finally:
        for future in futures:
            future.remove_done_callback(note)
    done = {future for future in futures if future.done()}
    return done, set(futures) - done


async def wait_for(fut: Any, timeout: float | None) -> Any:
    if timeout is None:
        return await fut
    future = ensure_future(fut)
    try:
        if timeout > 0:
            await wait([future], timeout=timeout)
    except CancelledError:
        if future.cancel():
            await wait([future])
        raise
    if future.cancel():
        await wait([future])
        if future.cancelled():
            raise TimeoutError from future._failure
    return future.result()


def as_completed(fs: Iterable, *, timeout: float | None = None) -> Iterator:
    futures, finished = [ensure_future(awaitable) for awaitable in dict.fromkeys(fs)], Queue()
    for future in futures:
        future.add_done_callback(finished.put_nowait)
    timer = (
        None
        if timeout is None
        else get_running_loop().call_later(timeout, lambda: [finished.put_nowait(None) for _ in futures])
    )

    async def following() -> Any:
        future = await finished.get()
        if future is None:
            raise TimeoutError
        if timer is not None and all(each.done() for each in futures):
            timer.cancel()
        return future.result()

    return (following() for _ in futures)


def shield(arg: Any) -> Future:
    inner = ensure_future(arg)
    outer = inner.get_loop().create_future()
    inner.add_done_callback(lambda _: outer.done() or outer._finish(inner._state, inner._result, _failure_of(inner)))
    return outer


class Timeout:
    def __init__(self, when: float | None, delay: float | None = None) -> None:
        self._when, self._delay, self._timer, self._expired = when, delay, None, False

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._expired

    def _expire(self) -> None:
        self._expired = True
        self._task.cancel()

    def reschedule(self, when: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._when, self._timer = when, None if when is None else get_running_loop().call_at(when, self._expire)

    async def __aenter__(self) -> Timeout:
        self._task = current_task()
        self._earlier_requests = self._task.cancelling()
        if self._delay is None:
            self.reschedule(self._when)
        else:
            self._timer = get_running_loop().call_later(self._delay, self._expire)
        return self

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self._expired and self._task.uncancel() <= self._earlier_requests and kind is CancelledError:
            raise TimeoutError from error


def timeout(delay: float | None) -> Timeout:
    return Timeout(None if delay is None else get_running_loop().time() + delay, delay)


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


class TaskGroup:
    def __init__(self) -> None:
        self._parent = self._idle = None
        self._live, self._failures = {}, []
        self._aborted = self._interrupted_parent = self._finished = False

    async def __aenter__(self) -> TaskGroup:
        self._parent = current_task()
        return self

    def create_task(self, coro: Any, *, name: str | None = None, context: Any = None) -> Task:
        if self._parent is None or self._finished or self._aborted:
            raise RuntimeError(
                "TaskGroup "
                + ("is finished" if self._finished else "is shutting down" if self._aborted else "has not been entered")
            )
        task = create_task(coro, name=name, context=context)
        self._live[task] = None
        task.add_done_callback(self._child_done)
        return task

    def _abort(self) -> None:
        if not self._aborted:
            self._aborted = True
            for task in self._live:
                task.cancel()

    def _child_done(self, task: Task) -> None:
        del self._live[task]
        if not task.cancelled() and task.exception() is not None:
            self._failures.append(task.exception())
            if not self._aborted and self._idle is None:
                self._interrupted_parent = self._parent.cancel()
            self._abort()
        if not self._live and self._idle is not None:
            self._idle._wake()

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: Any) -> None:
        cancellation = error if kind is CancelledError else None
        if self._interrupted_parent and self._parent.uncancel() == 0:
            cancellation = None
        if error is not None:
            self._abort()
        while self._live:
            self._idle = get_running_loop().create_future()
            try:
                await self._idle
            except CancelledError as again:
                cancellation = again
                self._abort()
        self._finished = True
        if isinstance(error, Exception):
            self._failures.append(error)
        if self._failures:
            from _groups import BaseExceptionGroup

            raise BaseExceptionGroup("unhandled errors in a TaskGroup", self._failures) from None
        if cancellation is not None:
            raise cancellation
