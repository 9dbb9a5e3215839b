"""Timing of functions. Statements as strings would need exec."""

from __future__ import annotations

import time

default_timer = time.perf_counter


class Timer:
    def __init__(
        self, stmt: Any = "pass", setup: Any = "pass", timer: Callable = default_timer, globals: dict | None = None
    ) -> None:
        if any(isinstance(code, str) and code != "pass" for code in (stmt, setup)):
            raise NotImplementedError("timeit cannot run a string, since there is no exec; pass a function")
        self._step, self._setup = (tuple if code == "pass" else code for code in (stmt, setup))
        self.timer = timer

    def timeit(self, number: int = 1000000) -> float:
        self._setup()
        start = self.timer()
        for _ in range(number):
            self._step()
        return self.timer() - start

    def repeat(self, repeat: int = 5, number: int = 1000000) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]


def timeit(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Callable = default_timer,
    number: int = 1000000,
    globals: dict | None = None,
) -> float:
    return Timer(stmt, setup, timer).timeit(number)


def repeat(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Callable = default_timer,
    repeat: int = 5,
    number: int = 1000000,
    globals: dict | None = None,
) -> list[float]:
    return Timer(stmt, setup, timer).repeat(repeat, number)
