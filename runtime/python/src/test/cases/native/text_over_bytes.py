import os
import sys

for through in (False, True):
    with open("mixed", "w") as file:
        file.reconfigure(write_through=through)
        file.write("text ")
        file.buffer.write(b"bytes ")
        file.tell()
        file.buffer.write(b"after\nmore\n")
    print(open("mixed").read().split())

with open("mixed") as file:
    for line in file:
        try:
            print(file.tell())
        except OSError as error:
            print(error)
    print(file.tell(), file.seek(0), file.readline(), file.tell(), next(file), file.seek(3), file.tell())

print("flushed", flush=True)
print("text")
sys.stdout.buffer.write(b"bytes overtake text\n")
os.write(1, b"and a descriptor overtakes both\n")

data = bytearray(b"abcd")
view = memoryview(data)
try:
    data += b"e"
    print(len(view), bytes(view))
except BufferError:
    print("BufferError")
