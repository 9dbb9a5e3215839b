from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, InvalidOperation

CENT = Decimal("0.01")
lines = [(Decimal("19.99"), 3), (Decimal("0.105"), 10), (Decimal("1234.5"), 1)]
net = sum(price * count for price, count in lines)
tax = (net * Decimal("0.0825")).quantize(CENT, rounding=ROUND_HALF_UP)
print(net, tax, repr(net + tax), (net / 3).quantize(CENT, ROUND_DOWN), round(net, 1), round(net), int(net), float(net), net.normalize(), net % 7, -net // 7)
print(f"{net:,.2f}|{net:>12.1f}|{-net:012,.0f}|{tax:+}|{tax:.2e}|{tax:.3g}|{CENT:.1%}|{tax:*^10}|{Decimal('1E+3'):f}")
print(Decimal(0.1), Decimal("1.10") == Decimal("1.1"), Decimal("0.5") == 0.5, len({Decimal("2.0"), 2}), tax.as_tuple(), tax.as_integer_ratio())
for action in (lambda: Decimal("12,5"), lambda: net / 0,  lambda: Decimal("1e30").quantize(CENT), lambda: Decimal(0) / 0):
    try:
        action()
    except ArithmeticError as error:
        print(type(error).__name__, error, isinstance(error, InvalidOperation))
