"""Coroutines on one event loop: tasks, timers, queues and locks. There are no sockets or subprocesses."""

from __future__ import annotations

from asyncio._loop import (
    AbstractEventLoop,
    CancelledError,
    Future,
    Handle,
    InvalidStateError,
    Runner,
    Task,
    all_tasks,
    create_task,
    current_task,
    ensure_future,
    get_event_loop,
    get_running_loop,
    iscoroutine,
    isfuture,
    new_event_loop,
    run,
    set_event_loop,
)
from asyncio._sharing import (
    Barrier,
    BoundedSemaphore,
    BrokenBarrierError,
    Condition,
    Event,
    LifoQueue,
    Lock,
    PriorityQueue,
    Queue,
    QueueEmpty,
    QueueFull,
    Semaphore,
)
from asyncio._threads import run_coroutine_threadsafe, wrap_future
from asyncio._waiting import (
    ALL_COMPLETED,
    FIRST_COMPLETED,
    FIRST_EXCEPTION,
    TaskGroup,
    Timeout,
    as_completed,
    gather,
    shield,
    sleep,
    timeout,
    timeout_at,
    to_thread,
    wait,
    wait_for,
)
from builtins import TimeoutError


def iscoroutinefunction(func: Any) -> bool:
    import inspect

    return inspect.iscoroutinefunction(func)


def __getattr__(name: str) -> Any:
    if name not in ("events", "exceptions", "futures", "locks", "queues", "tasks"):
        raise AttributeError(f"module 'asyncio' has no attribute {name!r}")
    return __import__("asyncio." + name, fromlist=[name])
