state = 1


def draw(limit):
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % limit


class Traced:
    trace = 0

    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        Traced.trace = (Traced.trace * 31 + self.value * 7 + other.value) % 1000003
        return self.value < other.value


for size in (5, 63, 64, 200, 1500, 6000):
    for run in (1, 40, 700):
        numbers = []
        while len(numbers) < size:
            start = draw(5000)
            numbers += range(start, start + 1 + draw(run))
        floats = [float("nan") if draw(30) == 0 else float(n) for n in numbers]
        sorted(map(Traced, numbers))
        digest = [sum(i * int(x) for i, x in enumerate(sorted(floats, reverse=back)) if x == x) for back in (False, True)]
        print(size, run, Traced.trace, digest)

nan = float("nan")
print([nan] == [nan], [nan] == [float("nan")], nan in [nan + 0], float(nan) is nan, len({nan, nan, float("nan")}))
for make in (lambda: bytes(3, "utf-8"), lambda: bytearray([1], errors="strict"), lambda: bytes(encoding="ascii")):
    try:
        make()
    except TypeError as error:
        print(error)
print("ᾳΐ ǆ".upper(), "ᾳ ﬓ".title(), "ẞᏸſ".casefold(), "፩".isdigit(), "參".isnumeric())
