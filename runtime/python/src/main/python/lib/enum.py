"""Enumerations."""

from __future__ import annotations

import builtins
import sys

__all__ = (
    "CONFORM CONTINUOUS EJECT Enum EnumCheck EnumMeta EnumType Flag FlagBoundary IntEnum IntFlag KEEP NAMED_FLAGS "
    "ReprEnum STRICT StrEnum UNIQUE auto member nonmember property unique verify"
).split()


class property(builtins.property):
    """A property of members, which leaves its name free for a member of the class."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is not None:
            return self.fget(instance)
        if self.name not in owner._member_map_:
            raise AttributeError(f"{owner!r} has no attribute {self.name!r}")
        return owner._member_map_[self.name]


class auto:
    pass


class member:
    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: Any) -> None:
        self.value = value


class _Body(dict):
    """A class body that notes members as they are assigned, so that later lines can use an auto() value."""

    def __init__(self, next_value: Callable | None) -> None:
        self.members, self.next_value = {}, next_value

    def __setitem__(self, name: str, value: Any) -> None:
        reserved = (len(name) > 2 and name[0] == "_" == name[-1]) or (name[0] == "_" and "__" in name)
        if name == "_generate_next_value_":
            self.next_value = getattr(value, "__func__", value)
            value = staticmethod(self.next_value)
        elif name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif not reserved and name not in self.get("_ignore_", ()) and not _is_descriptor(value):
            value = value.value if isinstance(value, member) else value
            if type(value) is tuple:
                value = tuple(self._filled(name, part) for part in value)
            value = self.members[name] = self._filled(name, value)
        dict.__setitem__(self, name, value)

    def _filled(self, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        earlier = [old[0] if type(old) is tuple and old else old for old in self.members.values()]
        return self.next_value(name, 1, len(earlier), earlier)


def _is_descriptor(value: Any) -> bool:
    return isinstance(value, (type(_is_descriptor), builtins.property, classmethod, staticmethod)) or hasattr(
        type(value), "__get__"
    )


def _lookup(cls: type, name: str) -> Any:
    return next((owner.__dict__[name] for owner in cls.__mro__ if name in owner.__dict__), None)


class EnumType(type):
    @classmethod
    def __prepare__(mcls, name: str, bases: tuple, **kwargs: Any) -> dict:
        for base in bases:
            if isinstance(base, EnumType) and base._member_map_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(getattr(bases[-1], "_generate_next_value_", None) if bases else None)

    def __new__(mcls, name: str, bases: tuple, body: _Body, *, boundary: Any = None, **kwargs: Any) -> type:
        namespace = {key: value for key, value in body.items() if key not in body.members}
        if "__new__" in namespace:
            maker = namespace.pop("__new__")
            namespace["_new_member_"] = staticmethod(getattr(maker, "__func__", maker))
        namespace.update(_member_map_={}, _member_names_=[], _value2member_map_={})
        if boundary is not None:
            namespace["_boundary_"] = boundary
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        mixins = [owner for owner in cls.__mro__[:-1] if not isinstance(owner, EnumType)]
        cls._member_type_ = next(
            (
                owner
                for owner in mixins
                if "__new__" in owner.__dict__
                or owner.__module__ == "builtins"
                or "__dataclass_fields__" in owner.__dict__
            ),
            object,
        )
        if cls._member_type_ is not object:
            # The data type comes first among the bases, but the enumeration decides how members print.
            for method in ("__repr__", "__str__", "__format__"):
                if method not in namespace and _lookup(cls, method) is _lookup(cls._member_type_, method):
                    setattr(cls, method, _lookup(bases[-1], method))
        for key, value in body.members.items():
            cls._add_member(key, value)
        return cls

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        pass

    def _add_member(cls, name: str, value: Any) -> None:
        data = cls._member_type_
        args = value if isinstance(value, tuple) and data is not tuple else (value,)
        if (
            data is str
            and len(args) == 1
            and not isinstance(value, str)
            and issubclass(cls, StrEnum)
            and not hasattr(cls, "_new_member_")
        ):
            raise TypeError(f"{value!r} is not a string")
        if hasattr(cls, "_new_member_"):
            made = cls._new_member_(cls, *args)
        else:
            made = (
                data.__new__(cls, *args)
                if issubclass(data, (int, float, str, bytes, tuple, frozenset))
                else object.__new__(cls)
            )
        if "_value_" not in made.__dict__:
            made._value_ = value if data is object else data(*args)
        made._name_ = name
        if _lookup(cls, "__init__") is not _lookup(object, "__init__"):
            made.__init__(*args)
        original = cls._find(made._value_)
        if original is not None:
            made = original
        else:
            if cls._is_canonical(made._value_):
                cls._member_names_.append(name)
            try:
                cls._value2member_map_[made._value_] = made
            except TypeError:
                pass
        if not isinstance(_lookup(cls, name), (_Field, property)):
            type.__setattr__(cls, name, made)
        cls._member_map_[name] = made

    def _find(cls, value: Any) -> Any:
        try:
            return cls._value2member_map_.get(value)
        except TypeError:
            return next((known for known in cls._member_map_.values() if known._value_ == value), None)

    def __call__(
        cls, value: Any, names: Any = None, *, module: str | None = None, type: type | None = None, start: int = 1
    ) -> Any:
        if names is not None:
            return cls._define(value, names, module or sys._getframe(1).f_globals.get("__name__"), type, start)
        found = value if isinstance(value, cls) else cls._find(value)
        if found is None:
            found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def _define(cls, name: str, names: Any, module: str, mixin: type | None, start: int) -> type:
        bases = (cls,) if mixin is None else (mixin, cls)
        body = type(cls).__prepare__(name, bases)
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        for entry in names.items() if hasattr(names, "items") else names:
            if isinstance(entry, str):
                entry = (entry, body.next_value(entry, start, len(body.members), list(body.members.values())))
            body[entry[0]] = entry[1]
        body["__module__"] = module
        return type(cls)(name, bases, body)

    def __iter__(cls) -> Iterator:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __reversed__(cls) -> Iterator:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    @builtins.property
    def __members__(cls) -> Any:
        return type(cls.__dict__)(cls._member_map_)

    def __contains__(cls, item: Any) -> bool:
        if not isinstance(item, Enum):
            raise TypeError(f"unsupported operand type(s) for 'in': '{type(item).__qualname__}' and 'EnumType'")
        return isinstance(item, cls) and item._name_ in cls._member_map_

    def __getattr__(cls, name: str) -> Any:
        raise AttributeError(name)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        type.__delattr__(cls, name)

    def __dir__(cls) -> list[str]:
        usual = "class contains doc getitem init_subclass iter len members module name qualname".split()
        inherited = () if cls._member_type_ is object else dir(cls._member_type_)
        return list({*cls._member_names_, *(f"__{name}__" for name in usual), *inherited})

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        type.__setattr__(cls, name, value)


EnumMeta = EnumType


class _Field:
    """`name` or `value` on a member, and the member of that name on the class."""

    def __init__(self, name: str) -> None:
        self.name, self.key = name, f"_{name}_"

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")

    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is not None:
            return getattr(instance, self.key)
        if self.name not in owner._member_map_:
            raise AttributeError(self.name)
        return owner._member_map_[self.name]


class Enum(metaclass=EnumType):
    name = _Field("name")
    value = _Field("value")

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        return max(last_values) + 1 if last_values else start

    @staticmethod
    def _is_canonical(value: Any) -> bool:
        return True

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __copy__(self) -> Enum:
        return self

    def __deepcopy__(self, memo: dict) -> Enum:
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


class FlagBoundary(StrEnum):
    STRICT, CONFORM, EJECT, KEEP = auto(), auto(), auto(), auto()


class EnumCheck(StrEnum):
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary
CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


class Flag(Enum, boundary=STRICT):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @staticmethod
    def _is_canonical(value: int) -> bool:
        return value > 0 and value & (value - 1) == 0

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        known = sum(flag._value_ for flag in cls)
        if value < 0 and cls._boundary_ is KEEP:
            return cls(value + (1 << max(known.bit_length(), value.bit_length())))
        if value < 0:
            return cls(value & known)
        stray = value & ~known
        if stray and cls._boundary_ in (CONFORM, EJECT):
            return cls(value & known) if cls._boundary_ is CONFORM else value
        if stray and cls._boundary_ is STRICT:
            raise ValueError(f"{cls!r} invalid value {value}")
        made = int.__new__(cls, value) if cls._member_type_ is int else object.__new__(cls)
        made._value_ = value
        names = [flag._name_ for flag in made]
        made._name_ = "|".join(names + [str(stray)] * bool(stray)) if names else None
        cls._value2member_map_[value] = made
        return made

    def _combined(self, other: Any, operation: Callable) -> Flag:
        if isinstance(other, type(self)):
            other = other._value_
        elif not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(operation(self._value_, other))

    def __or__(self, other: Flag) -> Flag:
        return self._combined(other, lambda a, b: a | b)

    def __and__(self, other: Flag) -> Flag:
        return self._combined(other, lambda a, b: a & b)

    def __xor__(self, other: Flag) -> Flag:
        return self._combined(other, lambda a, b: a ^ b)

    def __invert__(self) -> Flag:
        return type(self)(~self._value_)

    def __contains__(self, other: Flag) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return other._value_ & self._value_ == other._value_

    def __iter__(self) -> Iterator:
        return (flag for flag in type(self) if flag._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __repr__(self) -> str:
        return Enum.__repr__(self) if self._name_ else f"<{type(self).__name__}: {self._value_}>"

    def __str__(self) -> str:
        return Enum.__str__(self) if self._name_ else f"{type(self).__name__}({self._value_})"


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):
    __repr__, __str__, __format__, __invert__ = Flag.__repr__, ReprEnum.__str__, ReprEnum.__format__, Flag.__invert__
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__


def _aliases(enumeration: type) -> str:
    return ", ".join(f"{name} -> {known.name}" for name, known in enumeration.__members__.items() if name != known.name)


def unique(enumeration: type) -> type:
    if _aliases(enumeration):
        raise ValueError(f"duplicate values found in {enumeration!r}: {_aliases(enumeration)}")
    return enumeration


def _require_continuous(enumeration: type) -> None:
    is_flag = issubclass(enumeration, Flag)
    steps = {known.value.bit_length() - 1 if is_flag else known.value for known in enumeration}
    gaps = [
        str(1 << step if is_flag else step)
        for step in range(min(steps, default=0), max(steps, default=0))
        if step not in steps
    ]
    if gaps:
        raise ValueError(
            f"invalid {'flag' if is_flag else 'enum'} {enumeration.__name__!r}: missing values {', '.join(gaps)}"
        )


def verify(*checks: EnumCheck) -> Callable:
    def check(enumeration: type) -> type:
        if UNIQUE in checks and _aliases(enumeration):
            raise ValueError(f"aliases found in {enumeration!r}: {_aliases(enumeration)}")
        if CONTINUOUS in checks:
            _require_continuous(enumeration)
        if NAMED_FLAGS in checks:
            named = sum(flag.value for flag in enumeration)
            for name, flag in enumeration.__members__.items():
                if flag.value > 0 and flag.value & ~named:
                    raise ValueError(
                        f"invalid Flag {enumeration.__name__!r}: alias {name} is missing value {flag.value & ~named:#x}"
                    )
        return enumeration

    return check
