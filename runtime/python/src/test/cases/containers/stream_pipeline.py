import itertools as it
import operator

print(list(it.islice(it.count(10, 2.5), 3)), list(it.islice(it.cycle("ab"), 5)), list(it.repeat(0, 2)))
print(list(it.accumulate([1, 2, 3, 4])), list(it.accumulate([1, 2, 3], operator.mul, initial=10)))
print(list(it.chain("ab", [1])), list(it.chain.from_iterable([[1], [], [2, 3]])), list(it.compress("abc", [1, 0, 1])))
print(list(it.takewhile(str.isalpha, "ab1c")), list(it.dropwhile(str.isalpha, "ab1c")), list(it.filterfalse(None, [0, 1, ""])))
print(list(it.starmap(pow, [(2, 3), (3, 2)])), list(it.pairwise("abc")), list(it.zip_longest("abc", [1], fillvalue="-")))
source = iter(range(20))
print(list(it.islice(source, 2, 9, 3)), next(source), list(it.islice(source, 2)), list(it.islice(source, 5, None)))
left, right = it.tee(x * x for x in range(4))
print(next(left), list(right), list(left))
counter, repeater = it.count(3), it.repeat("a", 2)
print(next(counter), next(repeater), counter, repeater, it.count(1, 0.5), it.repeat([]))
