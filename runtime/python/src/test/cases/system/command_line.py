import argparse

parser = argparse.ArgumentParser(prog="resize")
parser.add_argument("files", nargs="+")
parser.add_argument("-w", "--max-width", type=int, default="80")
parser.add_argument("-v", "--verbose", action="count", default=0)
parser.add_argument("-q", action="store_true")
parser.add_argument("--tag", action="append")
parser.add_argument("--size", nargs=2, type=float)
parser.add_argument("--log", nargs="?", const="out.log")
parser.add_argument("--colour", action=argparse.BooleanOptionalAction, default=True)
for line in ("a", "-vvq -w9 a b", "--max=-3 --tag x --tag=y --no-colour a", "--size 1 -2.5 a --log", "-v -- -a b"):
    print(parser.parse_args(line.split()))
print(parser.parse_known_args("a --other 1".split())[1], vars(parser.parse_args(["a"]))["max_width"])
