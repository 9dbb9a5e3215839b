"""The fixture decorator of pytest-asyncio. The test runner itself runs async tests and fixtures."""

from __future__ import annotations

from _pytest import fixtures


def fixture(fixture_function: Callable | None = None, *, loop_scope: str | None = None, **settings: Any) -> Callable:
    return fixtures.fixture(fixture_function, **settings)
