"""The command line, and the keys of an ini file. A conftest.py may add to both."""

from __future__ import annotations

import argparse

from _pytest.outcomes import UsageError

_FLAGS = {
    "--collect-only --co --collectonly": "list the tests, and run none",
    "--continue-on-collection-errors": "run the tests even if a file cannot be collected",
    "--lf --last-failed": "run only the tests that failed last time, or all if none did",
    "--ff --failed-first": "run first the tests that failed last time",
    "--cache-clear": "forget earlier runs",
    "--runxfail": "treat tests as if they had no xfail mark",
    "--strict-markers --strict": "make a mark that is not registered an error",
    "--strict-config": "accepted: an unknown key of the ini file is always an error",
    "--disable-warnings --disable-pytest-warnings": "leave out the summary of warnings",
    "--no-header": "leave out the header",
    "--no-summary": "leave out all between the progress and the last line",
    "--full-trace --fulltrace": "show the runner's own frames too",
    "--noconftest": "load no conftest.py",
    "--doctest-modules": "run the examples in the docstrings of every module",
    "--doctest-continue-on-failure": "go on after the first example that fails",
    "--fixtures --funcargs": "list the fixtures",
    "--markers": "list the marks",
    "--version -V": "print the version",
    "--help -h": "print this text",
}
_VALUES = {
    "--rootdir": "the folder from which node ids start",
    "--confcutdir": "load no conftest.py above this folder",
    "--basetemp": "the folder for tmp_path, which is emptied first",
    "--junitxml --junit-xml": "write a report in JUnit's XML to this file",
    "--log-level": "capture log records from this level up",
    "--log-format": "the format of captured log records",
    "--log-date-format": "the format of their times",
    "--log-cli-level": "print log records from this level up as they come",
}
_LISTS = {
    "--ignore": "do not collect this path",
    "--ignore-glob": "do not collect the paths that match",
    "--deselect": "leave out the tests whose node ids start so",
    "--doctest-glob": "run the examples in the text files that match (default: test*.txt)",
    "--override-ini -o": "set a key of the ini file, as KEY=VALUE",
    "--pythonwarnings -W": "add a filter of warnings",
}
_CHOICES = {
    "--tb": ("auto long short line native no", "the style of tracebacks"),
    "--capture": ("fd sys no tee-sys", "how output is captured"),
    "--show-capture": ("all no stdout stderr log", "which captured output a failure shows"),
    "--import-mode": ("prepend append importlib", "how a test file is imported"),
    "--color": ("auto no yes", "accepted: the output has no colour"),
    "--asyncio-mode": ("strict auto", "whether an async test needs the asyncio mark"),
}
_INI = {
    "args": {
        "addopts": [],
        "testpaths": [],
        "python_files": ["test_*.py", "*_test.py"],
        "python_classes": ["Test"],
        "python_functions": ["test"],
        "norecursedirs": ["*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}"],
        "usefixtures": [],
        "required_plugins": [],
        "doctest_optionflags": ["ELLIPSIS"],
    },
    "paths": {"pythonpath": []},
    "linelist": {"markers": [], "filterwarnings": []},
    "bool": {"xfail_strict": False, "log_cli": False},
    "string": {
        "minversion": "",
        "cache_dir": ".pytest_cache",
        "console_output_style": "progress",
        "empty_parameter_set_mark": "skip",
        "junit_suite_name": "pytest",
        "junit_family": "xunit2",
        "log_level": "",
        "log_format": "%(levelname)-8s %(name)s:%(filename)s:%(lineno)d %(message)s",
        "log_date_format": "%H:%M:%S",
        "log_cli_level": "",
        "log_cli_format": "",
        "log_cli_date_format": "",
        "asyncio_mode": "strict",
        "asyncio_default_fixture_loop_scope": "",
        "asyncio_default_test_loop_scope": "",
    },
}


class _Arguments(argparse.ArgumentParser):
    def error(self, message: str) -> None:
        raise UsageError(f"usage: {self.usage}\npytest: error: {message}\n  'pytest --help' lists what is supported")


class Parser:
    def __init__(self) -> None:
        usage = "pytest [options] [file_or_dir] [file_or_dir] [...]"
        self.arguments = _Arguments(prog="pytest", usage=usage, add_help=False, allow_abbrev=False)
        self.ini = {name: (kind, default) for kind, keys in _INI.items() for name, default in keys.items()}
        self.destinations = {}
        add = self.addoption
        add("file_or_dir", nargs="*", help="a folder, a file, or a node id such as FILE::CLASS::TEST")
        add("-k", dest="keyword", default="", help="run the tests whose names match, as in 'parse and not slow'")
        add("-m", dest="markexpr", default="", help="run the tests whose marks match")
        add("-x", "--exitfirst", dest="maxfail", action="store_const", const=1, help="stop at the first failure")
        add("--maxfail", type=int, help="stop after this many failures")
        add("-v", "--verbose", action="count", default=0, help="say more")
        add("-q", "--quiet", action="count", default=0, help="say less")
        add("--verbosity", dest="verbose", type=int, default=0, help="say this much")
        add("-r", dest="reportchars", default="fE", help="which outcomes the short summary lists: fEsxXpP, a or A")
        add("-c", "--config-file", dest="inifilename", help="read this ini file")
        add("-p", dest="plugins", action="append", default=[], help="load a module as a plugin, or no:cacheprovider")
        add("--durations", type=int, help="list this many of the slowest steps, or all for 0")
        add("--durations-min", type=float, default=0.005, help="list no step that took fewer seconds")
        for names, text in _FLAGS.items():
            add(*names.split(), action="store_true", help=text)
        for names, text in _VALUES.items():
            add(*names.split(), help=text)
        for names, text in _LISTS.items():
            add(*names.split(), action="append", default=[], help=text)
        for name, (choices, text) in _CHOICES.items():
            add(name, choices=choices.split(), default=None if "asyncio" in name else choices.split()[0], help=text)
        add("-s", dest="capture", action="store_const", const="no", help="do not capture output")

    def addoption(self, *names: str, **settings: Any) -> None:
        destination = self.arguments.add_argument(*names, **settings).dest
        self.destinations.update(dict.fromkeys(names, destination))

    def getgroup(self, name: str, description: str = "", after: str | None = None) -> Parser:
        return self

    def addini(self, name: str, help: str, type: str | None = None, default: Any = ...) -> None:
        if default is ...:
            default = [] if type in ("args", "paths", "linelist") else False if type == "bool" else ""
        self.ini[name] = type or "string", default

    def parse(self, args: list[str], is_final: bool) -> argparse.Namespace:
        """Until the conftest.py files have added their options, one that is unknown is passed over."""
        option, unknown = self.arguments.parse_known_intermixed_args(args)
        if is_final and unknown:
            self.arguments.error("unrecognized arguments: " + " ".join(unknown))
        option.file_or_dir += [word for word in unknown if not word.startswith("-")]
        option.verbose -= option.quiet
        return option
