class A:
    made = 0
    @classmethod
    def make(cls):
        A.made += 1
        return cls.__name__
    @staticmethod
    def add(a, b): return a + b
    def plain(self): return 1
class B(A):
    @classmethod
    def make(cls): return super().make() + "!"
b = B()
print(A.make(), b.make(), b.add(1, 2), b.made, b.plain == b.plain, b.plain.__func__ is A.plain, A.plain(b))
