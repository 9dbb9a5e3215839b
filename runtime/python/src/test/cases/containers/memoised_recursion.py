from functools import cache, lru_cache


@cache
def fibonacci(n):
    """The nth number."""
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lru_cache(maxsize=2)
def scaled(x, by=2):
    print("computing", x, by)
    return x * by


class Grid:
    @lru_cache
    def paths(self, rows, columns):
        return 1 if 0 in (rows, columns) else self.paths(rows - 1, columns) + self.paths(rows, columns - 1)


print(fibonacci(150), fibonacci.cache_info(), fibonacci.__name__, fibonacci.__doc__)
print([scaled(1), scaled(2), scaled(1), scaled(3), scaled(2), scaled(2, by=3)], scaled.cache_info())
scaled.cache_clear()
print(scaled.cache_info(), scaled.__wrapped__(5), Grid().paths(16, 16), Grid.paths.cache_info())
try:
    fibonacci([])
except TypeError as error:
    print(error)
