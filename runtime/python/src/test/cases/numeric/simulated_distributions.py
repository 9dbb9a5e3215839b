import copy
import random

for seed in (0, -7, 2**70, "text", b"bytes", 1.5):
    print(random.Random(seed).random())
rng = random.Random(1)
draws = {"uniform": (1, 5), "gauss": (0, 1), "normalvariate": (10, 2), "expovariate": (0.5,), "triangular": (0, 10, 2), "betavariate": (2, 5), "gammavariate": (0.5, 2), "lognormvariate": (0, 1), "paretovariate": (3,), "weibullvariate": (1, 2)}
for name, arguments in draws.items():
    print(name, [getattr(rng, name)(*arguments) for _ in range(3)])
state, twin = rng.getstate(), copy.deepcopy(rng)
first = rng.random()
rng.setstate(state)
print(first == rng.random() == twin.random(), 0 <= random.Random().random() < 1)

restored = random.Random(1)
for state in (1,) * 624 + (625,), (1,) * 624 + (-1,), (-1,) * 624 + (0,), (2**64,) * 624 + (0,), (1,) * 623 + ("a", 0):
    try:
        restored.setstate((3, state, None))
    except (ValueError, OverflowError, TypeError) as error:
        print(type(error).__name__, error, restored.random())
