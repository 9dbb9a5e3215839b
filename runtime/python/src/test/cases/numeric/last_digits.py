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

state = 1


def argument():
    """Small, moderate and huge sizes, and the neighbours of whole numbers, where a result is close to a tie."""
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    x, kind = (state >> 11) / 2**52 - 1, (state >> 8) % 8
    if kind == 0:
        return math.ldexp(x, (state >> 20) % 2090 - 1070)
    return 4 + math.ldexp(x, -((state >> 20) % 52)) if kind == 1 else x * (1, 3, 30, 1100, 1e-8, 1e7)[kind - 2]


functions = {name: getattr(math, name) for name in "exp exp2 expm1 log1p cbrt erf erfc sin cos sinh cosh tanh atanh gamma".split()}
functions |= {"square": lambda x: x**2, "root": lambda x: abs(x) ** 0.5, "power": lambda x: math.pow(abs(x), argument())}
for name, function in functions.items():
    results = []
    for _ in range(5000):
        try:
            results.append(function(argument()))
        except (ValueError, OverflowError):
            results.append(-1.0)
    print(name, hash(tuple(results)))
print("abs", hash(tuple(abs(complex(argument(), argument())) for _ in range(20000))))
print(math.cbrt(27), math.cbrt(-1e-320), math.erfc(27), math.erf(-0.0), math.atan2(-1e-300, -1e300), math.atan2(1e308, 1e299))
print(math.sumprod((-5, -5, 10), (1.5, 2**62, 2**61)), math.sumprod([0.1] * 10 + [1], [1] * 11), math.sumprod([3, 1e100, 1.0, -1e100], [2, 1, 1, 1]))
for x, y in ((-0.0, 0.0), (5e-324, -1.0), (-5e-324, 0.0), (1.0, -math.inf), (math.inf, 0.0), (1.0, math.nan)):
    print(math.nextafter(x, y), *(math.nextafter(x, y, steps=steps) for steps in (0, 2, 2**62, 2**70)))
print(math.ldexp(1.0, -(10**30)), math.log(2**1023 + 2**1000), math.log(2**1100 - 1), math.log10(10**308))
