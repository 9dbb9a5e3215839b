import gc
import weakref


class Node:
    def greet(self):
        return "hello"


def main():
    kept, dropped = Node(), Node()
    table = weakref.WeakValueDictionary(kept=kept, dropped=dropped)
    ref = weakref.ref(dropped, lambda dead: print("died", dead()))
    weakref.finalize(dropped, print, "finalised")
    proxy = weakref.proxy(dropped)
    print(proxy.greet(), isinstance(proxy, Node), weakref.ref(kept) is weakref.ref(kept))
    del dropped
    gc.collect()
    print(list(table), ref())
    try:
        proxy.greet()
    except ReferenceError as error:
        print(error)


main()


class Counted:
    pass


counted = Counted()
watchers = [weakref.ref(counted), weakref.proxy(counted), weakref.proxy(counted), weakref.proxy(counted, print)]
print(weakref.getweakrefcount(counted), sorted(type(each).__name__ for each in weakref.getweakrefs(counted)))
del watchers


class Referent:
    pass


referent = Referent()
print(referent.__weakref__)
with_callback = weakref.ref(referent, id)
print(referent.__weakref__ is with_callback)
shared, newest = weakref.ref(referent), weakref.ref(referent, id)
print(referent.__weakref__ is shared)
del shared
print(referent.__weakref__ is newest)
shared, proxy = weakref.ref(referent), weakref.proxy(referent)
print(proxy is weakref.proxy(referent), proxy is weakref.proxy(referent, id))
del with_callback
print([a is b for a, b in zip(weakref.getweakrefs(referent), (shared, proxy, newest))])


class Cycle:
    def __init__(self):
        self.itself = self


# Neither loop may collect in each round, and a callback must not remove the value that has replaced its own.
gc.disable()
table = weakref.WeakValueDictionary()
for _ in range(50_000):
    table[0] = Cycle()
    last = table.pop(0, None)
for _ in range(5_000):
    table[0] = last = Cycle()
    assert len(table) == 1
print(table[0] is last)
