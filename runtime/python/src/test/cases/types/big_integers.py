from _show import show

n = 1
for i in range(1, 31):
    n *= i
print(n, -n // 7, -n % 7, n >> 70, n & -n, n / 3, float(n), n.bit_length(), hash(n), divmod(n, -10 ** 20))
print([2 ** 62 - 1 + 1, -2 ** 62 - 1, 2 ** 31 * 2 ** 31, -(-2 ** 62), 2 ** 64 - 2 ** 64, 1 << 63, ~(2 ** 70)])
print(2 ** 53 + 1 > float(2 ** 53), 10 ** 400 > 1e308, pow(3, 10 ** 20, 1000007), pow(3, -1, 7))
show(lambda: float(10 ** 400), lambda: str(10 ** 5000))
