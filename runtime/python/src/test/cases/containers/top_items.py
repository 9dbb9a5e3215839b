import heapq

data = [(i * 37) % 23 for i in range(30)]
print(heapq.nlargest(3, data), heapq.nsmallest(4, data, key=lambda n: -n % 7))
heapq.heapify(data)
print(data, heapq.heapreplace(data, 11), heapq.heappushpop(data, 5), data)
print(list(heapq.merge([1, 4, 9], [2, 3], [], [0, 10])), list(heapq.merge(["ccc", "a"], ["bb"], key=len, reverse=True)))
try:
    heapq.heappop([])
except IndexError as error:
    print(error)
