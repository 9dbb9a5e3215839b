from _show import show

class K:
    def __init__(self, n): self.n = n
    def __eq__(self, o): return isinstance(o, K) and self.n == o.n
    def __lt__(self, o): return self.n < o.n
class H(K):
    def __hash__(self): return self.n
class Mask:
    def __gt__(self, o): return [o]
show(lambda: (K(1) != K(1), K(2) > K(1), max(K(1), K(3)).n, len({H(1), H(1)}), 1 < Mask()), lambda: K(1) <= K(2), lambda: hash(K(1)))
