"""pytest.raises and pytest.warns."""

from __future__ import annotations

import re
import traceback
import warnings

from _pytest.outcomes import fail


def _message(error: BaseException) -> str:
    return "\n".join([str(error), *getattr(error, "__notes__", [])])


class ExceptionInfo:
    def __init__(self, value: BaseException | None = None) -> None:
        self._value = value

    def __class_getitem__(cls, item: Any) -> type:
        return cls

    @property
    def value(self) -> BaseException:
        if self._value is None:
            raise AssertionError(".value can only be used after the context manager exits")
        return self._value

    type = property(lambda self: self.value.__class__)
    typename = property(lambda self: self.type.__name__)
    tb = property(lambda self: self.value.__traceback__)

    def errisinstance(self, exc: Any) -> bool:
        return isinstance(self.value, exc)

    def exconly(self, tryshort: bool = False) -> str:
        text = "".join(traceback.format_exception_only(self.value)).rstrip()
        is_plain = tryshort and short_repr(self.value).startswith("AssertionError('assert ")
        return text.removeprefix("AssertionError: ") if is_plain else text

    def match(self, regexp: Any) -> bool:
        message = _message(self.value)
        if not re.search(regexp, message):
            hint = "\n Did you mean to `re.escape()` the regex?" if regexp == message else ""
            raise AssertionError(f"Regex pattern did not match.\n Regex: {regexp!r}\n Input: {message!r}{hint}")
        return True

    def group_contains(self, expected_exception: Any, *, match: Any = None, depth: int | None = None) -> bool:
        def holds(group: Any, level: int) -> bool:
            return any(
                holds(member, level + 1)
                if hasattr(member, "exceptions") and level != depth
                else depth in (None, level)
                and isinstance(member, expected_exception)
                and bool(re.search(match or "", _message(member)))
                for member in group.exceptions
            )

        return holds(self.value, 1)

    def __repr__(self) -> str:
        if self._value is None:
            return "<ExceptionInfo for raises contextmanager>"
        return f"<ExceptionInfo {short_repr(self._value)} tblen={len(list(traceback.walk_tb(self.tb)))}>"


def short_repr(value: Any, most: int | None = 240) -> str:
    try:
        text = repr(value)
    except Exception as error:
        return f"<[{type(error).__name__} raised in repr()] {type(value).__name__} object>"
    if most is None or len(text) <= most:
        return text
    head = (most - 3) // 2
    return text[:head] + "..." + text[len(text) - (most - 3 - head) :]


def _check_classes(expected: Any, base: type) -> None:
    if expected == ():
        raise ValueError(f"expected a class of {base.__name__}, or a tuple of them, but got ()")
    for each in expected if isinstance(expected, tuple) else [expected]:
        if not isinstance(each, type) or not issubclass(each, base):
            raise TypeError(f"expected exception must be a {base.__name__} type, not {each!r}")


class Raises:
    def __init__(self, expected: Any, *, match: Any = None, check: Callable | None = None) -> None:
        _check_classes(expected, BaseException)
        self.expected_exception, self.match, self.check = expected, match, check

    def __enter__(self) -> ExceptionInfo:
        self.excinfo = ExceptionInfo()
        return self.excinfo

    def __exit__(self, kind: type | None, error: BaseException | None, tb: Any) -> bool:
        if kind is None:
            fail(f"DID NOT RAISE {self.expected_exception}")
        if not issubclass(kind, self.expected_exception):
            return False
        self.excinfo._value = error
        if self.match is not None:
            self.excinfo.match(self.match)
        if self.check is not None and not self.check(error):
            raise AssertionError(f"check {self.check!r} did not return True")
        return True


def _callable(function: Any) -> Callable:
    if not callable(function):
        raise TypeError(f"{function!r} object (type: {type(function)}) must be callable")
    return function


def raises(expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
    if not args:
        return Raises(expected_exception, **kwargs)
    function = _callable(args[0])
    with Raises(expected_exception) as caught:
        function(*args[1:], **kwargs)
    return caught


raises.Exception = fail.Exception


class WarningsRecorder:
    def __enter__(self) -> WarningsRecorder:
        self._catcher = warnings.catch_warnings(record=True)
        self.list = self._catcher.__enter__()
        warnings.simplefilter("always")
        return self

    def __exit__(self, *raised: Any) -> None:
        self._catcher.__exit__(*raised)

    def __getitem__(self, index: int) -> Any:
        return self.list[index]

    def __len__(self) -> int:
        return len(self.list)

    def pop(self, cls: type = Warning) -> Any:
        fitting = [each for each in self.list if issubclass(each.category, cls)]
        if not fitting:
            raise AssertionError(f"{cls!r} not found in warning list")
        chosen = next((each for each in fitting if each.category is cls), fitting[0])
        self.list.remove(chosen)
        return chosen

    def clear(self) -> None:
        self.list.clear()


class Warns(WarningsRecorder):
    def __init__(self, expected: Any, *, match: Any = None) -> None:
        _check_classes(expected, Warning)
        self.expected, self.match = expected if isinstance(expected, tuple) else (expected,), match

    def __exit__(self, kind: type | None, error: BaseException | None, tb: Any) -> None:
        super().__exit__(kind, error, tb)
        if kind is not None and not issubclass(kind, Exception):
            return
        of_class = [each for each in self.list if issubclass(each.category, self.expected)]
        matching = [each for each in of_class if re.search(self.match or "", str(each.message))]
        if not matching:
            pattern = f" matching {self.match!r}" if of_class else ""
            fail(
                f"DID NOT WARN. No warnings of type {self.expected}{pattern} were emitted.\n"
                f" Emitted warnings: {[each.message for each in self.list]}."
            )
        for each in self.list:
            if each not in matching:
                warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)


def warns(expected_warning: Any = Warning, *args: Any, **kwargs: Any) -> Any:
    if not args:
        return Warns(expected_warning, **kwargs)
    function = _callable(args[0])
    with Warns(expected_warning):
        return function(*args[1:], **kwargs)


def deprecated_call(*args: Any, **kwargs: Any) -> Any:
    return warns((DeprecationWarning, PendingDeprecationWarning, FutureWarning), *args, **kwargs)
