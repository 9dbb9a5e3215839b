import decimal
from decimal import Context, Decimal, Inexact, getcontext, localcontext

print(getcontext().prec, Decimal(1) / 7, Decimal(2).sqrt(), Decimal(10).ln(), Decimal(1).exp(), Decimal(1000).log10(), Decimal(2).log10())
print(Decimal("1.05") ** 30, Decimal(2) ** -3, Decimal(2) ** Decimal("0.5"), Decimal(4) ** Decimal("0.5"), Decimal("1.44").sqrt(), Decimal("1.0001") ** 10000)
with localcontext() as context:
    context.prec = 60
    print(sum(Decimal(1) / 16**k * (Decimal(4) / (8 * k + 1) - Decimal(2) / (8 * k + 4) - Decimal(1) / (8 * k + 5) - Decimal(1) / (8 * k + 6)) for k in range(50)))
    context.traps[Inexact] = True
    try:
        Decimal(1) / 3
    except Inexact:
        print("inexact")
print(Context(prec=3).divide(2, 3), Decimal("1E-7"), Decimal("123E+2").to_eng_string(), Decimal("-Inf") * 2, Decimal("NaN") + 1, Decimal("-0.00"), Decimal(10) ** 30)

print(decimal.Context(traps=[decimal.Overflow, decimal.DivisionByZero, decimal.InvalidOperation]))
print(decimal.Decimal((0, (True, 2), -1)))
for refused in (
    lambda: decimal.Decimal("1e1000000000000000000"),
    lambda: decimal.Decimal("1.5").quantize(decimal.Decimal(1), rounding="up"),
    lambda: decimal.Context(prec=decimal.MAX_PREC + 1),
):
    try:
        print(refused())
    except (ArithmeticError, TypeError, ValueError) as error:
        print(type(error).__name__)
