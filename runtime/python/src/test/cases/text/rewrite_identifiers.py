import re

print(re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", "parseHTTPResponse2Fast").lower())
print(re.sub(r"_(\w)", lambda found: found[1].upper(), "snake_case_name"), re.subn(r"\s+", " ", "a  b \n c", count=1))
print(re.sub(r"(?P<y>\d{4})-(\d\d)-(\d\d)", r"\3/\g<2>/\g<y>\n", "on 2024-03-09"), re.sub(r"\B(?=(\d{3})+$)", ",", "1234567"))
print(re.sub("x*", "-", "axbc"), re.sub(r"(a)|b", r"[\1]", "ab"), re.escape("1+1 = 2? (a_b.c)"), re.match(r"(\w+) (\w+)", "a b").expand(r"\2 \1"))
