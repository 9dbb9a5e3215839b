"""Usage lines and help pages."""

from __future__ import annotations

import textwrap
from argparse._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, listed_choices

import _process


def _packed(words: list[str], first: str, indent: str, width: int) -> list[str]:
    """Lines of words. The first goes on from `first`, and takes a word however long it is."""
    lines = [first + word for word in words[:1]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > width:
            lines.append(indent + word)
        else:
            lines[-1] += " " + word
    return lines


def _unbreakables(text: str) -> list[str]:
    """Splits a usage line at the spaces outside brackets."""
    words, depth = [], 0
    for word in text.split():
        if depth:
            words[-1] += " " + word
        else:
            words.append(word)
        depth += word.count("[") + word.count("(") - word.count("]") - word.count(")")
    return words


class HelpFormatter:
    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None
    ) -> None:
        columns = _process.environment().get("COLUMNS", "")
        self._prog, self._step = prog, indent_increment
        self._width = width or (int(columns) if columns.isdigit() else 80) - 2
        self._max_help_position = min(max_help_position, max(self._width - 20, 2 * indent_increment))

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(" ".join(text.split()), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return textwrap.fill(" ".join(text.split()), width, initial_indent=indent, subsequent_indent=indent)

    def _get_help_string(self, action: Action) -> str:
        return action.help

    def _placeholder(self, action: Action) -> str:
        return action.dest.upper() if action.option_strings else action.dest

    def _name(self, action: Action) -> Any:
        return action.metavar if action.metavar is not None else listed_choices(action) or self._placeholder(action)

    def _paragraph(self, text: str, indent: str) -> str:
        return self._fill_text(
            text % {"prog": self._prog} if "%(prog)" in text else text, max(self._width - len(indent), 11), indent
        )

    def _operands(self, action: Action) -> list[str]:
        name = self._name(action)
        if isinstance(action.nargs, int):
            return list(name) if isinstance(name, tuple) else [name] * action.nargs
        first, other = (name[0], name[-1]) if isinstance(name, tuple) else (name, name)
        any_number = f"[{first} [{other} ...]]" if first != other else f"[{first} ...]"
        return {
            None: [first],
            OPTIONAL: [f"[{first}]"],
            ZERO_OR_MORE: [any_number],
            ONE_OR_MORE: [first, f"[{other} ...]"],
            REMAINDER: ["..."],
            PARSER: [first, "..."],
        }[action.nargs]

    def _synopsis(self, actions: list[Action], groups: list) -> list[str]:
        def bare(action: Action) -> str:
            return " ".join((action.option_strings and [action.format_usage()]) + self._operands(action))

        parts, rest = [], [action for action in actions if action.help is not SUPPRESS]
        while rest:
            group = next(
                (
                    group
                    for group in groups
                    if group._group_actions and group._group_actions == rest[: len(group._group_actions)]
                ),
                None,
            )
            members = group._group_actions if group else rest[:1]
            text = " | ".join(
                bare(member) if member.option_strings or not group else bare(member)[1:-1] for member in members
            )
            needed = group.required if group else rest[0].required or not rest[0].option_strings
            parts.append(f"[{text}]" if not needed else f"({text})" if len(members) > 1 else text)
            rest = rest[len(members) :]
        return _unbreakables(" ".join(parts))

    def _usage(self, parser: Any) -> str:
        if parser.usage is not None:
            return "" if parser.usage is SUPPRESS else "usage: " + parser.usage % {"prog": self._prog}
        options, operands = (
            self._synopsis(
                [action for action in parser._actions if bool(action.option_strings) == flagged], parser._exclusive
            )
            for flagged in (True, False)
        )
        head = "usage: " + self._prog
        if len(line := " ".join([head, *options, *operands])) <= self._width:
            return line
        if len(head) <= 0.75 * self._width:
            indent = " " * (len(head) + 1)
            return "\n".join(
                _packed([head, *(options or operands)], "", indent, self._width)
                + _packed(operands if options else [], indent, indent, self._width)
            )
        indent = " " * 7
        lines = _packed(options + operands, indent, indent, self._width)
        return "\n".join(
            [
                head,
                *(
                    lines
                    if len(lines) < 2
                    else _packed(options, indent, indent, self._width) + _packed(operands, indent, indent, self._width)
                ),
            ]
        )

    def _format_action_invocation(self, action: Action) -> str:
        return ", ".join(" ".join([flag, *self._operands(action)]) for flag in action.option_strings) or self._name(
            action
        )

    def _entry(self, action: Action, indent: str, column: int) -> list[str]:
        lines = [indent + self._format_action_invocation(action)]
        if action.help and action.help.strip():
            values = {name: getattr(value, "__name__", value) for name, value in vars(action).items()}
            values.update(prog=self._prog, choices=", ".join(map(str, action.choices or ())))
            texts = self._split_lines(self._get_help_string(action) % values, max(self._width - column, 11))
            if len(lines[0]) + 2 <= column:
                lines[0] = lines[0].ljust(column) + texts.pop(0)
            lines += [" " * column + text for text in texts]
        return lines + [
            line
            for entry in getattr(action, "_entries", ())
            for line in self._entry(entry, indent + " " * self._step, column)
        ]

    def _page(self, parser: Any) -> str:
        visible = [action for action in parser._actions if action.help is not SUPPRESS]
        entries = visible + [entry for action in visible for entry in getattr(action, "_entries", ())]
        longest = max((len(self._format_action_invocation(action)) for action in entries), default=0)
        column, indent = min(longest + self._step + 2, self._max_help_position), " " * self._step
        blocks = [self._usage(parser), self._paragraph(parser.description or "", "")]
        for group in parser._action_groups:
            lines = [self._paragraph(group.description, indent), ""] if group.description else []
            lines += [
                line
                for action in group._group_actions
                if action in visible
                for line in self._entry(action, indent, column)
            ]
            if lines:
                blocks.append("\n".join([f"{group.title}:"] * bool(group.title) + lines))
        page = "\n\n".join([*blocks, self._paragraph(parser.epilog or "", "")])
        while "\n\n\n" in page:
            page = page.replace("\n\n\n", "\n\n")
        return page.strip("\n") + "\n"


class RawDescriptionHelpFormatter(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return textwrap.indent(text, indent, bool)


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def _get_help_string(self, action: Action) -> str:
        has_default = action.default is not SUPPRESS and (
            action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        )
        return (
            action.help + " (default: %(default)s)" if has_default and "%(default)" not in action.help else action.help
        )


class MetavarTypeHelpFormatter(HelpFormatter):
    def _placeholder(self, action: Action) -> str:
        return action.type.__name__
