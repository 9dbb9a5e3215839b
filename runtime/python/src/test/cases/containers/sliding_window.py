import copy
from collections import deque

window = deque(maxlen=3)
for reading in (4, 8, 15, 16, 23, 42):
    window.append(reading)
    print(window, sum(window) / len(window), window[0], window[-1])
ring = deque(range(10))
ring.rotate(3)
ring.extendleft("ab")
ring.remove(4)
ring.insert(2, None)
del ring[5]
ring[0] = "first"
ring.rotate(-14)
print(ring, ring.index(None), ring.count(1), list(reversed(ring)), 9 in ring)
print(deque([1]) + deque([2]), deque([1, 2]) < deque([1, 3]), copy.deepcopy(window), window.maxlen)
for action in (deque().pop, lambda: ring[99], lambda: [ring.append(x) for x in ring], lambda: ring.index("q")):
    try:
        action()
    except (IndexError, RuntimeError, ValueError) as error:
        print(type(error).__name__, error)
