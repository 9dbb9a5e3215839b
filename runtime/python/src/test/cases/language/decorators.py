def tag(name):
    print("make", name)
    def apply(f):
        print("apply", name)
        return lambda *a, **k: f"<{name}>{f(*a, **k)}"
    return apply
@tag("a")
@tag("b")
def text(x): return x
def mark(cls):
    cls.marked = True
    return cls
@mark
class C: pass
print(text(x=1), C.marked)
