import string

template = string.Template("Dear $name, you owe $$${amount}0. $missing")
print(template.safe_substitute({"name": "Al"}, amount=5), template.get_identifiers())
for text in ("$missing", "a\n $ b"):
    try:
        string.Template(text).substitute()
    except (KeyError, ValueError) as error:
        print(repr(error))
print(string.punctuation, repr(string.printable[-12:]), string.capwords(" hello  wORLD "), string.hexdigits)
formatter = string.Formatter()
print(list(formatter.parse("a{{ {x.y!r:>{w}} {}")), formatter.format("{0[1]:>{w}} {k.real!r}", "ab", k=2, w=4))
print("Hello, World!".translate(str.maketrans(string.ascii_lowercase, string.ascii_lowercase[3:] + "abc", string.punctuation)))
