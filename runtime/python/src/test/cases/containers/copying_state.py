import copy
from collections import Counter, OrderedDict, defaultdict, namedtuple


class Node:
    def __init__(self, value):
        self.value, self.links = value, []


class Slotted:
    __slots__ = ("items",)


class Custom:
    def __deepcopy__(self, memo):
        return "custom"


node = Node([1])
node.links.append(node)
shallow, deep = copy.copy(node), copy.deepcopy(node)
print(shallow.value is node.value, deep.value is node.value, deep.links[0] is deep)
shared = [0]
state = {"a": shared, "b": (shared, {1}), "d": defaultdict(list, k=shared), "c": Counter("aab"), "o": OrderedDict(z=shared)}
state["n"] = namedtuple("N", "v")(shared)
twin = copy.deepcopy(state)
twin["a"].append(1)
print(state, twin, sep="\n")
slotted = Slotted()
slotted.items = [1]
print(copy.deepcopy(slotted).items, copy.deepcopy([Custom()]), repr(copy.copy(ValueError("x", 1))), copy.copy(state["c"]))
