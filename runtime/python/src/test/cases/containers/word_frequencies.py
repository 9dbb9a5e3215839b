from collections import Counter

text = "the quick brown fox jumps over the lazy dog and the quick cat"
counts = Counter(text.split())
print(counts.most_common(3), counts["missing"], counts.total())
counts.update(["fox", "fox"], dog=2)
counts.subtract({"the": 4})
print(counts, +counts, -counts)
a, b = Counter("abracadabra"), Counter("alakazam")
print(a + b, a - b, a & b, a | b, sep="\n")
print(sorted(a.elements()), a >= Counter("abc"), a == Counter(a), Counter(), dict(b))
a -= b
del a["zzz"]
print(a, isinstance(a, dict))
