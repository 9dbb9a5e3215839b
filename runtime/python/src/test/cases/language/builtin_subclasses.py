class Tally(dict):
    def __missing__(self, key): return 0
class Stack(list):
    def peek(self): return self[-1]
class Name(str):
    def __str__(self): return "name"
class Pair(tuple):
    def __new__(cls, a, b): return super().__new__(cls, (a, b))
class Meters(float): pass
class Id(int):
    def __repr__(self): return f"Id({int(self)})"
t, s = Tally(a=1), Stack([1])
t["b"] += 2
s += [2]
print(t, s.peek(), type(s).__name__, s == [1, 2], Name("x") + "y", f"{Name('x')}", Pair(1, 2), {(1, 2): 3}[Pair(1, 2)])
print(Meters(2) * 2, Id(3), Id(3) + 1, f"{Id(3):02d}", [0, 1][Id(1)], dict(t), {"x": 1}[Name("x")])
