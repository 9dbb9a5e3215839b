import re

STRONG = re.compile(r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?!.*(.)\1\1).{8,}$")
for word in ("Abcdefg1", "abcdefg1", "Abbbcdef1", "Ab1"):
    print(word, bool(STRONG.search(word)))
print([bool(re.fullmatch(r"(<)?\w+(?(1)>)", text)) for text in ("<a>", "a", "<a")], re.match(r"(?>a*)a", "aaa"), re.match(r"a*+b", "aab"))
print(re.match(r"(a|ab)(c|bcd)(d*)", "abcd").groups(), re.match(r"(?:(a)|b)*", "ab").groups(), re.match(r"(a*)*", "aa").groups())
print(len(re.match(r"(?:a|b)*", "ab" * 100000)[0]))
