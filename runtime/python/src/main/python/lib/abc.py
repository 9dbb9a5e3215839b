"""Abstract base classes."""

from __future__ import annotations

_registrations = 0


def abstractmethod(funcobj: Callable) -> Callable:
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):
    def __init__(self, callable: Callable) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):
    def __init__(self, callable: Callable) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    __isabstractmethod__ = True


def _find_abstract(cls: type) -> type:
    members = dict(cls.__dict__)
    for base in cls.__bases__:
        for name in base.__dict__.get("__abstractmethods__", ()):
            members.setdefault(name, getattr(cls, name, None))
    cls.__abstractmethods__ = frozenset(
        name for name, member in members.items() if getattr(member, "__isabstractmethod__", False)
    )
    return cls


def _is_under(subclass: type, classes: list[type]) -> bool:
    for other in classes:
        if issubclass(subclass, other):
            return True
    return False


def update_abstractmethods(cls: type) -> type:
    return _find_abstract(cls) if hasattr(cls, "__abstractmethods__") else cls


def get_cache_token() -> int:
    return _registrations


class ABCMeta(type):
    def __new__(mcls, name: str, bases: tuple, namespace: dict, /, **kwargs: Any) -> type:
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls._abc_virtual = []
        cls._abc_answers = {}
        return _find_abstract(cls)

    def register(cls, subclass: type) -> type:
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if issubclass(subclass, cls):
            return subclass
        if issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        cls._abc_virtual.append(subclass)
        _registrations += 1
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        kind, claimed = type(instance), instance.__class__
        return cls.__subclasscheck__(kind) or (claimed is not kind and cls.__subclasscheck__(claimed))

    def __subclasscheck__(cls, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        known = cls._abc_answers.get(subclass)
        if known is not None and known[0] == _registrations:
            return known[1]
        hook = getattr(cls, "__subclasshook__", None)
        answer = NotImplemented if hook is None else hook(subclass)
        if answer is NotImplemented:
            answer = cls in subclass.__mro__ or _is_under(subclass, cls._abc_virtual)
            answer = answer or _is_under(subclass, cls.__subclasses__())
        elif type(answer) is not bool:
            raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
        cls._abc_answers[subclass] = (_registrations, answer)
        return answer


class ABC(metaclass=ABCMeta):
    __slots__ = ()
