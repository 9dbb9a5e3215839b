import graphlib, importlib, operator, types
from collections import ChainMap, OrderedDict, UserDict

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
