from _show import show

class Positive:
    def __set_name__(self, owner, name): self.name = "_" + name
    def __get__(self, obj, owner=None): return self if obj is None else getattr(obj, self.name)
    def __set__(self, obj, v):
        if v <= 0: raise ValueError(self.name)
        setattr(obj, self.name, v)
class Lazy:
    def __get__(self, obj, owner):
        obj.__dict__["lazy"] = "cached"
        return "computed"
class A:
    size, lazy = Positive(), Lazy()
a = A()
a.size = 2
show(lambda: (a.size, a.lazy, a.lazy, vars(a)), lambda: setattr(a, "size", 0))
