import cmath
import math

NAMES = "sqrt exp log log10 sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh".split()
POINTS = [1.5 - 0.25j, complex(-2, 0.0), complex(-2, -0.0), 1, 0, 1e-9j, 800 + 1j, complex(math.inf, 1), complex(1, math.inf)]
for name in NAMES:
    shown = []
    for z in POINTS:
        try:
            shown.append(f"{getattr(cmath, name)(z):.13g}")
        except (ValueError, OverflowError) as error:
            shown.append(type(error).__name__)
    print(name, *shown)
print(cmath.sqrt(-1), cmath.exp(1j * cmath.pi), cmath.polar(3 + 4j), cmath.rect(2, 1), cmath.log(8, 2), cmath.phase(-1))
print(cmath.isclose(1j, 1j + 1e-10), cmath.isnan(cmath.nanj), cmath.isinf(cmath.infj), cmath.isfinite(1))
