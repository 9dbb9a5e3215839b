from _show import show

class Proxy:
    def __getattr__(self, name): return name.upper()
    def __setattr__(self, name, v): super().__setattr__(name, v * 2)
    def __delattr__(self, name): print("del", name)
    @property
    def broken(self): raise AttributeError
class All:
    def __getattribute__(self, name): return name if name == "x" else object.__getattribute__(self, name)
p = Proxy()
p.a = 2
del p.a
show(lambda: (p.a, p.b, p.broken, All().x), lambda: All().y)
