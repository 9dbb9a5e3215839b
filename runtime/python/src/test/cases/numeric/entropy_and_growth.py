import math

shares = [0.5, 0.25, 0.125, 0.1, 0.025]
print(-sum(p * math.log2(p) for p in shares), [math.log(n) for n in (1, 2, 10, 1e-300)], math.log(1000, 10), math.log(8, 2), math.log(10**400))
print([math.log10(n) for n in (1, 1000, 2, 1e-5)], [math.exp(x) for x in (0, 1, -1, 20.5, -700)], math.pow(1.05, 30), math.pow(-2, 3), math.log1p(1e-9))
print([round(f(0.5), 12) for f in (math.sinh, math.cosh, math.tanh, math.erf, math.gamma, math.lgamma, math.expm1, math.cbrt, math.atanh)], math.gamma(6))
for action in (lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.acos(2), lambda: math.floor(math.inf), lambda: math.sqrt("4"), lambda: math.pow(0, -1), lambda: math.factorial(-1), lambda: math.factorial(2.0)):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
