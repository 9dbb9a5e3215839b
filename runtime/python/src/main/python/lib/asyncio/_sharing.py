"""Locks, events and queues."""

from __future__ import annotations

from _heapq import heappop, heappush
from asyncio._loop import CancelledError, get_running_loop

from _deque import deque


class _Line:
    """Tasks that wait their turn."""

    def __init__(self) -> None:
        self._signals = deque()

    def wake_one(self) -> bool:
        while self._signals:
            signal = self._signals.popleft()
            if not signal.done():
                signal.set_result(None)
                return True
        return False

    def wake_all(self) -> None:
        while self.wake_one():
            pass

    async def wait(self, pass_on: Callable | None = None) -> None:
        """A task that is woken and then cancelled calls pass_on, so that its turn is not lost."""
        signal = get_running_loop().create_future()
        self._signals.append(signal)
        try:
            await signal
        except CancelledError:
            if pass_on is not None and signal.done() and not signal.cancelled():
                pass_on()
            raise


class _Guard:
    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: Any) -> None:
        self.release()


class Semaphore(_Guard):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value, self._initial, self._line = value, value, _Line()

    def locked(self) -> bool:
        return self._value == 0

    async def acquire(self) -> bool:
        if self._value:
            self._value -= 1
        else:
            await self._line.wait(self.release)
        return True

    def release(self) -> None:
        if not self._line.wake_one():
            self._value += 1


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Lock(Semaphore):
    def __init__(self) -> None:
        super().__init__(1)

    def release(self) -> None:
        if not self.locked():
            raise RuntimeError("Lock is not acquired.")
        super().release()


class Event:
    def __init__(self) -> None:
        self._set, self._line = False, _Line()

    def is_set(self) -> bool:
        return self._set

    def clear(self) -> None:
        self._set = False

    def set(self) -> None:
        self._set = True
        self._line.wake_all()

    async def wait(self) -> bool:
        if not self._set:
            await self._line.wait()
        return True


class BrokenBarrierError(RuntimeError):
    __module__ = "asyncio.exceptions"


class Barrier:
    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self.parties, self.broken, self._waiting = parties, False, []

    n_waiting = property(lambda self: sum(not signal.done() for signal in self._waiting))

    def _take_waiting(self) -> list:
        waiting, self._waiting = self._waiting, []
        return [signal for signal in waiting if not signal.done()]

    async def wait(self) -> int:
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        if self.n_waiting + 1 < self.parties:
            self._waiting.append(get_running_loop().create_future())
            return await self._waiting[-1]
        for place, signal in enumerate(self._take_waiting()):
            signal.set_result(place)
        return self.parties - 1

    async def reset(self) -> None:
        self.broken = False
        for signal in self._take_waiting():
            signal.set_exception(BrokenBarrierError("Abort or reset of barrier"))

    async def abort(self) -> None:
        await self.reset()
        self.broken = True

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: Any) -> None:
        """Nothing is held, so nothing is released."""


class Condition(_Guard):
    def __init__(self, lock: Lock | None = None) -> None:
        lock, self._line = lock or Lock(), _Line()
        self.acquire, self.release, self.locked = lock.acquire, lock.release, lock.locked

    def _require_lock(self, verb: str) -> None:
        if not self.locked():
            raise RuntimeError(f"cannot {verb} on un-acquired lock")

    async def wait(self) -> bool:
        self._require_lock("wait")
        self.release()
        try:
            await self._line.wait()
        finally:
            await self.acquire()
        return True

    async def wait_for(self, predicate: Callable) -> Any:
        while not (answer := predicate()):
            await self.wait()
        return answer

    def notify(self, n: int = 1) -> None:
        self._require_lock("notify")
        for _ in range(n):
            self._line.wake_one()

    def notify_all(self) -> None:
        self.notify(len(self._line._signals))


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class Queue:
    _container = deque

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self._queue, self._unfinished = maxsize, self._container(), 0
        self._readers, self._writers, self._joiners = _Line(), _Line(), _Line()

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self._queue)

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._put(item)
        self._unfinished += 1
        self._readers.wake_one()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueEmpty
        self._writers.wake_one()
        return self._get()

    async def put(self, item: Any) -> None:
        while self.full():
            await self._writers.wait(self._writers.wake_one)
        self.put_nowait(item)

    async def get(self) -> Any:
        while self.empty():
            await self._readers.wait(self._readers.wake_one)
        return self.get_nowait()

    def task_done(self) -> None:
        if not self._unfinished:
            raise ValueError("task_done() called too many times")
        self._unfinished -= 1
        if not self._unfinished:
            self._joiners.wake_all()

    async def join(self) -> None:
        if self._unfinished:
            await self._joiners.wait()


class LifoQueue(Queue):
    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    _container = list

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)
