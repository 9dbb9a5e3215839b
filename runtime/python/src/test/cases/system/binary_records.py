import struct

with open("records.bin", "w+b") as file:
    for n in range(20000):
        file.write(struct.pack("<I", n * n))
    print(file.tell(), file.seek(-8, 2), struct.unpack("<2I", file.read()), file.seek(40), file.read(4))
    file.write(b"\xff" * 4)
    file.seek(40)
    buffer = bytearray(8)
    print(file.readinto(buffer), buffer, file.mode)
with open("records.bin", "rb") as file:
    print([len(chunk) for chunk in iter(lambda: file.read(30000), b"")], file)
