import os
import tempfile

with tempfile.TemporaryDirectory(prefix="job-") as folder:
    fd, scratch = tempfile.mkstemp(suffix=".part", dir=folder)
    with os.fdopen(fd, "w") as file:
        file.write("state")
        file.flush()
        os.fsync(file.fileno())
    os.replace(scratch, os.path.join(folder, "state.txt"))
    print(os.listdir(folder), os.path.basename(folder)[:4], scratch.endswith(".part"))
    with tempfile.NamedTemporaryFile("w+", dir=folder) as named:
        named.write("a\nb\n")
        named.seek(0)
        print(list(named), os.path.exists(named.name))
    with tempfile.NamedTemporaryFile(delete=False, dir=folder) as kept:
        kept.write(b"x")
    print(os.path.exists(named.name), os.path.getsize(kept.name))
with tempfile.TemporaryFile() as nameless:
    print(nameless.write(b"abc"), nameless.seek(1), nameless.read(), os.path.exists(folder))
