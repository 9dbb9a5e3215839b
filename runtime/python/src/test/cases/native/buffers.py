import binascii
import io
import pickle
import struct
from array import array


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


numbers = array("h", range(-3, 5))
numbers[1:3] = array("h", [7])
del numbers[::3]
numbers.insert(-1, 300)
numbers *= 2
print(numbers, numbers[::-2], numbers.pop(), numbers.index(300), numbers.tobytes(), numbers < array("d", [7.5]))
print(array("u", "h\xe9") + array("u", "!"), array("f", [0.1]), array("Q", [2**64 - 1]), pickle.loads(pickle.dumps(numbers)))
attempt(lambda: array("B", [256]))
attempt(lambda: array("i", [1.5]))
attempt(lambda: array("i", b"abc"))

view = memoryview(numbers)
view[0] = 1
print(view.format, view.nbytes, view[::3].tolist(), view.cast("B")[:2] == b"\1\0", numbers[0])
data = bytearray(range(12))
grid = memoryview(data).cast("B", (3, 4))
memoryview(data)[::-4] = b"xyz"
struct.pack_into(">H", memoryview(data)[4:], 1, 0xABCD)
print(grid.tolist(), grid[2, 3], grid.strides, list(struct.Struct("<3H").iter_unpack(data)), struct.unpack_from("b", data, -1))
attempt(lambda: memoryview(b"abc").__setitem__(0, 1))
attempt(lambda: struct.pack_into("i", data, 10, 1))
view.release()
attempt(lambda: len(view))

for text in ("YQ==", "Y Q=\n=x", "YQ=", "Y", "=YQ==", "YQ==YQ=="):
    attempt(lambda: binascii.a2b_base64(text))
    attempt(lambda: binascii.a2b_base64(text, strict_mode=True))
sample = b"caf\xe9 = 1 \n" + b"x" * 80 + b"\t"
print(binascii.b2a_qp(sample), binascii.a2b_qp(binascii.b2a_qp(sample)) == sample)
print(binascii.b2a_uu(b"\0abc"), binascii.a2b_uu(b"#86)C"), binascii.crc_hqx(sample, 0), binascii.crc32(sample, -1))

print([array(code, "ab" if code == "u" else [1, 2]).__reduce_ex__(3)[1][1:] for code in "bBuhHiIlLqQfd"])
print(pickle.dumps(array("h", [1, -2])), pickle.dumps(array("h", [1, -2]), 2))
gapped = memoryview(b"abcdef")[::2]
print(bytes(gapped), bytearray(gapped), gapped == b"ace", int.from_bytes(gapped), gapped.hex())
for wrong in (
    lambda: binascii.hexlify(gapped),
    lambda: binascii.crc32(gapped),
    lambda: io.BytesIO().write(gapped),
    lambda: io.BytesIO().__setstate__((b"", 0, 0)),
    lambda: io.BytesIO().__setstate__((None, 0, None)),
    lambda: io.StringIO().__setstate__(["", "", 0, None]),
):
    try:
        print(wrong())
    except (BufferError, TypeError) as error:
        print(type(error).__name__)
