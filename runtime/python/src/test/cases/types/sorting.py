from _show import show

words = "the quick brown Fox jumps over a lazy Dog again and again".split()
print(sorted(words), sorted(words, key=len), sorted(words, key=len, reverse=True), sorted(words, key=lambda w: (-len(w), w.lower())))
print(sorted([3, 1.5, True, -2 ** 70]), sorted({2: 0, 1: 0}), [1, 2] < [1, 2, 0], (1, "a") < (1, "b"))
show(lambda: sorted([1, "a"]), lambda: sorted([None, None]))
