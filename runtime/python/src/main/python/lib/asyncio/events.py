"""The names that CPython has here."""

from asyncio import AbstractEventLoop, Handle, get_event_loop, get_running_loop, new_event_loop, set_event_loop
