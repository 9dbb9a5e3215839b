"""One pass over a command line."""

from __future__ import annotations

from argparse._actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    title_of,
)

_MANY = 1 << 30
_RANGES = {
    None: (1, 1),
    OPTIONAL: (0, 1),
    ZERO_OR_MORE: (0, _MANY),
    ONE_OR_MORE: (1, _MANY),
    PARSER: (1, _MANY),
    REMAINDER: (0, _MANY),
}
_EXPECTED = {None: "one argument", ONE_OR_MORE: "at least one argument", 1: "1 argument"}


def _range(action: Action) -> tuple[int, int]:
    return _RANGES.get(action.nargs, (action.nargs, action.nargs))


def _is_negative_number(word: str) -> bool:
    return word[0] == "-" and word[1:].replace(".", "", 1).isdigit() and word[-1] != "."


class Reading:
    def __init__(self, parser: Any, words: list[str], namespace: Any) -> None:
        self.parser, self.namespace, self.at = parser, namespace, 0
        self.divider = words.index("--") if "--" in words else None
        self.words = words if self.divider is None else words[: self.divider] + words[self.divider + 1 :]
        # For each word: None if it is an operand, and otherwise its action (None if unknown), flag and attached value.
        self.options = [self.classify(word) for word in self.words[: self.divider]]
        self.options += [None] * (len(self.words) - len(self.options))
        self.waiting = [action for action in parser._actions if not action.option_strings]
        self.seen, self.given, self.extras, self.inner_extras = [], [], [], []

    def classify(self, word: str) -> tuple | None:
        flags, prefixes = self.parser._flags, self.parser.prefix_chars
        if word in flags:
            return flags[word], word, None
        if len(word) < 2 or word[0] not in prefixes:
            return None
        head, equals, value = word.partition("=")
        if head in flags:
            return flags[head], head, value
        if word[1] in prefixes:
            found = [
                (flags[flag], flag, value if equals else None)
                for flag in flags
                if flag.startswith(head) and self.parser.allow_abbrev
            ]
        else:
            found = [
                (flags[flag], flag, word[2:] if flag == word[:2] else None)
                for flag in flags
                if flag == word[:2] or flag.startswith(word)
            ]
        if len(found) > 1:
            self.parser.error(f"ambiguous option: {word} could match {', '.join(flag for _, flag, _ in found)}")
        if found:
            return found[0]
        operand = " " in word or (_is_negative_number(word) and not any(map(_is_negative_number, flags)))
        return None if operand else (None, word, None)

    def operands_ahead(self) -> int:
        return next(
            (count for count, option in enumerate(self.options[self.at :]) if option), len(self.words) - self.at
        )

    def take(self, action: Action, count: int) -> list[str]:
        start = self.at
        self.at = len(self.words) if action.nargs in (PARSER, REMAINDER) else start + count
        words = self.words[start : self.at]
        if (
            action.nargs in (PARSER, REMAINDER)
            and self.divider is not None
            and self.divider >= start + (action.nargs == PARSER)
        ):
            words.insert(self.divider - start, "--")
        return words

    def convert(self, action: Action, word: str) -> Any:
        try:
            return word if action.type is None else action.type(word)
        except ArgumentTypeError as failure:
            raise ArgumentError(action, str(failure)) from None
        except (TypeError, ValueError):
            raise ArgumentError(
                action, f"invalid {getattr(action.type, '__name__', action.type)} value: {word!r}"
            ) from None

    def checked(self, action: Action, value: Any) -> Any:
        if action.choices is not None and value not in action.choices:
            raise ArgumentError(
                action, f"invalid choice: {value!r} (choose from {', '.join(map(repr, action.choices))})"
            )
        return value

    def value(self, action: Action, words: list[str]) -> Any:
        if action.nargs == PARSER:
            return [self.checked(action, words[0]), *words[1:]]
        if not words and action.nargs == OPTIONAL:
            fallback = action.const if action.option_strings else action.default
            if not isinstance(fallback, str) or fallback is SUPPRESS:
                return fallback
            words = [fallback]
        if not words and action.nargs == ZERO_OR_MORE and not action.option_strings and action.default is not None:
            return action.default
        values = [self.checked(action, self.convert(action, word)) for word in words]
        return values[0] if action.nargs in (None, OPTIONAL) else values

    def perform(self, action: Action, words: list[str], flag: str | None) -> None:
        value = self.value(action, words)
        self.seen.append(action)
        if value is not action.default:
            for group in self.parser._exclusive:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {title_of(rival)}")
            self.given.append(action)
        if value is not SUPPRESS:
            unknown = action(self.parser, self.namespace, value, flag)
            if action.nargs == PARSER:
                self.inner_extras += unknown

    def read_option(self) -> None:
        action, flag, attached = self.options[self.at]
        self.at += 1
        if action is None:
            self.extras.append(flag)
            return
        while attached is not None and action.nargs == 0:
            following = flag[0] + attached[:1]
            if len(flag) != 2 or following not in self.parser._flags:
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            self.perform(action, [], flag)
            action, flag, attached = self.parser._flags[following], following, attached[1:] or None
        least, most = _range(action)
        available = 1 if attached is not None else self.operands_ahead()
        if attached is None and self.divider is not None:
            available = min(available, self.divider - self.at)
        if available < least:
            raise ArgumentError(action, "expected " + _EXPECTED.get(action.nargs, f"{action.nargs} arguments"))
        self.perform(action, [attached] if attached is not None else self.take(action, min(most, available)), flag)

    def read_operands(self) -> None:
        """Serves as many positionals as the operands before the next option can, giving a surplus to the earliest."""
        served, surplus = [], self.operands_ahead()
        while self.waiting and _range(self.waiting[0])[0] <= surplus:
            served.append(self.waiting.pop(0))
            surplus -= _range(served[-1])[0]
        for action in served:
            least, most = _range(action)
            more = min(surplus, most - least)
            surplus -= more
            self.perform(action, self.take(action, least + more), None)
        while self.at < len(self.words) and not self.options[self.at]:
            self.extras.append(self.words[self.at])
            self.at += 1

    def run(self) -> list[str]:
        while self.at < len(self.words):
            self.read_option() if self.options[self.at] else self.read_operands()
        self.read_operands()
        absent = [action for action in self.parser._actions if action not in self.seen]
        for action in absent:
            if isinstance(action.default, str) and getattr(self.namespace, action.dest, None) is action.default:
                setattr(self.namespace, action.dest, self.convert(action, action.default))
        if any(action.required for action in absent):
            self.parser.error(
                "the following arguments are required: "
                + ", ".join(title_of(action) for action in absent if action.required)
            )
        for group in self.parser._exclusive:
            if group.required and not any(action in self.given for action in group._group_actions):
                self.parser.error(f"one of the arguments {' '.join(map(title_of, group._group_actions))} is required")
        return self.extras + self.inner_extras
