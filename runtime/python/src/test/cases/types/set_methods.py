from _show import show

s = {1, 2, 3}
s.add(4); s.discard(9); s.remove(1); s |= {5}; s -= {2}; s.update([6], (7,)); s.intersection_update(range(7))
print(s, s <= s, s < s, s.issuperset([3]), s.isdisjoint([0]), set(), frozenset(), {frozenset([1]): 1}, {1} in {frozenset([1])}, s == frozenset(s))
show(lambda: s.remove(0), lambda: set().pop(), lambda: s | [1], lambda: {{1}})
