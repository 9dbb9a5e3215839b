"""The names that CPython has here."""

from asyncio import LifoQueue, PriorityQueue, Queue, QueueEmpty, QueueFull
