"""Seeded arguments for the elementary functions, to all but the last digits."""

import hashlib
import math
import random

rng = random.Random(3)
for name, low, high in (("sin", -50, 50), ("cos", -1e6, 1e6), ("tan", -2, 2), ("exp", -300, 300), ("log", 0, 9), ("log2", 0, 1e9), ("log10", 0, 3), ("asin", -1, 1), ("acos", -1, 1), ("atan", -20, 20)):
    values = [f"{getattr(math, name)(rng.uniform(low, high)):.10e}" for _ in range(500)]
    print(name, values[0], hashlib.md5(" ".join(values).encode()).hexdigest())
