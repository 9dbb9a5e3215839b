from _show import show

class P:
    __slots__ = ("x", "y")
    def __init__(self): self.x = 1
class Q(P): pass
p, q = P(), Q()
q.z = 3
show(lambda: p.x, lambda: p.y, lambda: setattr(p, "z", 1), lambda: vars(q), lambda: q.x, lambda: hasattr(p, "__dict__"))
