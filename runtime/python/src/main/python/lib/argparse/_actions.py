"""What an argument does when it is given."""

from __future__ import annotations

import sys

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."


class Namespace:
    __module__ = "argparse"

    def __init__(self, **kwargs: Any) -> None:
        self.__dict__.update(kwargs)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in self.__dict__

    def __repr__(self) -> str:
        odd = {name: value for name, value in vars(self).items() if not name.isidentifier()}
        parts = [f"{name}={value!r}" for name, value in vars(self).items() if name not in odd] + [f"**{odd!r}"] * bool(
            odd
        )
        return f"{type(self).__name__}({', '.join(parts)})"


def listed_choices(action: Action) -> str | None:
    return None if action.choices is None else "{" + ",".join(map(str, action.choices)) + "}"


def title_of(action: Action) -> str | None:
    return (
        "/".join(action.option_strings)
        or action.metavar
        or (listed_choices(action) if action.dest is SUPPRESS else action.dest)
    )


class ArgumentError(Exception):
    __module__ = "argparse"

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = argument and title_of(argument), message
        super().__init__(f"argument {self.argument_name}: {message}" if self.argument_name else message)


class ArgumentTypeError(Exception):
    __module__ = "argparse"


class Action:
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Callable | None = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const, self.default = (
            option_strings,
            dest,
            nargs,
            const,
            default,
        )
        self.type, self.choices, self.required, self.help, self.metavar = type, choices, required, help, metavar

    def format_usage(self) -> str:
        return self.option_strings[0]

    def _updated(self, old: Any, values: Any) -> Any:
        raise NotImplementedError(".__call__() not defined")

    def __call__(self, parser: Any, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self._updated(getattr(namespace, self.dest, None), values))


class _StoreAction(Action):
    def _updated(self, old: Any, values: Any) -> Any:
        return values


class _AppendAction(Action):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), values]


class _ExtendAction(Action):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), *values]


class _StoreConstAction(Action):
    _presets = ()

    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        for name in options:
            if name in ("nargs", "type", "choices"):
                raise TypeError(f"{type(self).__name__}.__init__() got an unexpected keyword argument {name!r}")
        super().__init__(option_strings, dest, 0, **dict(self._presets, **options))

    def _updated(self, old: Any, values: Any) -> Any:
        return self.const


class _StoreTrueAction(_StoreConstAction):
    _presets = (("const", True), ("default", False))


class _StoreFalseAction(_StoreConstAction):
    _presets = (("const", False), ("default", True))


class _AppendConstAction(_StoreConstAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), self.const]


class _CountAction(_StoreConstAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return (old or 0) + 1


class _HelpAction(_StoreConstAction):
    def __init__(self, option_strings: list[str], dest: str, default: Any = None, help: str | None = None) -> None:
        super().__init__(option_strings, dest, default=SUPPRESS, help=help)

    def __call__(self, parser: Any, *details: Any) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(_HelpAction):
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        version: str,
        default: Any = None,
        help: str = "show program's version number and exit",
    ) -> None:
        super().__init__(option_strings, dest, help=help)
        self.version = version

    def __call__(self, parser: Any, *details: Any) -> None:
        print(parser._formatter()._paragraph(self.version, ""))
        parser.exit()


class BooleanOptionalAction(Action):
    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        flags = [
            flag
            for given in option_strings
            for flag in ([given, "--no-" + given[2:]] if given.startswith("--") else [given])
        ]
        super().__init__(flags, dest, 0, **options)

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)

    def __call__(self, parser: Any, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, not option_string.startswith("--no-"))


class _SubParsersAction(Action):
    def __init__(self, prog: str, parser_class: type, dest: str = SUPPRESS, **options: Any) -> None:
        super().__init__([], dest, PARSER, choices={}, **options)
        self._prog, self._parser_class, self._entries = prog, parser_class, []

    def add_parser(self, name: str, *, aliases: Iterable[str] = (), **options: Any) -> Any:
        if name in self.choices:
            raise ArgumentError(self, f"conflicting subparser: {name}")
        if "help" in options:
            self._entries.append(
                Action(
                    [], name, help=options.pop("help"), metavar=f"{name} ({', '.join(aliases)})" if aliases else name
                )
            )
        parser = self._parser_class(**{"prog": f"{self._prog} {name}", **options})
        self.choices.update(dict.fromkeys([name, *aliases], parser))
        return parser

    def __call__(self, parser: Any, namespace: Namespace, values: list, option_string: str | None = None) -> list[str]:
        """Returns the words that the subcommand did not know."""
        if self.dest is not SUPPRESS:
            setattr(namespace, self.dest, values[0])
        inner, extras = self.choices[values[0]].parse_known_args(values[1:])
        for name, value in vars(inner).items():
            setattr(namespace, name, value)
        return extras


KINDS = {
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "extend": _ExtendAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
}


class FileType:
    def __init__(
        self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> None:
        self._options = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> Any:
        import _open
        import _stdin

        if string == "-":
            stream = _stdin.stdin if "r" in self._options[0] else sys.stdout
            return stream.buffer if "b" in self._options[0] else stream
        try:
            return _open.open(string, *self._options)
        except OSError as failure:
            raise ArgumentTypeError(f"can't open '{string}': {failure}") from None
