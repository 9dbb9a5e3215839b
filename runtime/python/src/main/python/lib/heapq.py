"""A binary min-heap in a list."""

from __future__ import annotations

from _heapq import heapify, heappop, heappush, heappushpop, heapreplace

__all__ = ["heapify", "heappop", "heappush", "heappushpop", "heapreplace", "merge", "nlargest", "nsmallest"]


def nsmallest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


class _Descending:
    __slots__ = ("key",)

    def __init__(self, key: Any) -> None:
        self.key = key

    def __lt__(self, other: _Descending) -> bool:
        return other.key < self.key

    def __eq__(self, other: _Descending) -> bool:
        return self.key == other.key


def merge(*iterables: Iterable, key: Callable | None = None, reverse: bool = False) -> Iterator:
    heads = []

    def advance(order: int, source: Iterator) -> None:
        for item in source:
            rank = item if key is None else key(item)
            heappush(heads, (_Descending(rank) if reverse else rank, order, item, source))
            return

    for order, iterable in enumerate(iterables):
        advance(order, iter(iterable))
    while heads:
        _, order, item, source = heappop(heads)
        yield item
        advance(order, source)
