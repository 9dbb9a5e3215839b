"""The names that CPython has here."""

from asyncio import BrokenBarrierError, CancelledError, InvalidStateError, TimeoutError
