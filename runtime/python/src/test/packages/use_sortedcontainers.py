from sortedcontainers import SortedDict, SortedKeyList, SortedList, SortedSet

numbers = SortedList(n * 7919 % 5003 for n in range(5000))
del numbers[10:4000]
print(numbers[:12], numbers.bisect_left(4500), list(numbers.irange(4990)))
table = SortedDict(b=1, a=2)
print(table, table.peekitem(), table.keys()[0], SortedSet("abracadabra") & set("cab"), SortedKeyList([1, -3, 2], key=abs))
