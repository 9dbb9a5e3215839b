from _show import show

d = dict([("a", 1)], b=2)
d.update({"c": 3}, a=0)
print(d.setdefault("d", []), d.get("z"), d.pop("b"), d.pop("z", 0), d.popitem(), d | {"a": 9}, dict.fromkeys("xy", 0), list(reversed(d)))
d["self"] = d
print(d, {1: 2, 3: 4} == {3: 4, 1.0: 2})
show(lambda: d["q"], lambda: d[(1, 2)], lambda: {}.popitem(), lambda: {[]: 1}, lambda: dict([1]), lambda: dict(["abc"]))
