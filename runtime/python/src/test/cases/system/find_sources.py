import glob
import os

for name in ("a.py", "b.txt", ".c.py", "pkg/d.py", "pkg/sub/e.py", "pkg/.hid/f.py"):
    os.makedirs(os.path.dirname("t/" + name), exist_ok=True)
    open("t/" + name, "w").close()
for pattern in ("t/*.py", "t/.*.py", "t/*/*.py", "t/**/*.py", "t/**", "t/*/", "t/[ab].*", "t/b.txt", "t/none"):
    print(pattern, sorted(glob.glob(pattern, recursive=True)))
print(sorted(glob.iglob("**/*.py", root_dir="t")), glob.escape("a[1]*"), len(glob.glob(os.path.abspath("t") + "/*")))
