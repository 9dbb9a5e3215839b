"""Wrapping and indenting text."""

from __future__ import annotations

_SPACE = " \t\n\r\v\f"
_TO_SPACES = {ord(char): " " for char in _SPACE}


def _letters(text: str, count: int) -> bool:
    return len(text) == count and text.replace("_", "a").isalpha()


def _wordy(char: str) -> bool:
    return char.isalnum() or char == "_"


def _breaks_after(word: str, at: int) -> bool:
    """Whether the hyphen at this place joins words, and not initials or numbers."""
    before, after = word[max(at - 3, 0) : at], word[at + 1 : at + 4]
    left = _letters(before[-2:], 2) or (before[1:2] == "-" and _letters(before[::2], 2))
    return left and (_letters(after[:2], 2) or (after[1:2] == "-" and _letters(after[::2], 2)))


def _syllables(word: str) -> Iterator[str]:
    start, at = 0, word.find("-")
    while at >= 0:
        end = len(word) - len(word[at:].lstrip("-"))
        if end - at > 1:
            if at > start and (_wordy(word[at - 1]) or word[at - 1] in "!\"'&.,?") and _wordy(word[end : end + 1]):
                yield from (word[start:at], word[at:end])
                start = end
        elif _breaks_after(word, at):
            yield word[start:end]
            start = end
        at = word.find("-", end)
    yield word[start:]


def _runs(text: str) -> Iterator[str]:
    start = 0
    for at in range(1, len(text) + 1):
        if at == len(text) or (text[at] in _SPACE) != (text[start] in _SPACE):
            yield text[start:at]
            start = at


class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _pieces(self, text: str) -> list[str]:
        text = text.expandtabs(self.tabsize) if self.expand_tabs else text
        pieces = []
        for run in _runs(text.translate(_TO_SPACES) if self.replace_whitespace else text):
            if self.fix_sentence_endings and run == " " and pieces:
                ending = (pieces[-1][:-1] if pieces[-1][-1] in "\"'" else pieces[-1])[-2:]
                run = "  " if len(ending) == 2 and "a" <= ending[0] <= "z" and ending[1] in ".!?" else run
            pieces.extend(_syllables(run) if self.break_on_hyphens else [run])
        return pieces

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Takes pieces from the end of pending, which is in reverse order."""
        taken, left = [], room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            taken.append(pending.pop())
        if pending and len(pending[-1]) > room:
            long = pending[-1]
            if self.break_long_words:
                cut = left if room > 0 else 1
                hyphen = long.rfind("-", 0, cut) if self.break_on_hyphens else 0
                cut = hyphen + 1 if hyphen > 0 and long[:hyphen].strip("-") else cut
                taken.append(long[:cut])
                pending[-1:] = [long[cut:]] if long[cut:] else []
            elif not taken:
                taken.append(pending.pop())
        if self.drop_whitespace and taken and not taken[-1].strip():
            taken.pop()
        return taken

    def _truncated(self, lines: list[str], indent: str, taken: list[str]) -> list[str]:
        while taken:
            line = indent + "".join(taken) + self.placeholder
            if taken.pop().strip() and len(line) <= self.width:
                return [*lines, line]
        if lines and len(lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], lines[-1].rstrip() + self.placeholder]
        return [*lines, indent + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            last_indent = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(last_indent + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        pending, lines = self._pieces(text)[::-1], []
        while pending:
            indent = self.subsequent_indent if lines else self.initial_indent
            if self.drop_whitespace and lines and not pending[-1].strip():
                pending.pop()
            taken = self._take_line(pending, self.width - len(indent))
            if taken:
                line = indent + "".join(taken)
                finished = not pending or (self.drop_whitespace and len(pending) == 1 and not pending[0].strip())
                if (
                    self.max_lines is not None
                    and len(lines) + 1 >= self.max_lines
                    and not (finished and len(line) <= self.width)
                ):
                    return self._truncated(lines, indent, taken)
                lines.append(line)
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **kwargs)


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    shared = min(margins, default="")
    while not max(margins, default="").startswith(shared):
        shared = shared[:-1]
    return "\n".join(line[len(shared) :] for line in lines)


def indent(text: str, prefix: str, predicate: Callable | None = None) -> str:
    wanted = predicate or str.strip
    return "".join(prefix + line if wanted(line) else line for line in text.splitlines(True))
