from _show import show

class A:
    def who(self): return ["A"]
class B(A):
    def who(self): return ["B"] + super().who()
class C(A):
    def who(self): return ["C"] + super(C, self).who()
class D(B, C):
    def who(self): return ["D"] + super().who()
print(D().who(), D.__mro__, D.__bases__, A.__subclasses__())
show(lambda: type("E", (A, B), {}), lambda: type("F", (int, str), {}), lambda: type("G", (bool,), {}))
