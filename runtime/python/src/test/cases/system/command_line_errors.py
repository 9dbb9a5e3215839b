import argparse
import contextlib
import sys


def port(text):
    if int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is too large")
    return int(text)


parser = argparse.ArgumentParser(prog="serve")
parser.add_argument("mode", choices=["dev", "prod"])
parser.add_argument("--port", type=port, required=True)
group = parser.add_mutually_exclusive_group()
group.add_argument("--plain", action="store_true")
group.add_argument("--tls", action="store_true")
for line in ("", "test", "dev --port", "dev --port x", "dev --port 70000", "dev --port 1 --plain --tls", "dev --p 1", "dev --port 1 extra", "dev --tls=1"):
    with contextlib.redirect_stderr(sys.stdout):
        try:
            parser.parse_args(line.split())
        except SystemExit as stop:
            print("exit", stop.code)
