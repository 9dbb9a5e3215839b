from itertools import combinations, combinations_with_replacement, permutations, product

for size in range(5):
    for tool in (combinations, combinations_with_replacement, permutations):
        print(tool.__name__, size, ["".join(items) for items in tool("abc", size)])
print(list(product("ab", range(2))), list(product([0, 1], repeat=3)), list(product()), list(product("a", "")))
print(list(permutations(range(4), 2)), sum(1 for _ in permutations(range(7))))
