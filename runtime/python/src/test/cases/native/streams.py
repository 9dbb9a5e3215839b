import copy
import io


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Trickle(io.RawIOBase):
    """Gives a few bytes at a time, so that every character and line ending is split somewhere."""

    def __init__(self, data, step):
        self.data, self.step = data, step

    def readable(self):
        return True

    def readinto(self, buffer):
        part, self.data = self.data[: self.step], self.data[self.step :]
        buffer[: len(part)] = part
        return len(part)


TEXT = "a\u20ac\r\nb\U0001f600\r\u0a0d\n\nlast\r"
for newline in (None, "", "\n", "\r", "\r\n"):
    results = set()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        for step in (1, 2, 3, 100):
            lines, pairs, short = (
                io.TextIOWrapper(io.BufferedReader(Trickle(TEXT.encode(encoding), step)), encoding, newline=newline)
                for _ in range(3)
            )
            found = list(lines), list(iter(lambda: pairs.read(2), "")), list(iter(lambda: short.readline(3), ""))
            results.add(ascii((found, lines.newlines)))
    print(results, ascii(list(io.StringIO(TEXT, newline))))

for encoding in ("utf-8-sig", "utf-16", "latin-1"):
    text = io.TextIOWrapper(io.BytesIO(), encoding, newline="\r\n")
    print("caf\xe9\ntwo", file=text)
    text.seek(0)
    first, place, second = text.readline(), text.tell(), text.read()
    text.seek(place)
    print(ascii((first, second, text.read())), text.detach().getvalue())
attempt(lambda: io.TextIOWrapper(io.BytesIO(b"fine\n\xff"), "utf-8").readline())
attempt(lambda: io.TextIOWrapper(io.BytesIO(b"a\xffb"), "utf-8", "backslashreplace").read(3))
attempt(lambda: io.TextIOWrapper(io.BytesIO(), "no-such-encoding"))
attempt(lambda: io.BufferedWriter(Trickle(b"", 1)))

both = io.BufferedRandom(io.BytesIO(b"0123456789"), 4)
print(both.read(2), both.write(b"ab"), both.read(1), both.tell(), both.seek(-2, 2), both.truncate(), both.raw.getvalue())
into = bytearray(5)
print(both.seek(0), both.readinto(memoryview(into)[1:]), into)
both.close()
attempt(lambda: both.closed and both.raw.closed)

memory = io.StringIO("\u03b1\u03b2\u03b3")
memory.seek(1)
memory.write("x")
memory.seek(5)
memory.write("!")
twin = copy.copy(memory)
print(ascii(twin.getvalue()), twin.tell(), twin.truncate(2), ascii(twin.getvalue()))
data = io.BytesIO(b"abc")
with data.getbuffer() as view:
    view[0] = 65
print(data.read(), isinstance(data, io.BufferedIOBase), isinstance(memory, io.TextIOBase))
