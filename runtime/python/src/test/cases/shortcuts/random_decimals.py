"""Operands on both sides of each limit of the arithmetic in Go, with the flags that each result raises."""
import decimal, operator, random, zlib
from decimal import Context, Decimal, localcontext

MODES = [getattr(decimal, name) for name in sorted(dir(decimal)) if name.startswith("ROUND_")]
OPERATIONS = {name: getattr(operator, name) for name in "add sub mul truediv lt le eq ne ge gt".split()}
OPERATIONS.update(quantize=lambda a, b: Decimal(a).quantize(Decimal(b)), text=lambda a, b: f"{Decimal(a):,.2f} {Decimal(b):.0f} {a}")
OPERATIONS.update(signs=lambda a, b: (-a, +b, abs(a)), numbers=lambda a, b: (int(a), float(a), round(b)), places=lambda a, b: round(a, 2))
OPERATIONS.update(order=lambda a, b: sorted([Decimal(a), Decimal("0.50"), Decimal(b), Decimal("-0"), Decimal(".5"), Decimal(0)], reverse=a < 0))
rng = random.Random(19)


def operand():
    digits = "".join(rng.choices(rng.choice(["0123456789", "9", "05", "0"]), k=rng.choice([1, 1, 2, 5, 9, 17, 18, 19, 40, 400])))
    return Decimal(f"{rng.choice('+-')}{digits}e{rng.choice([0, 0, -1, -2, -7, -18, -45, 1, 20])}")


sums = dict.fromkeys(OPERATIONS, 0)
for _ in range(2500):
    limit = rng.choice([999999, 999999, 30, 9])
    context = Context(rng.choice([1, 3, 9, 18, 28, 60]), rng.choice(MODES), -limit, limit, clamp=rng.choice([0, 0, 1]), traps=rng.choice([[], [], [], [decimal.Inexact], [decimal.Rounded]]))
    pair = [operand(), rng.choice([operand(), operand(), rng.randint(-3, 3), rng.getrandbits(64)])]
    rng.shuffle(pair)
    for name, operation in OPERATIONS.items():
        with localcontext(context) as current:
            try:
                result = repr(operation(*pair)), sorted(flag.__name__ for flag, is_set in current.flags.items() if is_set)
            except ArithmeticError:
                result = "trapped"
        sums[name] = zlib.crc32(repr(result).encode(), sums[name])
print(sums)
print([str(Decimal(text)) for text in ("-0", "007.50", ".5", "5.", "0.0000001", "0.000001", " 1_0 ", "+1", "1e3")])
with localcontext(prec=6000):
    root = Decimal(2).sqrt()
    print(str(root)[-20:], str(root * root)[-20:], str(root**3 // 1), int(root.scaleb(5000)) % 1000, Decimal(7**6000) % 1000)
