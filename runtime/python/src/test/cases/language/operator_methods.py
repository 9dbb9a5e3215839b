from _show import show

class V:
    def __init__(self, n): self.n = n
    def __repr__(self): return f"V({self.n})"
    def __add__(self, o): return V(self.n + o.n) if isinstance(o, V) else NotImplemented
    def __radd__(self, o): return V(self.n + o)
    def __imul__(self, k):
        self.n *= k
        return self
    def __matmul__(self, o): return "at"
    def __neg__(self): return V(-self.n)
    def __index__(self): return self.n
    def __call__(self, *a): return a
class W(V):
    def __radd__(self, o): return "subclass first"
v = V(1)
v *= 2
show(lambda: (sum([v, v]), -v, v @ v, "abc"[v], [0] * v, v(1), v + W(1)), lambda: v + 1, lambda: v - v, lambda: ~v)
