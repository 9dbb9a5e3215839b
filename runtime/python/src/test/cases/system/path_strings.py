import os.path as p

for path in ("/a/b/c.tar.gz", "a/b/", "/", "", ".bashrc", "a/../../b/./c", "//x", "///x//y", "a.b/c", "..a.b."):
    print(repr(path), p.split(path), p.splitext(path), p.normpath(path), p.isabs(path))
print(p.join("a", "b/", "c"), p.join("a", "/b", ""), p.join("", "a"), p.relpath("/a/b/c", "/a/d"), p.relpath("x/y", "x"), p.join(b"a", b"b"))
print(p.commonpath(["/a/bc/d", "/a/bd"]), p.commonprefix(["/a/bc", "/a/bd"]), p.basename(p.abspath("x/../y")), p.expanduser("a/~"))
