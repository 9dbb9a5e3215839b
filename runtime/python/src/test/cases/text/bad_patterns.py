import re

for pattern in ("(a", "a)", "*a", "a**", "[a", "[z-a]", r"\q", r"(a)\2", "(?<=a+)b", "(?P<1>a)", "(?P<n>a)(?P<n>b)", "a{2,1}", "(?z)", "a(?i)", "\\", "(?P=x)"):
    try:
        re.compile(pattern)
    except re.error as error:
        print(pattern, "->", error, error.pos)
for action in (lambda: re.sub("a", r"\1", "a"), lambda: re.match("a", None), lambda: re.match("a", b"a"), lambda: re.match("a", "a").group(2)):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
