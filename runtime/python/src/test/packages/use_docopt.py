from docopt import docopt

USAGE = "Usage:\n  ship move <x> <y> [--speed=<kn>]\n\nOptions:\n  --speed=<kn>  Speed [default: 10].\n"
print(docopt(USAGE, ["move", "1", "2"]))
