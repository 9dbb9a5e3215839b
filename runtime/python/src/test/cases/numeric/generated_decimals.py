"""Seeded operands in every rounding mode: every digit must be CPython's."""

import decimal
import hashlib
import operator
import random

rng = random.Random(9)
operations = [operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv, operator.mod, operator.lt, decimal.Decimal.quantize]
operations += [lambda a, b: abs(a).sqrt(), lambda a, b: a.normalize(), lambda a, b: abs(a).ln(), lambda a, b: f"{a:.2f} {b:.3e} {a:.4g} {b:,}"]
for mode in "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split():
    results = []
    for _ in range(60):
        a, b = (decimal.Decimal(f"{rng.choice('+-')}{rng.randrange(10 ** rng.randrange(9))}e{rng.randrange(-6, 3)}") for _ in "ab")
        with decimal.localcontext(prec=rng.randrange(1, 12), rounding="ROUND_" + mode):
            for operation in operations:
                try:
                    results.append(str(operation(a, b)))
                except decimal.DecimalException as error:
                    results.append(type(error).__name__)
    print(mode, hashlib.md5(" ".join(results).encode()).hexdigest())
