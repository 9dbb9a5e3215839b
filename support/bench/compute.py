"""CPU-bound programs without annotations. The argument names the one to run, and each prints a check value."""

import sys


def sieve():
    total = 0
    for _ in range(5):
        flags = [True] * 1_000_000
        for n in range(2, len(flags)):
            if flags[n]:
                total += n
                for multiple in range(n * n, len(flags), n):
                    flags[multiple] = False
    return total


def mandelbrot():
    inside = 0
    for row in range(500):
        for column in range(500):
            cx, cy, x, y = column / 250 - 1.5, row / 250 - 1.0, 0.0, 0.0
            for _ in range(60):
                x, y = x * x - y * y + cx, 2 * x * y + cy
                if x * x + y * y > 4:
                    break
            else:
                inside += 1
    return inside


def words():
    counts, seed = {}, 1
    vocabulary = [f"Word{n * 7919 % 5003}" for n in range(5000)]
    for _ in range(6000):
        picked = []
        for _ in range(200):
            seed = (seed * 1103515245 + 12345) % 2147483648
            picked.append(vocabulary[seed % 5000])
        for word in " ".join(picked).lower().split():
            counts[word] = counts.get(word, 0) + 1
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:3]


def edit_distance():
    a, b = "kitten sitting " * 100, "mitten fitting " * 100
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        current = [i]
        for j, y in enumerate(b, 1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def grid_search():
    size = 600
    distance, frontier = {(0, 0): 0}, [(0, 0)]
    while frontier:
        following = []
        for x, y in frontier:
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                place = (x + dx, y + dy)
                if 0 <= place[0] < size and 0 <= place[1] < size and place not in distance:
                    distance[place] = distance[x, y] + 1
                    following.append(place)
        frontier = following
    return sum(distance.values())


class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def scaled(self, factor):
        return Vector(self.x * factor, self.y * factor)


def objects():
    position, velocity = Vector(1.0, 0.0), Vector(0.0, 1.0)
    for _ in range(800_000):
        velocity = velocity + position.scaled(-0.01)
        position = position + velocity.scaled(0.01)
    return round(position.x, 6)


class Node:
    def __init__(self, depth):
        self.left = Node(depth - 1) if depth else None
        self.right = Node(depth - 1) if depth else None

    def size(self):
        return 1 if self.left is None else 1 + self.left.size() + self.right.size()


def trees():
    return sum(Node(14).size() for _ in range(60))


def fibonacci(n=34):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def queens(placed=(), size=9):
    if len(placed) == size:
        return 1
    row = len(placed)
    return sum(
        queens(placed + (column,))
        for column in range(size)
        if all(column != other and abs(column - other) != row - i for i, other in enumerate(placed))
    )


print(globals()[sys.argv[1]]())
