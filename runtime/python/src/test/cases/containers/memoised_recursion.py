import collections
import functools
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


class Counted:
    hashes = 0

    def __hash__(self):
        Counted.hashes += 1
        return 1


for limit in (None, 1, 0):
    remembered, argument = functools.lru_cache(limit)(lambda value: 0), Counted()
    print(remembered(argument), remembered(argument), remembered(Counted()), Counted.hashes, remembered.cache_info())
print(remembered([]))


def annotated[T](value: T) -> T: ...


wrapper = functools.wraps(annotated)(lambda: 0)
print([getattr(wrapper, name) is getattr(annotated, name) for name in functools.WRAPPER_ASSIGNMENTS])
bound = functools.partial(functools.partial(max, 1), 2, key=abs)
for target, name in ((bound, "func"), (bound, "args"), (bound, "keywords"), (wrapper, "__annotations__")):
    try:
        setattr(target, name, 1)
    except (AttributeError, TypeError) as error:
        print(name, type(error).__name__, bound, bound(-3))
print(collections.namedtuple("Point", "x", module=functools).__module__ is functools)
