class Color: RED = 1
def f(v):
    match v:
        case None: return "none"
        case True: return "true"
        case Color.RED: return "red"
        case 0 | -2 | 2.5 as n: return f"number {n}"
        case "a" | b"a": return "a"
        case int(n) if n > 100: return "big"
        case _: return "other"
print([f(v) for v in (None, True, 1, -2, "a", b"a", 500, 7)])
