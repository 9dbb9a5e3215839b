import math

print(math.factorial(25), math.comb(52, 5), math.perm(10, 3), math.comb(3, 5), math.comb(10**20, 2), math.gcd(12, -18, 30), math.lcm(4, 6, 10), math.gcd(2**80, 6**40))
print(math.isqrt(10**40 + 1), math.isqrt(99), math.prod([1.5, 2, 3]), math.prod([], start=7), [n for n in range(2, 40) if all(n % d for d in range(2, math.isqrt(n) + 1))])
print(math.floor(-2.5), math.ceil(2.1), math.trunc(-2.9), math.floor(1e20), math.fmod(-7, 3), math.remainder(7, 2), math.modf(-2.5), math.frexp(12), math.ldexp(3, 4))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 1e-12), math.copysign(2, -0.0), math.ulp(1), math.nextafter(1, 2), math.isnan(math.nan))
