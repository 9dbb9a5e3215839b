import re

text = "Mail Ann <ann@example.com>, BOB@EXAMPLE.ORG; the the cost: $12.50\nsecond line\n"
print(re.findall(r"[\w.]+@[a-z]+\.(?:com|org)", text, re.I), re.findall(r"(\w+)@(\w+)", text), re.findall(r"\b(\w+) \1\b", text))
print(re.split(r"[,;]\s*", text), re.split(r"(\d+)", "a1b22c", maxsplit=1), re.split(r"\b", "a b"), re.findall(r"^\w+|\w+$", text, re.M))
print([(found.start(), found.end()) for found in re.finditer(r"a*?", "baa")], re.search(r"<.*?>", text)[0], re.fullmatch(r".*", text, re.S) is not None)
print(re.findall(rb"[\x80-\xff]+|\d", b"a\xff\xfe1"), re.findall(r"\w+", "naïve café", re.A), re.match("(?i)ÉΣ", "éς"))
