import array, io, marshal

def attempt(function, *args):
    try:
        print(ascii(function(*args)))
    except Exception as error:
        print(type(error).__name__, error)

values = [None, True, False, ..., StopIteration, 0, -1, 2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**45, -(7**50), 0.1, -0.0,
          1e300, float("inf"), 2 - 3.5j, "", "a b", "é\ud800😀", "x" * 256, b"\0\xff", bytearray(b"ab"), array.array("h", [1, 2]),
          (), (1, (2,)), [], [1, 1.0, True, [None]], {}, {"k": {1: 2}, (1, 2): []}, {3, 1, 300}, frozenset({2, 9})]
for value in values:
    print(*(marshal.dumps(value, version).hex()[:90] for version in range(3)))
    print([marshal.loads(marshal.dumps(value, version)) == value for version in range(5)], type(marshal.loads(marshal.dumps(value))))

shared = [1]
loop = [shared, 2.5, shared, "text", "text"]
loop.append(loop)
copy = marshal.loads(marshal.dumps(loop))
print(copy, copy[0] is copy[2], copy[-1] is copy, marshal.version)
attempt(marshal.dumps, loop, 2)

deep = []
for _ in range(1999):
    deep = [deep]
print(len(marshal.dumps(marshal.loads(marshal.dumps(deep)), 2)))
attempt(marshal.dumps, [deep])
attempt(marshal.loads, b"[\1\0\0\0" * 2000 + b"N")

class Number(int): pass
for value in object(), Number(1), [len], range(3):
    attempt(marshal.dumps, value)
for data in [b"", b"?", b"0", b"i\1", b"[\xff\xff\xff\xff", b"[\xff\xff\xff\0N", b"r\0\0\0\0", b"l\1\0\0\0\0\0", b"l\1\0\0\0\0\x80",
             b")\x010", b"{[\0\0\0\0N0", b"Nrest", b"\xa9\3\xda\1a\xe9\5\0\0\0r\1\0\0\0", b"I\xff\xff\xff\xff\xff\xff\xff\xff", b"u\1\0\0\0\xff"]:
    attempt(marshal.loads, data)

file = io.BytesIO()
print(marshal.dump(1, file), marshal.dump({"a": 2}, file, 2))
file.seek(0)
for source in file, file, file, io.BytesIO(b"i\0"), io.StringIO("N"):
    attempt(marshal.load, source)
