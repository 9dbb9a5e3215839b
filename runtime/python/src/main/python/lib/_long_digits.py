"""What _pydecimal has for int and str. It keeps digits as text, and the builtins convert no more than 4,300."""

from __future__ import annotations

import _decimal_shortcuts


def _standing_for(builtin: type, convert: Callable) -> type:
    methods = {"__call__": convert, "__instancecheck__": lambda cls, value: isinstance(value, builtin)}
    return type("type", (type,), methods)(builtin.__name__, (), {})


Int = _standing_for(int, _decimal_shortcuts.to_int)
Str = _standing_for(str, _decimal_shortcuts.to_str)
