"""The contexts, signals and rounding of decimal, after the General Decimal Arithmetic specification."""

from __future__ import annotations

ROUND_UP = "ROUND_UP"
ROUND_DOWN = "ROUND_DOWN"
ROUND_CEILING = "ROUND_CEILING"
ROUND_FLOOR = "ROUND_FLOOR"
ROUND_HALF_UP = "ROUND_HALF_UP"
ROUND_HALF_DOWN = "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"
ROUND_05UP = "ROUND_05UP"
MAX_PREC = MAX_EMAX = 10**18 - 1
MIN_EMIN = -MAX_EMAX


def _signal(name: str, *bases: type) -> type:
    return type(name, bases, {"__module__": "decimal"})


DecimalException = _signal("DecimalException", ArithmeticError)
Clamped, InvalidOperation, Inexact, Rounded, Subnormal = (
    _signal(name, DecimalException) for name in "Clamped InvalidOperation Inexact Rounded Subnormal".split()
)
ConversionSyntax, DivisionImpossible, DivisionUndefined = (
    _signal(name, InvalidOperation) for name in "ConversionSyntax DivisionImpossible DivisionUndefined".split()
)
DivisionByZero = _signal("DivisionByZero", DecimalException, ZeroDivisionError)
FloatOperation = _signal("FloatOperation", DecimalException, TypeError)
Overflow = _signal("Overflow", Inexact, Rounded)
Underflow = _signal("Underflow", Inexact, Rounded, Subnormal)
_SIGNALS = (Clamped, InvalidOperation, DivisionByZero, Inexact, FloatOperation, Overflow, Rounded, Subnormal, Underflow)
_USUAL_TRAPS = (InvalidOperation, DivisionByZero, Overflow)


def digit_count(n: int) -> int:
    """Avoids str, which refuses long ints."""
    if n < 10**18:
        return len(str(n))
    count = int((n.bit_length() - 1) * 0.30102999566)
    return count + 1 + (n >= 10 ** (count + 1))


def shift_right(digits: int, places: int, negative: int, rounding: str) -> tuple[int, bool]:
    """Drops the last places, and tells whether that lost anything."""
    unit = 10 ** min(places, digit_count(digits) + 1)
    kept, lost = divmod(digits, unit)
    if rounding == ROUND_HALF_EVEN:
        away = 2 * lost + kept % 2 > unit
    elif rounding == ROUND_HALF_UP:
        away = 2 * lost >= unit
    else:
        choices = {
            ROUND_HALF_DOWN: 2 * lost > unit,
            ROUND_DOWN: False,
            ROUND_UP: True,
            ROUND_CEILING: not negative,
            ROUND_FLOOR: negative,
            ROUND_05UP: kept % 5 == 0,
        }
        if rounding not in choices:
            raise TypeError(f"invalid rounding mode {rounding!r}")
        away = lost and choices[rounding]
    return kept + bool(away), lost != 0


class Context:
    __module__ = "decimal"

    def __init__(
        self,
        prec: int | None = None,
        rounding: str | None = None,
        Emin: int | None = None,
        Emax: int | None = None,
        capitals: int = 1,
        clamp: int = 0,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        if clamp or not capitals:
            raise NotImplementedError("decimal contexts support only clamp=0 and capitals=1")
        self.prec, self.rounding, self.capitals, self.clamp = (
            28 if prec is None else prec,
            rounding or ROUND_HALF_EVEN,
            1,
            0,
        )
        self.Emin, self.Emax = -999999 if Emin is None else Emin, 999999 if Emax is None else Emax
        self.flags, self.traps = (
            dict(given) if isinstance(given, dict) else {signal: signal in given for signal in _SIGNALS}
            for given in (flags or (), _USUAL_TRAPS if traps is None else traps)
        )

    def copy(self) -> Context:
        return Context(self.prec, self.rounding, self.Emin, self.Emax, 1, 0, self.flags, self.traps)

    def clear_flags(self) -> None:
        self.flags = dict.fromkeys(_SIGNALS, False)

    def clear_traps(self) -> None:
        self.traps = dict.fromkeys(_SIGNALS, False)

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def _report(self, *conditions: type) -> None:
        signals = [
            InvalidOperation if issubclass(condition, InvalidOperation) else condition for condition in conditions
        ]
        for signal in signals:
            self.flags[signal] = True
        for signal, condition in zip(signals, conditions):
            if self.traps[signal]:
                raise signal([condition])

    def __repr__(self) -> str:
        flags, traps = (
            ", ".join(signal.__name__ for signal in _SIGNALS if table[signal]) for table in (self.flags, self.traps)
        )
        return (
            f"Context(prec={self.prec}, rounding={self.rounding}, Emin={self.Emin}, Emax={self.Emax}, "
            f"capitals=1, clamp=0, flags=[{flags}], traps=[{traps}])"
        )


DefaultContext = Context()
BasicContext = Context(9, ROUND_HALF_UP, traps=[*_USUAL_TRAPS, Clamped, Underflow])
ExtendedContext = Context(9, traps=[])
_current = Context()


def getcontext() -> Context:
    return _current


def setcontext(context: Context) -> None:
    global _current
    _current = context.copy() if context in (DefaultContext, BasicContext, ExtendedContext) else context


class localcontext:
    def __init__(self, ctx: Context | None = None, **changes: Any) -> None:
        self._inner = (ctx or _current).copy()
        for name, value in changes.items():
            if name not in self._inner.__dict__:
                raise TypeError(f"{name!r} is an invalid keyword argument for this function")
            setattr(self._inner, name, value)

    def __enter__(self) -> Context:
        self._outer = _current
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *details: Any) -> None:
        setcontext(self._outer)
