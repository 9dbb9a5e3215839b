from _show import show

def f(a, b, c=1, *, k): pass
def one(a, /): pass
class A:
    def m(self): pass
show(lambda: f(), lambda: f(1, 2), lambda: f(1, 2, 3, 4), lambda: f(1, a=2), lambda: f(1, 2, z=1), lambda: one(a=1),
     lambda: one(1, 2), lambda: A().m(1), lambda: A(1), lambda: f(**{"a": 1}, a=2), lambda: 5(), lambda: len(1, 2))
