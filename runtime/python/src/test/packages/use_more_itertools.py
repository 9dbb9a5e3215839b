import more_itertools as more

print(list(more.chunked(range(7), 3)), list(more.windowed("abcd", 2)), list(more.unique_everseen("abca")))
print(more.peekable(iter("xy")).peek(), list(more.set_partitions("abc", 2)), list(more.collapse([1, [2, [3]]])))
