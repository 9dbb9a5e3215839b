"""Topological order."""

from __future__ import annotations


class CycleError(ValueError):
    pass


class TopologicalSorter:
    def __init__(self, graph: dict | None = None) -> None:
        self._successors, self._waits, self._ready = {}, {}, None
        self._out, self._done = set(), set()
        for node, predecessors in (graph or {}).items():
            self.add(node, *predecessors)

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    def add(self, node: Any, *predecessors: Any) -> None:
        if self._ready is not None:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._successors.setdefault(node, [])
        self._waits[node] = self._waits.get(node, 0) + len(predecessors)
        for earlier in predecessors:
            self._successors.setdefault(earlier, []).append(node)

    def prepare(self) -> None:
        if self._ready is not None:
            raise ValueError("cannot prepare() more than once")
        self._ready = [node for node in self._successors if not self._waits.get(node)]
        # A depth-first walk. The path maps each of its nodes to the successors that are left to try.
        seen, path, starts = set(), {}, iter(self._successors)
        while True:
            for node in path[next(reversed(path))] if path else starts:
                if node in path:
                    nodes = list(path)
                    raise CycleError("nodes are in a cycle", [*nodes[nodes.index(node) :], node])
                if node not in seen:
                    seen.add(node)
                    path[node] = iter(self._successors[node])
                    break
            else:
                if not path:
                    return
                path.popitem()

    def _require_prepared(self) -> None:
        if self._ready is None:
            raise ValueError("prepare() must be called first")

    def get_ready(self) -> tuple:
        self._require_prepared()
        ready, self._ready = tuple(self._ready), []
        self._out.update(ready)
        return ready

    def is_active(self) -> bool:
        self._require_prepared()
        return bool(self._ready or self._out)

    __bool__ = is_active

    def done(self, *nodes: Any) -> None:
        self._require_prepared()
        for node in nodes:
            if node not in self._successors:
                raise ValueError(f"node {node!r} was not added using add()")
            if node not in self._out:
                reason = "already marked done" if node in self._done else "not passed out (still not ready)"
                raise ValueError(f"node {node!r} was {reason}")
            self._out.remove(node)
            self._done.add(node)
            for later in self._successors[node]:
                self._waits[later] -= 1
                if not self._waits[later]:
                    self._ready.append(later)

    def static_order(self) -> Iterator:
        self.prepare()
        while ready := self.get_ready():
            yield from ready
            self.done(*ready)
