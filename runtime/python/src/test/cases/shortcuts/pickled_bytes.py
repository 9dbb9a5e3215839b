"""The bytes are CPython's, across batches and frames."""
import collections, io, pickle, zlib


class Point:
    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        return self.x == other.x


ring = ([],)
ring[0].append(ring)
shared = [1.5]
VALUES = {
    "numbers": [None, True, False, -0.0, float("inf"), *(sign * (2**bits + step) for bits in (0, 8, 16, 31, 39, 55, 61, 62, 70) for step in (-1, 0, 1) for sign in (1, -1))],
    "texts": ["", "é\ud800", "x" * 256, b"", b"y" * 300, "z" * 70000, b"w" * 70000, bytearray(b"ab")],
    "tuples": [(), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), frozenset([1, 2]), set(), shared, shared],
    "batches": [kind(range(size)) for size in (0, 1, 2, 1000, 1001) for kind in (list, set, dict.fromkeys)],
    "frames": [[i, i / 7, "name %d" % i] for i in range(9000)],
    "objects": [Point(1), Point([Point(2)]), collections.deque([1, 2]), 1j, range(3), len],
}
for name, value in VALUES.items():
    for protocol in range(6):
        data = pickle.dumps(value, protocol)
        file = io.BytesIO(data + b"rest")
        assert pickle.loads(data) == value == pickle.load(file) and file.read() == b"rest", (name, protocol)
        if protocol >= 4 and name != "objects":
            print(name, protocol, len(data), zlib.crc32(data))
copy = pickle.loads(pickle.dumps(ring))
print(pickle.dumps(ring), copy[0][0] is copy, pickle.dumps(1), pickle.dumps(float("nan")))
for data in (b"", pickle.dumps([1, 2])[:-3], b"\xff", b"h\x05.", b".", b"t", b"\x80\x09", "text"):
    try:
        pickle.loads(data)
    except Exception as error:
        print(type(error).__name__, error if data != "text" else "")
buffers = []
data = pickle.dumps(pickle.PickleBuffer(b"abc"), 5, buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers)), pickle.loads(pickle.dumps(pickle.PickleBuffer(bytearray(b"d")), 5)))
