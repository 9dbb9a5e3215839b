import heapq
import itertools
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any


class Priority(IntEnum):
    HIGH = 0
    LOW = 9


@dataclass(order=True)
class Job:
    priority: Priority
    number: int = field(default_factory=itertools.count().__next__)
    payload: Any = field(default=None, compare=False)


jobs = []
for priority, payload in ((Priority.LOW, {}), (Priority.HIGH, "a"), (Priority.LOW, None), (Priority.HIGH, [])):
    heapq.heappush(jobs, Job(priority, payload=payload))
while jobs:
    match heapq.heappop(jobs):
        case Job(Priority.HIGH, number):
            print("urgent", number)
        case job:
            print(job)
