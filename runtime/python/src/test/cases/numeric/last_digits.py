import math
from fractions import Fraction

print(sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([1, 0.1, True, 0.2, 0.3]), sum([0.1] * 10, 0.5), sum([-0.0], -0.0))
print(sum([0.1, Fraction(1, 10)] + [0.1] * 8), sum([2**70] + [0.1] * 3), sum([math.inf, 1.0, 2.0]), sum([[1], [2]], []))

for x in (0.1, 0.5, 1.5, 2.0000001, 4.99, 7.3, 23.0, 24.0, 139.9, 170.5, 1e-25, -0.5, -3.7, -150.5, -201.5, -202.5):
    print(x, math.gamma(x), math.lgamma(x))
for x in (1e-9, 0.3, 0.75, 1.9, 5.09, 5.952, 1e9, math.inf):
    print(math.asinh(-x), math.acosh(1 + x), math.atanh(x / (1 + x)) if x < 1e9 else "")
for function in (math.gamma, math.lgamma, math.acosh, math.atanh):
    for x in (0.0, -1.0, 172.0, 1e308, math.inf, -math.inf, math.nan):
        try:
            print(function(x), end=" ")
        except (ValueError, OverflowError) as error:
            print(error, end=", ")
    print()
