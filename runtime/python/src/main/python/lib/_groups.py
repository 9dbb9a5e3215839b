"""Exception groups, and the account that a try statement with except* clauses keeps."""

from __future__ import annotations


class BaseExceptionGroup(BaseException):
    __module__ = "builtins"
    __class_getitem__ = classmethod(type(list[int]))

    def __new__(cls, message: str, exceptions: Sequence, /) -> Any:
        if not isinstance(message, str):
            raise TypeError(f"BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}")
        members = tuple(exceptions)
        if not members:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for i, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f"Item {i} of second argument (exceptions) is not an exception")
        ordinary = all(isinstance(member, Exception) for member in members)
        if cls is BaseExceptionGroup and ordinary:
            cls = ExceptionGroup
        elif issubclass(cls, Exception) and not ordinary:
            raise TypeError("Cannot nest BaseExceptions in an ExceptionGroup")
        self = BaseException.__new__(cls, message, exceptions)
        self._group_message = message
        self._group_members = members
        return self

    @property
    def message(self) -> str:
        return self._group_message

    @property
    def exceptions(self) -> tuple:
        return self._group_members

    def __str__(self) -> str:
        count = len(self.exceptions)
        return f"{self.message} ({count} sub-exception{'s' if count > 1 else ''})"

    def derive(self, exceptions: Sequence) -> Any:
        return BaseExceptionGroup(self.message, exceptions)

    def subgroup(self, condition: Any) -> Any:
        return self.split(condition)[0]

    def split(self, condition: Any) -> tuple:
        if isinstance(condition, (type, tuple)):
            return _split(self, lambda exception: isinstance(exception, condition))
        return _split(self, condition)


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = "builtins"


def _split(exception: BaseException, matches: Callable) -> tuple:
    if matches(exception):
        return exception, None
    if not isinstance(exception, BaseExceptionGroup):
        return None, exception
    pairs = [_split(member, matches) for member in exception.exceptions]
    return tuple(_part(exception, [pair[side] for pair in pairs if pair[side] is not None]) for side in (0, 1))


def _part(group: BaseException, members: list) -> Any:
    if not members:
        return None
    part = group.derive(members)
    part.__cause__, part.__context__, part.__traceback__ = group.__cause__, group.__context__, group.__traceback__
    part.__suppress_context__ = group.__suppress_context__
    if hasattr(group, "__notes__"):
        part.__notes__ = list(group.__notes__)
    return part


def _leaves(exception: BaseException) -> Any:
    if isinstance(exception, BaseExceptionGroup):
        return [leaf for member in exception.exceptions for leaf in _leaves(member)]
    return [] if exception is None else [exception]


class Account:
    def __init__(self, caught: BaseException) -> None:
        self.caught = self.left = caught
        self.taken = None
        self.raised = []
        self.reraised = []

    def take(self, kind: Any) -> Any:
        """Gives the part that a clause handles, or None."""
        self.taken, self.left = _split(self.left, lambda exception: isinstance(exception, kind))
        if self.taken is not None and not isinstance(self.taken, BaseExceptionGroup):
            self.taken = BaseExceptionGroup("", (self.taken,))
        return self.taken

    def add(self, exception: BaseException) -> None:
        is_again = exception is self.taken and isinstance(self.caught, BaseExceptionGroup)
        (self.reraised if is_again else self.raised).append(exception)

    def rest(self) -> Any:
        """Gives what the statement raises in the end, or None."""
        kept = {id(leaf) for part in [self.left, *self.reraised] for leaf in _leaves(part)}
        unhandled = _split(self.caught, lambda exception: id(exception) in kept)[0]
        exceptions = self.raised + ([] if unhandled is None else [unhandled])
        if len(exceptions) > 1:
            return BaseExceptionGroup("", exceptions)
        return exceptions[0] if exceptions else None
