def counter():
    n = 0
    def step(by=1):
        nonlocal n
        n += by
        return n
    return step
a, b = counter(), counter()
print(a(), a(5), b())
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])
rows = [[lambda: j for j in range(n)] for n in (1, 2)]
print([[f() for f in row] for row in rows])
def outer():
    x = 1
    def middle():
        def inner(): return x
        return inner
    x = 2
    return middle()
print(outer()())
