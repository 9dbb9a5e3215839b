import bz2
import csv
import dbm.dumb
import fileinput
import gzip
import io
import os
import shelve
import tarfile
import tempfile
import wave
import zipfile


def scratch():
    folder = tempfile.TemporaryDirectory(dir=".")
    name = folder.name
    print("named", os.path.isdir(name))
    return name


print(os.path.exists(scratch()))
name = tempfile.NamedTemporaryFile(dir=".").name
print(os.path.exists(name))
file = tempfile.NamedTemporaryFile(dir=".")
name = file.name
print(os.path.exists(name))
del file
print(os.listdir())

for number in range(3):
    gzip.open("a.gz", "wt").write(f"text {number}")
    print(gzip.open("a.gz").read())
bz2.open("a.bz2", "wb").write(b"bytes")
zipfile.ZipFile("a.zip", "w").writestr("member", "content")
print(bz2.open("a.bz2").read(), zipfile.ZipFile("a.zip").read("member"))

reader = open("plain", "w+")
open("plain", "w").write("dropped")
print(reader.read())
csv.writer(open("plain", "w", newline="")).writerows([[1, 2], [3, 4]])
print(list(csv.reader(open("plain"))))

# The first rounds drop nothing, and there are more of the others than a place gets for its guesses.
wrong = 0
for number in range(300):
    file = tempfile.NamedTemporaryFile(dir=".")
    name, packed = file.name, gzip.open("b.gz", "wt")
    packed.write(str(number))
    wrong += not os.path.exists(name)
    if number < 200:
        file.close()
        packed.close()
    file = packed = 0
    wrong += os.path.exists(name) or gzip.open("b.gz").read() != b"%d" % number
print("wrong", wrong)


def store():
    shelf = shelve.Shelf(dbm.dumb.open("shelf"), writeback=True)
    shelf["items"] = []
    shelf["items"].append("x" * 600)


store()
shelve.Shelf(dbm.dumb.open("shelf"))["more"] = 1
print({key: len(str(value)) for key, value in shelve.open("shelf").items()})
dbm.dumb.open("shelf")["more"] = b"longer than it was" * 3
print(dbm.dumb.open("shelf")["more"])


def record(target):
    sound = wave.open(target, "wb")
    sound.setparams((1, 1, 8000, 0, "NONE", ""))
    sound.writeframesraw(b"ab")
    sound.writeframesraw(b"cde")


record("a.wav")
record(memory := io.BytesIO())
print(wave.open("a.wav").getnframes(), wave.open(io.BytesIO(memory.getvalue())).getnframes())
for mode in "w|gz", "w:bz2", "w|", "w":
    member = tarfile.TarInfo("plain")
    member.size = 2
    tarfile.open("a.tar", mode).addfile(member, io.BytesIO(b"in"))
    print(mode, tarfile.open("a.tar").extractfile("plain").read())
with zipfile.ZipFile("a.zip", "w") as archive:
    archive.open("first", "w").write(b"1")
    io.TextIOWrapper(archive.open("second", "w"), "utf-16").write("2")
print([zipfile.ZipFile("a.zip").read(name) for name in ("first", "second")])
for line in fileinput.FileInput("plain", inplace=True):
    print(line.strip() * 2)
    break
print(repr(open("plain").read()), os.path.exists("plain.bak"))


class Sink(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        print("sunk", bytes(data))
        return len(data)

    def close(self):
        print("closing")
        super().close()


io.BufferedWriter(Sink()).write(b"buffered")
io.TextIOWrapper(io.BufferedWriter(Sink())).write("text")
Sink()
print("end")
