class A:
    def f(self): return "A"
class B(A): pass
class C:
    def f(self): return "C"
def call(o): return o.f()
b = B()
print(call(b))
A.f = lambda self: "patched"
print(call(b))
b.f = lambda: "own"
print(call(b))
del b.f
b.__class__ = C
print(call(b))
C.__len__ = lambda self: 0
b.__dict__ = {"f": lambda: "from dict"}
print(bool(b), call(b))
for i in range(100):
    setattr(b, f"a{i}", i)
print(b.a99, len(vars(b)))
