"""Go fuses a product with a sum on AArch64, and converts large floats otherwise. Python's answers must not change."""


def less_one(a: float, b: float) -> float:
    return a * b - 1.0


def total(count: int) -> float:
    result = -1.0
    step = 0.1
    for i in range(10, count):
        result += step * i
    return result


print(less_one(0.1, 10.0), total(11))
print(int(2.0**63), int(-1e19), 2.0**63 == 2**63 - 1, round(1e19), 3**50 % 1000003)
