import heapq

graph = {"a": {"b": 7, "c": 9, "f": 14}, "b": {"c": 10, "d": 15}, "c": {"d": 11, "f": 2}, "d": {"e": 6}, "f": {"e": 9}, "e": {}}
best, frontier = {}, [(0, "a")]
while frontier:
    cost, node = heapq.heappop(frontier)
    if node not in best:
        best[node] = cost
        for other, step in graph[node].items():
            heapq.heappush(frontier, (cost + step, other))
        print(frontier)
print(best)
