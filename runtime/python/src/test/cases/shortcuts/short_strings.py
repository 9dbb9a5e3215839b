"""Strings on each side of the sizes at which they are made differently."""

from _outcome import digest, kind

ASCII = "".join(map(chr, range(128)))
print(digest(repr((ASCII[i:j].lower(), ASCII[i:j].upper())) for i in range(128) for j in (i, i + 1, i + 7, i + 8, i + 17, 128)))
print(digest(repr((c.isalpha(), c.isdigit(), c.isalnum(), c.isspace(), c.isascii())) for c in ASCII + "é²"))

SIZES = [0, 1, 2, 15, 16, 17, 47, 48, 49]
texts = [(letter * size) for letter in "aé" for size in SIZES]
made = [text for a in texts for b in texts for text in (a + b, f"{a}{b}", a.join([b, "c", b]), a.join([b]), a.join([]))]
print(digest(f"{text} {len(text)} {text[-1:]} {text in texts}" for text in made))


class Text(str):
    def __str__(self):
        return "other"


print("-".join([Text("a"), "b"]), Text("-").join("ab"), kind("-".join, ["a", 1]), type(Text("a").strip()).__name__)
for text in ["", ",", "a,bb,,ccc,dd,ee,ff,gg,hh,ii,jj,", "é,éé,a", " aa  b cc dd ee ff "]:
    print([text.split(",", limit) for limit in (-1, -5, 0, 1, 8, 9, 2**40)], text.split(",,"), text.split())
    print([len(piece) for piece in text.split(",")], repr(text.strip()), repr(text.strip(",é")), list(text[:4]))
for value in [0, 7, -7, 10, -(2**62), 2**62, True, 1.5, "a", Text("a"), None]:
    print(str(value), f"{value}", kind(lambda: "%s|%d" % (value, value)), kind(lambda: "%s%%" % value), kind(lambda: "%s %s" % value))
print([kind(float, text) for text in ["", ".", "-", "1.", "-.5", "-0", "1-1", "1.2.3", "9" * 400, "007"]])
print([format(value, spec) for value in (1.5, float("inf"), float("nan")) for spec in ("F", "08.2f", "%")], f"{255:b} {255:o} {255:#x} {255:X}")
print([text[::step] for text in ("", "a", "abcde", ASCII[32:]) for step in (-1, 2, -7)], "".format(), "a{{".format(), "{}{!r}.".format("", ""))
SPECS = ["d", "1d", "3d", "03d", "x>3d", "x=3d", "é>3d", "<3d", "^4d", "+3d", "06,d", "#3d", "63d", "064d", "z3d", "3.1d"]
print(digest(kind(format, n, spec) for n in (0, 7, -7, 1234, 2**62 - 1) for spec in SPECS))
print(["%3d|%03d|%-3d|% d|%.2d|%5.0d" % ((n,) * 6) for n in (0, 7, -7, 1234)])


class Reflecting(str):
    def __rmod__(self, other):
        return "reflected"


print("%s" % Reflecting("a"), "%s" % [1], "%(a)s" % {"a": 1}, dict(), dict({1: 2}), dict([(1, 2)], a=1), kind(dict, 1), kind(dict, {}, {}))
