"""Command-line parsing."""

from __future__ import annotations

import sys
from argparse._actions import (
    KINDS,
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    BooleanOptionalAction,
    FileType,
    Namespace,
    _SubParsersAction,
)
from argparse._help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from argparse._reading import Reading


class _ArgumentGroup:
    """A titled section of the help, or a set of arguments that exclude each other."""

    def __init__(
        self,
        parser: ArgumentParser,
        title: str | None = None,
        description: str | None = None,
        section: _ArgumentGroup | None = None,
    ) -> None:
        self._parser, self.title, self.description, self._section = parser, title, description, section
        self._group_actions, self.required = [], False

    def add_argument(self, *names: str, **options: Any) -> Action:
        exclusive = self in self._parser._exclusive
        action = self._parser._register(self._parser._make(names, options), self._section if exclusive else self)
        if exclusive:
            if action.required:
                raise ValueError("mutually exclusive arguments must be optional")
            self._group_actions.append(action)
        return action

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _ArgumentGroup:
        group = self._parser.add_mutually_exclusive_group(required=required)
        group._section = self
        return group

    def set_defaults(self, **defaults: Any) -> None:
        self._parser.set_defaults(**defaults)


class ArgumentParser:
    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Iterable = (),
        formatter_class: Callable = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = sys.argv[0].rpartition("/")[2] if prog is None else prog
        self.usage, self.description, self.epilog, self.formatter_class = usage, description, epilog, formatter_class
        self.prefix_chars, self.fromfile_prefix_chars, self.argument_default = (
            prefix_chars,
            fromfile_prefix_chars,
            argument_default,
        )
        self.conflict_handler, self.add_help, self.allow_abbrev, self.exit_on_error = (
            conflict_handler,
            add_help,
            allow_abbrev,
            exit_on_error,
        )
        self._actions, self._flags, self._defaults, self._action_groups, self._exclusive = [], {}, {}, [], []
        self._positionals, self._optionals = (
            self.add_argument_group("positional arguments"),
            self.add_argument_group("options"),
        )
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(dash + "h", dash * 2 + "help", action="help", help="show this help message and exit")
        for parent in parents:
            self._inherit(parent)

    def _inherit(self, parent: ArgumentParser) -> None:
        sections = {}
        for group in parent._action_groups:
            own = next((own for own in self._action_groups if own.title == group.title), None)
            sections.update(
                dict.fromkeys(group._group_actions, own or self.add_argument_group(group.title, group.description))
            )
        for action in parent._actions:
            self._register(action, sections[action])
        self._exclusive += parent._exclusive
        self._defaults.update(parent._defaults)

    def _make(self, names: tuple, options: dict) -> Action:
        if len(names) == 1 and names[0][0] not in self.prefix_chars:
            if "required" in options:
                raise TypeError("'required' is an invalid argument for positionals")
            if "dest" in options:
                raise ValueError("dest supplied twice for positional argument")
            nargs = options.get("nargs")
            options.update(
                dest=names[0], required=nargs != OPTIONAL and (nargs != ZERO_OR_MORE or "default" not in options)
            )
            names = ()
        for name in names:
            if name[0] not in self.prefix_chars:
                raise ValueError(f"invalid option string {name!r}: must start with a character {self.prefix_chars!r}")
        if options.get("dest") is None:
            longest = next((name for name in names if name[1:2] and name[1] in self.prefix_chars), names[0])
            options["dest"] = longest.lstrip(self.prefix_chars).replace("-", "_")
        if options["dest"] in self._defaults or self.argument_default is not None:
            options.setdefault("default", self._defaults.get(options["dest"], self.argument_default))
        kind = options.pop("action", "store")
        if isinstance(kind, str) and kind not in KINDS:
            raise ValueError(f'unknown action "{kind}"')
        if not callable(options.get("type") or str):
            raise ValueError(f"{options['type']!r} is not callable")
        return KINDS.get(kind, kind)(option_strings=list(names), **options)

    def _register(self, action: Action, section: _ArgumentGroup | None) -> Action:
        taken = [flag for flag in action.option_strings if flag in self._flags]
        if taken and self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        for flag in taken:
            rival = self._flags[flag]
            rival.option_strings.remove(flag)
            if not rival.option_strings:
                for actions in (self._actions, *(group._group_actions for group in self._action_groups)):
                    actions[:] = [kept for kept in actions if kept is not rival]
        self._actions.append(action)
        self._flags.update(dict.fromkeys(action.option_strings, action))
        (section or (self._optionals if action.option_strings else self._positionals))._group_actions.append(action)
        return action

    def add_argument(self, *names: str, **options: Any) -> Action:
        return self._register(self._make(names, options), None)

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> _ArgumentGroup:
        self._action_groups.append(_ArgumentGroup(self, title, description))
        return self._action_groups[-1]

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _ArgumentGroup:
        self._exclusive.append(_ArgumentGroup(self))
        self._exclusive[-1].required = required
        return self._exclusive[-1]

    def add_subparsers(
        self,
        *,
        title: str | None = None,
        description: str | None = None,
        prog: str | None = None,
        parser_class: type | None = None,
        **options: Any,
    ) -> _SubParsersAction:
        section = self.add_argument_group(title or "subcommands", description) if title or description else None
        before = [
            word
            for action in self._actions
            if not action.option_strings
            for word in self._formatter()._operands(action)
        ]
        return self._register(
            _SubParsersAction(prog or " ".join([self.prog, *before]), parser_class or type(self), **options), section
        )

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults.update(defaults)
        for action in self._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        return next(
            (action.default for action in self._actions if action.dest == dest and action.default is not None),
            self._defaults.get(dest),
        )

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        return [arg_line]

    def _expanded(self, words: Iterable[str]) -> Iterator[str]:
        for word in words:
            if not word.startswith(tuple(self.fromfile_prefix_chars or "")):
                yield word
                continue
            import _open

            try:
                with _open.open(word[1:]) as file:
                    lines = file.read().splitlines()
            except OSError as failure:
                self.error(str(failure))
            yield from self._expanded([found for line in lines for found in self.convert_arg_line_to_args(line)])

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Namespace, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        for dest, default in [*((action.dest, action.default) for action in self._actions), *self._defaults.items()]:
            if dest is not SUPPRESS and default is not SUPPRESS and not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        try:
            extras = Reading(self, list(self._expanded(sys.argv[1:] if args is None else args)), namespace).run()
        except ArgumentError as failure:
            if not self.exit_on_error:
                raise
            self.error(str(failure))
        return namespace, extras

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Namespace:
        return self._complete(*self.parse_known_args(args, namespace))

    def _complete(self, namespace: Namespace, extras: list[str]) -> Namespace:
        if extras:
            self.error("unrecognized arguments: " + " ".join(extras))
        return namespace

    def _part(self, **changes: Any) -> ArgumentParser:
        """A parser for some of the arguments, whose errors and help are those of the whole."""
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__, error=self.error, print_help=self.print_help, **changes)
        return part

    def parse_known_intermixed_args(
        self, args: Iterable[str] | None = None, namespace: Any = None
    ) -> tuple[Namespace, list[str]]:
        operands = [action for action in self._actions if not action.option_strings]
        for action in operands:
            if action.nargs in ("A...", "..."):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        options = self._part(_actions=[action for action in self._actions if action.option_strings])
        namespace, rest = options.parse_known_args(args, namespace)
        return self._part(_actions=operands, _exclusive=[]).parse_known_args(rest, namespace)

    def parse_intermixed_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Namespace:
        return self._complete(*self.parse_known_intermixed_args(args, namespace))

    def _formatter(self) -> HelpFormatter:
        return self.formatter_class(prog=self.prog)

    def format_usage(self) -> str:
        return self._formatter()._usage(self) + "\n"

    def format_help(self) -> str:
        return self._formatter()._page(self)

    def print_usage(self, file: Any = None) -> None:
        (file or sys.stdout).write(self.format_usage())

    def print_help(self, file: Any = None) -> None:
        (file or sys.stdout).write(self.format_help())

    def exit(self, status: int = 0, message: str | None = None) -> None:
        sys.stderr.write(message or "")
        sys.exit(status)

    def error(self, message: str) -> None:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
