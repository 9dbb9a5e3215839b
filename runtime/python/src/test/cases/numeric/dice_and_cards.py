import random

random.seed(42)
print(random.random(), [random.randint(1, 6) for _ in range(10)], random.randrange(0, 100, 7), random.randrange(10**30), random.getrandbits(70))
deck = [rank + suit for suit in "SH" for rank in "A23456789"]
random.shuffle(deck)
print(deck, random.choice(deck), random.sample(deck, 3), random.sample(range(10**6), 7), random.sample("ab", 3, counts=[2, 3]))
print(random.choices("abc", k=5), random.choices("abc", [5, 1, 0.5], k=8), random.randbytes(5), random.randrange(10, 0, -3))
for action in (lambda: random.choice([]), lambda: random.randint(2, 1), lambda: random.sample([1], 2), lambda: random.sample({1}, 1)):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
