from _show import show

class T:
    def __init__(self): self._c = 0
    @property
    def c(self):
        "Celsius."
        return self._c
    @c.setter
    def c(self, v): self._c = max(v, -273)
    @c.deleter
    def c(self): print("deleted")
    @property
    def f(self): return self.c * 9 / 5 + 32
t = T()
t.c -= 500
del t.c
show(lambda: t.f, lambda: setattr(t, "f", 1), lambda: T.c.__doc__)
