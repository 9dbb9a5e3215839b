"""The names that CPython has here."""

from asyncio import Barrier, BoundedSemaphore, Condition, Event, Lock, Semaphore
