from _show import show

s = "banana"
print(s.find("an", 2), s.rfind("an"), s.find("", 7), s.count("ana"), s.count(""), s.startswith(("x", "an"), 1), s.endswith("n", 0, -1))
print(s.replace("a", "o", 2), s.replace("", "-"), s.strip("ab"), s.removeprefix("ba"), " x ".lstrip(), "éaé".rstrip("é"))
show(lambda: s.index("z"), lambda: s.startswith(1))
