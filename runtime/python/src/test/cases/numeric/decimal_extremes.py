from decimal import Decimal, localcontext
values = [Decimal(text) for text in ("1", "1.0", "-1", "-1.0", "0", "-0", "NaN", "Infinity")]
for a in values:
    print(*(f"{a.max(b)}/{a.min(b)}/{a.compare_total(b)}" for b in values))
with localcontext(prec=3):
    print(Decimal("1.11").fma(Decimal("1.11"), Decimal("-1.23")))
