import argparse

common = argparse.ArgumentParser(add_help=False)
common.add_argument("--dry-run", action="store_true")
parser = argparse.ArgumentParser(prog="todo")
parser.add_argument("--db", default="todo.json")
commands = parser.add_subparsers(dest="command", required=True, help="what to do")
add = commands.add_parser("add", aliases=["a"], parents=[common], help="add a task")
add.add_argument("title")
add.add_argument("priority", nargs="?", type=int, default=3)
add.set_defaults(handler="adder")
run = commands.add_parser("run", help="run a program")
run.add_argument("program")
run.add_argument("rest", nargs=argparse.REMAINDER)
for line in ("add milk", "--db x a milk 1 --dry-run", "run ls -l --all x"):
    print(parser.parse_args(line.split()))
print(parser.format_help(), add.format_usage())
