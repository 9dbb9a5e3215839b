"""The names that CPython has here."""

from asyncio import Future, isfuture, wrap_future
