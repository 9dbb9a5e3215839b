x = "global"
def f():
    x = "function"
    class A:
        y = x
        z = [x for _ in range(1)]
    class B:
        x = x
        def m(self): return x
        items = [1, 2]
        doubled = [i * 2 for i in items]
    return A.y, A.z, B.x, B().m(), B.doubled
print(f())
