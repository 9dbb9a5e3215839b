from collections import deque

maze = ["S..#....", ".#.#.##.", ".#...#..", ".####.#.", "......#E"]
queue, seen = deque([(0, 0, 0)]), {(0, 0)}
while queue:
    row, column, steps = queue.popleft()
    if maze[row][column] == "E":
        print("steps:", steps)
    for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
        if 0 <= r < 5 and 0 <= c < 8 and maze[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            queue.append((r, c, steps + 1))
print(len(seen), queue, bool(queue))
