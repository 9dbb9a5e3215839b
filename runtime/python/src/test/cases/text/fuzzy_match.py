import difflib

print(difflib.get_close_matches("comit", ["commit", "config", "omit", "clone"]), difflib.get_close_matches("zzz", ["a"]))
matcher = difflib.SequenceMatcher(lambda char: char == " ", "private Thread currentThread;", "private volatile Thread currentThread;")
print(matcher.ratio(), matcher.quick_ratio(), matcher.get_matching_blocks(), matcher.get_opcodes())
delta = list(difflib.ndiff("one\ntwo apples\nthree\nfour\n".splitlines(True), "ore\ntwo applets\ntree\nemu\n".splitlines(True)))
print("".join(delta), list(difflib.restore(delta, 2)))
