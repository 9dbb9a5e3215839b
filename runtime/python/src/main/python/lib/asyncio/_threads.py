"""Futures that pass between the event loop and other threads."""

from __future__ import annotations

from asyncio._loop import AbstractEventLoop, Future, ensure_future, get_event_loop, isfuture


def _copy_outcome(source: Any, target: Any) -> None:
    if target.done():
        return
    if source.cancelled():
        target.cancel()
    elif (failure := source.exception()) is not None:
        target.set_exception(failure)
    else:
        target.set_result(source.result())


def wrap_future(future: Any, *, loop: AbstractEventLoop | None = None) -> Future:
    if isfuture(future):
        return future
    loop = loop or get_event_loop()
    wrapped = loop.create_future()
    wrapped.add_done_callback(lambda _: wrapped.cancelled() and future.cancel())
    future.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(_copy_outcome, future, wrapped))
    return wrapped


def run_coroutine_threadsafe(coro: Any, loop: AbstractEventLoop) -> Any:
    import concurrent.futures

    future = concurrent.futures.Future()

    def start() -> None:
        task = ensure_future(coro, loop=loop)
        task.add_done_callback(lambda _: _copy_outcome(task, future))
        future.add_done_callback(lambda _: future.cancelled() and loop.call_soon_threadsafe(task.cancel))

    loop.call_soon_threadsafe(start)
    return future
