import bz2
import gzip
import os
import tempfile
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
