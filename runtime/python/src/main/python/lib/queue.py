"""Queues. A guest has one thread, so a call that would wait for another fails at once."""

from __future__ import annotations

from _heapq import heappop, heappush

from _deque import deque

__all__ = ("Empty Full LifoQueue PriorityQueue Queue SimpleQueue").split()


class Empty(Exception):
    pass


class Full(Exception):
    pass


def _stuck(failure: type, block: bool, timeout: float | None) -> Exception:
    return RuntimeError("deadlock: there is no other thread to wait for") if block and timeout is None else failure()


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks = maxsize, 0
        self._init(maxsize)

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    def _init(self, maxsize: int) -> None:
        self.queue = deque()

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if self.full():
            raise _stuck(Full, block, timeout)
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if self.empty():
            raise _stuck(Empty, block, timeout)
        return self._get()

    def task_done(self) -> None:
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        if self.unfinished_tasks:
            raise _stuck(Full, True, None)


class SimpleQueue(Queue):
    pass


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(LifoQueue):
    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)
