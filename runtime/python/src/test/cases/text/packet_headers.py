import struct

HEADER = struct.Struct("!4sBxHIq?")
packet = HEADER.pack(b"JB", 7, 513, 2**32 - 1, -2, True)
print(packet.hex(), HEADER.size, HEADER.unpack(packet), struct.unpack_from("<H", packet, 6), struct.calcsize("bid"), struct.calcsize("=bil"))
print(struct.unpack("<efd", struct.pack("<efd", 0.1, 0.1, 0.1)), list(struct.iter_unpack("2b", b"\x01\xff\x02\xfe")), struct.pack("5p c", b"abc", b"z"))
buffer = bytearray(6)
struct.pack_into(">h", buffer, 2, -2)
print(buffer)
for action in (lambda: struct.pack("B", 256), lambda: struct.pack(">h", 65536), lambda: struct.pack("2i", 1), lambda: struct.unpack("i", b""), lambda: struct.pack("i", "1"), lambda: struct.calcsize("y")):
    try:
        action()
    except struct.error as error:
        print(error)
