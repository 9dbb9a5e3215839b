from _show import show

b = b" Ab,\xe9\xa0 "
print(b.strip().split(b","), b.upper(), b[1], b[1:3], b.hex(":"), bytes.fromhex("00 ff"), b.find(0xe9), 65 in b, b"-".join([b"a", bytearray(b"b")]))
print(bytes(2), bytes([1, 39]), list(b"ab"), b"a" * 2 + b"b", b"a" < b"b", b"a" == "a", b.center(9, b"*"), b"ab".translate(bytes.maketrans(b"a", b"x")))
show(lambda: bytes("a"), lambda: bytes([256]), lambda: b + "a", lambda: b.split(","), lambda: b[9])
