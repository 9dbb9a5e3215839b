import datetime, decimal, graphlib, importlib, operator, types
from collections import ChainMap, OrderedDict, UserDict, defaultdict

class Loud(OrderedDict):
    def __setitem__(self, key, value):
        print("set", key)
        super().__setitem__(key, value)

loud = Loud()
loud.setdefault("a", 1)
loud |= {"b": 2}
chain = ChainMap({"a": 1}, {"b": 2})
print({"z": 0} | loud, chain | {"c": 3}, {"c": 3} | chain, ChainMap.fromkeys("a"), type({} | UserDict()).__name__)
loop = types.SimpleNamespace()
loop.all = [loop]
print(loop, operator.methodcaller("get", 1, k=2), importlib.import_module("operator") is operator)
print(list(graphlib.TopologicalSorter({"a": "bc", "b": "d", "c": "d"}).static_order()))
try:
    graphlib.TopologicalSorter({0: [1], 1: [2], 2: [3], 3: [1]}).prepare()
except graphlib.CycleError as e:
    print(e)
ordered = OrderedDict(a=1)
print(ordered.keys(), ordered.values(), ordered.items(), ordered.keys() & {"a"})


class Lazy(defaultdict):
    def __init__(self):
        self.own = 1


print(Lazy(), vars(Lazy()), vars(Lazy[int, int]()).keys())
for value in defaultdict(int), datetime.datetime.min, datetime.timedelta(), decimal.Decimal():
    print(hasattr(value, "__dict__"), hasattr(value, "__slots__"))
