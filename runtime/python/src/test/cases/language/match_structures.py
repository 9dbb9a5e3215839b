def f(v):
    match v:
        case []: return "empty"
        case [x] | (x, 0): return f"one {x}"
        case [first, *middle, [last]]: return first, middle, last
        case {"op": "add", "args": [a, b], **rest}: return a + b, rest
        case {"op": str() as op}: return op
        case str(): return "text"
for v in ([], (1,), [2, 0], [1, 2, 3, [4]], {"op": "add", "args": (1, 2), "z": 0}, {"op": "x"}, "ab", {}, range(1)):
    print(f(v))
