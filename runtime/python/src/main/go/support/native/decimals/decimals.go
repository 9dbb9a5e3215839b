// Package decimals is the module _decimal_shortcuts: the arithmetic of finite decimals, in front of _pydecimal's. Special
// values, results near the limits of the exponent, and trapped signals are left to that.
package decimals

import (
	"math/big"
	"strconv"
	"strings"

	"joulebox/python/internal/shortcut"
	"joulebox/python/py"
)

const (
	// Below this, sums of exponents and precisions fit an int.
	largestExponent = 1 << 60
	// mostDigits bounds the zeros that a shortcut appends.
	mostDigits = 10_000_000
)

var (
	precisionOf, roundingOf    = py.Attr{Name: "prec"}, py.Attr{Name: "rounding"}
	leastOf, mostOf, clampOf   = py.Attr{Name: "Emin"}, py.Attr{Name: "Emax"}, py.Attr{Name: "clamp"}
	flagsOf, trapsOf, ignoring = py.Attr{Name: "flags"}, py.Attr{Name: "traps"}, py.Attr{Name: "_ignored_flags"}

	variablesOf, currentName = py.Attr{Name: "_values"}, py.Intern("_current")
)

// A library is one import of _pydecimal.
type library struct {
	class, contextClass          *py.Type
	getContext, inexact, rounded py.V
	contextVariables             *py.Module
	stencil                      *py.Stencil
	// current is the context for as long as the context variables are these, a dictionary that never changes.
	variables, current py.V
}

type context struct {
	py.V
	precision, least, most int
	rounding               string
}

func (l *library) context(given py.V) (c context, ok bool) {
	if c.V = given; !py.Given(given) {
		if variablesOf.Get(l.contextVariables.Dict.Get(currentName)) != l.variables {
			l.current = py.Call(l.getContext)
			l.variables = variablesOf.Get(l.contextVariables.Dict.Get(currentName))
		}
		c.V = l.current
	}
	if c.Type() != l.contextClass {
		return c, false
	}
	precision, ok1 := bounded(precisionOf.Get(c.V))
	least, ok2 := bounded(leastOf.Get(c.V))
	most, ok3 := bounded(mostOf.Get(c.V))
	rounding, ok4 := roundingOf.Get(c.V).(*py.Str)
	if !ok1 || !ok2 || !ok3 || !ok4 {
		return c, false
	} else if py.Truth(clampOf.Get(c.V)) {
		most -= precision
	}
	return context{c.V, precision, least, most, rounding.S}, true
}

func bounded(v py.V) (int, bool) {
	n, ok := shortcut.Int(v)
	return n, ok && -largestExponent < n && n < largestExponent
}

func (l *library) read(v py.V) (number, bool) {
	if n, ok := shortcut.Int(v); ok {
		return fromInt(int64(n), 0), true
	} else if v.Type() != l.class {
		return number{}, false
	}
	// A special value has a letter for its exponent.
	parts := l.stencil.Values(v)
	exponent, ok := bounded(parts[2])
	return number{parts[0] != py.I(0) && py.Truth(parts[0]), py.AsString(parts[1]), exponent}, ok
}

func (l *library) make(n number) py.V {
	sign := 0
	if n.negative {
		sign = 1
	}
	return l.stencil.Make(py.I(sign), &py.Str{S: n.digits}, py.NewInt(n.exponent), py.False)
}

// finish makes a result that is neither subnormal nor too large, and raises the flags.
func (l *library) finish(c context, n number, rounded, inexact bool) py.V {
	if n.adjusted() <= c.least || n.adjusted() > c.most {
		return nil
	}
	if rounded {
		traps, flags := trapsOf.Get(c.V), flagsOf.Get(c.V)
		if py.Truth(ignoring.Get(c.V)) || py.Truth(py.GetItem(traps, l.rounded)) || inexact && py.Truth(py.GetItem(traps, l.inexact)) {
			return nil
		}
		if py.SetItem(flags, l.rounded, py.I(1)); inexact {
			py.SetItem(flags, l.inexact, py.I(1))
		}
	}
	return l.make(n)
}

func (l *library) round(c context, n number) py.V {
	if len(n.digits) <= c.precision {
		return l.finish(c, n, false, false)
	}
	n, inexact, ok := n.rescale(n.adjusted()+1-c.precision, c.rounding)
	if !ok {
		return nil
	} else if len(n.digits) > c.precision {
		n = number{n.negative, n.digits[:c.precision], n.exponent + 1}
	}
	return l.finish(c, n, true, inexact)
}

func add(c context, a, b number) (number, bool) {
	if max(a.exponent-b.exponent, b.exponent-a.exponent) > min(len(a.digits)+len(b.digits)+c.precision, mostDigits) {
		return a, false
	}
	n := sum(a, b)
	if n.isZero() {
		n.negative = a.negative && b.negative || a.negative != b.negative && c.rounding == "ROUND_FLOOR"
	}
	return n, true
}

func subtract(c context, a, b number) (number, bool) {
	return add(c, a, number{!b.negative, b.digits, b.exponent})
}

func multiply(_ context, a, b number) (number, bool) { return product(a, b), true }

func divide(c context, a, b number) (number, bool) {
	if b.isZero() || c.precision > mostDigits {
		return a, false
	}
	return quotient(a, b, c.precision), true
}

func (l *library) operator(name string, compute func(c context, a, b number) (number, bool)) {
	for side, prefix := range []string{"__", "__r"} {
		shortcut.Method(l.class, prefix+name+"__(other, context=)", func(a []py.V) py.V {
			x, ok1 := l.read(a[side])
			y, ok2 := l.read(a[1-side])
			if c, ok := l.context(a[2]); ok && ok1 && ok2 {
				if n, ok := compute(c, x, y); ok {
					return l.round(c, n)
				}
			}
			return nil
		})
	}
}

func (l *library) quantize(a []py.V) py.V {
	n, ok1 := l.read(a[0])
	like, ok2 := l.read(a[1])
	c, ok := l.context(a[3])
	if mode, isText := a[2].(*py.Str); isText {
		c.rounding = mode.S
	} else if py.Given(a[2]) {
		return nil
	}
	if !ok || !ok1 || !ok2 || like.exponent < c.least || n.adjusted()-like.exponent >= min(c.precision, mostDigits) {
		return nil
	}
	result, inexact, ok := n.rescale(like.exponent, c.rounding)
	if !ok || len(result.digits) > c.precision {
		return nil
	}
	return l.finish(c, result, like.exponent > n.exponent && !n.isZero(), inexact)
}

// format knows only the specifications such as ".2f" and ",.2f".
func (l *library) format(a []py.V) py.V {
	n, ok := l.read(a[0])
	specification, isText := a[1].(*py.Str)
	if !ok || !isText || a[3] != nil || n.exponent > mostDigits {
		return nil
	}
	separator, rest, _ := strings.Cut(specification.S, ".")
	if c, ok := l.context(a[2]); ok && (separator == "" || separator == ",") && len(rest) == 2 && isDigits(rest[:1]) && rest[1] == 'f' {
		if n, _, ok := n.rescale(-int(small(rest[:1])), c.rounding); ok {
			return py.NewStr(n.plain(separator))
		}
	}
	return nil
}

func (l *library) construct(a []py.V) py.V {
	switch value := a[1].(type) {
	case py.Int:
		return l.make(fromInt(int64(value.Value()), 0))
	case *py.Str:
		if n, ok := parse(value.S); ok {
			return l.make(n)
		}
	}
	return nil
}

func install(a []py.V) py.V {
	l := &library{class: a[0].(*py.Type), contextClass: a[1].(*py.Type), getContext: a[2], inexact: a[3], rounded: a[4], contextVariables: a[5].(*py.Module)}
	l.stencil = py.NewStencil(l.class, "_sign", "_int", "_exp", "_is_special")
	shortcut.New(l.class, "value=, context=", l.construct)
	l.operator("add", add)
	l.operator("sub", subtract)
	l.operator("mul", multiply)
	l.operator("truediv", divide)
	shortcut.Method(l.class, "quantize(exp, rounding=, context=)", l.quantize)
	shortcut.Method(l.class, "__format__(specifier, context=, _localeconv=)", l.format)
	shortcut.Method(l.class, "__str__(eng=, context=)", func(a []py.V) py.V {
		if n, ok := l.read(a[0]); ok && n.exponent <= 0 && n.adjusted() >= -6 {
			return py.NewStr(n.plain(""))
		}
		return nil
	})
	shortcut.Comparisons(l.class, "other, context=", func(a, b py.V) (int, bool) {
		x, ok1 := l.read(a)
		y, ok2 := l.read(b)
		return compare(x, y), ok1 && ok2
	})
	py.RankBy(l.class, l.rank)
	l.defineUnary()
	return nil
}

func init() {
	py.Register("_decimal_shortcuts", func(m *py.Module) {
		m.Def("install(decimal, context, getcontext, inexact, rounded, contextvars, /)", install)
		// These are int and str without their limit of 4,300 digits, which a decimal does not have.
		m.Def("to_int(value, /)", func(a []py.V) py.V {
			if text, ok := a[0].(*py.Str); ok && len(text.S) > smallDigits && isDigits(text.S) {
				return py.NewBig(large(new(big.Int), text.S, 0))
			}
			return py.Call(py.IntType, a[0])
		})
		m.Def("to_str(value, /)", func(a []py.V) py.V {
			switch n := a[0].(type) {
			case py.Int:
				return py.NewStr(strconv.Itoa(n.Value()))
			case *py.BigInt:
				return py.NewStr(n.Value.String())
			}
			return py.ToStr(a[0])
		})
	})
}
