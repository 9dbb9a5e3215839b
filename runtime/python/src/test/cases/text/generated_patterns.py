"""Seeded patterns against seeded texts: every span must be CPython's."""


import hashlib
import random
import re

rng = random.Random(5)


def pattern(depth):
    kind = rng.randrange(10 if depth else 3)
    if kind < 3:
        return rng.choice(["a", "b", "c", ".", "[ab]", "[^a]", r"\w", "é", r"\b", "$", "^", ""])
    if kind < 5:
        return pattern(depth - 1) + pattern(depth - 1)
    if kind == 5:
        return f"({pattern(depth - 1)}|{pattern(depth - 1)})"
    if kind == 6:
        return f"(?{rng.choice('=!')}{pattern(depth - 1)})"
    return f"({rng.choice(['', '?:'])}{pattern(depth - 1)}){rng.choice(['*', '+', '?', '{1,2}', '{2}'])}{rng.choice(['', '', '?'])}"


for batch in range(20):
    spans = []
    for _ in range(100):
        compiled = re.compile(pattern(3))
        text = "".join(rng.choices("aabbc é", k=rng.randrange(8)))
        spans.append([[found.span(group) for group in range(compiled.groups + 1)] for found in compiled.finditer(text)])
    print(batch, hashlib.md5(repr(spans).encode()).hexdigest())
