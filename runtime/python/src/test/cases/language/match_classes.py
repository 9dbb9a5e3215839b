from _show import show

class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
def f(p):
    match p:
        case Point(0, 0): return "origin"
        case Point(x, y=Point(y=inner)): return x, inner
        case Point(z=1): return "never"
        case Point(x, y) if x == y: return "diagonal"
        case Point(a, b, c): return "too many"
show(*[lambda p=p: f(p) for p in (Point(0, 0), Point(1, Point(2, 3)), Point(2, 2), Point(1, 2), 3)])
