"""Seeded inputs for the modules that lay out or split text."""


import csv
import difflib
import hashlib
import pprint
import random
import shlex
import textwrap

rng = random.Random(8)


def words(pieces, most):
    return "".join(rng.choices(pieces, k=rng.randrange(most)))


def value(depth):
    kind = rng.randrange(5 if depth else 2)
    if kind < 2:
        return words(["ab ", "c", "\n"], 12) if kind else rng.randrange(10**6)
    items = [value(depth - 1) for _ in range(rng.randrange(5))]
    return {f"k{n}": item for n, item in enumerate(items)} if kind == 2 else items if kind == 3 else tuple(items)


def lines():
    return [words("abc", 9) + "\n" for _ in range(rng.randrange(7))]


makers = {
    "wrap": lambda: textwrap.wrap(words(["ab", "c", " ", " ", "-", "long", ". "], 25), rng.randrange(7, 20), max_lines=rng.choice([None, 2])),
    "pprint": lambda: pprint.pformat(value(3), width=rng.randrange(20, 70), compact=rng.random() < 0.5, indent=rng.choice([1, 1, 3])),
    "ndiff": lambda: list(difflib.ndiff(lines(), lines())),
    "unified": lambda: list(difflib.unified_diff(words("abcde", 30), words("abcde", 30), n=rng.randrange(3))),
    "shlex": lambda: shlex.split(words(["a", " ", "'b c'", '"d\\"e"', "\\ ", "#", "\n"], 9), comments=rng.random() < 0.5),
    "csv": lambda: list(csv.reader(words(["a", ",", '"', " ", "\n"], 16).splitlines(True))),
}
for name, make in makers.items():
    print(name, hashlib.md5(repr([make() for _ in range(300)]).encode()).hexdigest())
