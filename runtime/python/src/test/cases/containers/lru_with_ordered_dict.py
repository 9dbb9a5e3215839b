from collections import OrderedDict


class Cache(OrderedDict):
    def __init__(self, capacity):
        super().__init__()
        self.capacity = capacity

    def put(self, key, value):
        self[key] = value
        self.move_to_end(key)
        if len(self) > self.capacity:
            print("evict", self.popitem(last=False))


cache = Cache(3)
for key in "abcadbe":
    cache.put(key, ord(key))
print(cache, list(reversed(cache)))
cache.move_to_end("e", last=False)
print(list(cache.items()), OrderedDict(), OrderedDict.fromkeys("xy"))
print(OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == {"b": 2, "a": 1})
