import fnmatch

names = ["a.py", "b.PY", "test_a.py", "data1.csv", "data[1].csv", ".hidden", "a-b", "dir/x.py"]
for pattern in ("*.py", "test_*", "data[0-9].*", "data[[]1].csv", "[!a-c]*", "?-?", "*a*a*", "[", "*"):
    print(pattern, fnmatch.filter(names, pattern))
print(fnmatch.translate("a*.t?t"), fnmatch.fnmatch("a" * 60, "*a" * 20 + "b"))
