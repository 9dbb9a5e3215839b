import argparse

for style in (argparse.HelpFormatter, argparse.ArgumentDefaultsHelpFormatter, argparse.RawTextHelpFormatter):
    parser = argparse.ArgumentParser(prog="convert", description="Converts files.\n  Quickly, with %(prog)s.", epilog="See the manual.", formatter_class=style)
    parser.add_argument("source", help="the file to read")
    parser.add_argument("targets", nargs="*", metavar="TARGET")
    parser.add_argument("-f", "--format", choices=["json", "csv"], default="json", help="one of %(choices)s, with a long explanation that has to be wrapped onto another line")
    parser.add_argument("--hidden", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version="%(prog)s 1.2")
    tuning = parser.add_argument_group("tuning", "For large inputs.")
    tuning.add_argument("--range", nargs=2, metavar=("LOW", "HIGH"), help="rows to keep")
    tuning.add_argument("-j", type=int, default=2, help="workers")
    parser.print_help()
try:
    parser.parse_args(["--version"])
except SystemExit as stop:
    print(stop.code)
