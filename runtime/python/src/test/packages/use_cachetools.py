import cachetools


@cachetools.cached(cachetools.LRUCache(2))
def square(n):
    print("computing", n)
    return n * n


print([square(n) for n in (1, 2, 1, 3, 2)])
now = [0]
cache = cachetools.TTLCache(4, 10, timer=lambda: now[0])
cache["a"] = 1
now[0] = 11
print(cache.get("a"), len(cache))
