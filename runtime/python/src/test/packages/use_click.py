import click
from click.testing import CliRunner


@click.group()
def tool():
    """A tool."""


@tool.command()
@click.option("--count", default=1, type=click.IntRange(1, 3), help="How often.")
@click.option("--name", prompt="Name")
@click.argument("mood", type=click.Choice(["glad", "sad"]))
def greet(count, name, mood):
    """Greets someone."""
    for _ in range(count):
        click.secho(f"{mood} {name}", fg="red")


for words in ("--help", "greet --help", "greet --count 2 glad", "greet --count 9 --name a sad"):
    result = CliRunner().invoke(tool, words, input="Al\n")
    print(result.exit_code, result.output)
tool("greet --name Bo glad".split(), "tool")
