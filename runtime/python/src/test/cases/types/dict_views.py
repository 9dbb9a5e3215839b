d = {1: "a", 2: "b"}
keys, items = d.keys(), d.items()
d[3] = "c"
print(keys, d.values(), items, keys & {1, 9}, keys - [1], {7} | keys, keys == {1, 2, 3}, (1, "a") in items, "c" in d.values(), keys >= {1})
