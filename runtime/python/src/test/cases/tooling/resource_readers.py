import importlib.readers, importlib.resources.readers, importlib.resources.simple, importlib.simple
import io, pathlib, types

for name in "one/a.txt", "one/sub/b.txt", "two/c.txt", "two/sub/d.txt":
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(name)
merged = importlib.readers.MultiplexedPath("one", "two")
print(merged, [each.name for each in merged.iterdir()], merged.joinpath("c.txt").read_text(), merged / "sub")
reader = importlib.readers.FileReader(types.SimpleNamespace(path="one/__init__.py"))
print(sorted(reader.contents()), reader.is_resource("a.txt"), reader.open_resource("a.txt").read())

class Memory(importlib.simple.TraversableReader):
    package, resources = "top.memory", ["note"]
    def children(self): return []
    def open_binary(self, resource): return io.BytesIO(resource.encode())

class Folder(importlib.simple.ResourceContainer):
    name = "memory"

print(Memory().name, Folder(Memory()).is_dir(), Folder(Memory()).reader.open_binary("note").read())
print(importlib.simple.SimpleReader is importlib.resources.simple.SimpleReader)
print(importlib.readers.ZipReader is importlib.resources.readers.ZipReader)
