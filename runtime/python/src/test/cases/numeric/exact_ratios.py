import math
from fractions import Fraction

total = sum(Fraction(1, n) for n in range(1, 11))
print(total, repr(total), float(total), Fraction("-3/6"), Fraction(" 1.25e-1 "), Fraction(0.1), Fraction(Fraction(1, 2), 3), Fraction(4, -2))
a = Fraction(7, 3)
print(a + 1, 1 - a, a * 0.5, 2 / a, a // 2, a % 1, a**-2, 4 ** Fraction(1, 2), 2 ** Fraction(3), divmod(a, Fraction(1, 2)), -a, abs(-a))
print(round(Fraction(5, 2)), round(a, 2), math.floor(-a), math.ceil(a), int(-a), a > 2.3, Fraction(1, 2) == 0.5, {Fraction(1, 2), 0.5, Fraction(2), 2} == {0.5, 2})
print([Fraction(math.pi).limit_denominator(limit) for limit in (1, 7, 100, 1000)])
for action in (lambda: Fraction(1, 0), lambda: a / 0, lambda: Fraction("1/x"), lambda: Fraction(1.5, 2)):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
