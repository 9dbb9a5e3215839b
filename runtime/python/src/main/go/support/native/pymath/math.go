// Package pymath is the module math.
package pymath

import (
	"math"
	"math/big"

	"joulebox/python/internal/libm"
	"joulebox/python/py"
)

func domainError() *py.Exception { return py.Errorf(py.ValueError, "math domain error") }

func rangeError() *py.Exception { return py.Errorf(py.OverflowError, "math range error") }

func finite(x float64) bool { return x-x == 0 }

// unary wraps a function. An infinite result of a finite argument is a pole unless the function can overflow.
func unary(f func(float64) float64, overflows bool) func([]py.V) py.V {
	return func(a []py.V) py.V {
		x := py.AsFloat(a[0])
		y := f(x)
		switch {
		case finite(y) || x != x:
		case y != y || finite(x) && !overflows:
			panic(domainError())
		case finite(x):
			panic(rangeError())
		}
		return py.NewFloat(y)
	}
}

func binary(f func(x, y float64) float64) func([]py.V) py.V {
	return func(a []py.V) py.V {
		x, y := py.AsFloat(a[0]), py.AsFloat(a[1])
		z := f(x, y)
		if z != z && x == x && y == y {
			panic(domainError())
		}
		return py.NewFloat(z)
	}
}

func pow(x, y float64) float64 {
	z := libm.Pow(x, y)
	if math.IsInf(z, 0) && finite(x) && finite(y) {
		if x == 0 {
			panic(domainError())
		}
		panic(rangeError())
	}
	return z
}

func fitsAFloat(n *big.Int) bool {
	x, _ := n.Float64()
	return finite(x)
}

// logarithm also takes an int that is too large for a float.
func logarithm(f func(float64) float64, v py.V) float64 {
	if n, ok := py.Unwrap(v).(*py.BigInt); ok && n.Value.Sign() < 0 {
		panic(domainError())
	} else if ok && !fitsAFloat(n.Value) {
		mantissa := new(big.Float)
		exponent := new(big.Float).SetInt(n.Value).MantExp(mantissa)
		m, _ := mantissa.Float64()
		if m == 1 {
			m, exponent = 0.5, exponent+1
		}
		return f(m) + float64(f(2)*float64(exponent))
	}
	x := py.AsFloat(v)
	if x <= 0 {
		panic(domainError())
	}
	return f(x)
}

func rounding(method string, round func(float64) float64) func([]py.V) py.V {
	return func(a []py.V) py.V {
		switch a[0].(type) {
		case py.Int, *py.BigInt:
			return a[0]
		case py.Float:
		default:
			if a[0].Type().Lookup(py.Intern(method)) != nil {
				return py.CallMethod(a[0], method)
			} else if method == "__trunc__" {
				panic(py.Errorf(py.TypeError, "type %s doesn't define __trunc__ method", py.TypeName(a[0])))
			}
		}
		x := round(py.AsFloat(a[0]))
		if math.Abs(x) < 1<<60 {
			return py.NewInt(int(x))
		}
		return py.CallMethod(py.NewFloat(x), "__int__")
	}
}

// exactSum keeps the running sum as floats that do not overlap, smallest first (Shewchuk's expansions).
func exactSum(a []py.V) py.V {
	var parts []float64
	special, sawNaN := 0.0, false
	for item := range py.Each(a[0]) {
		x := py.AsFloat(item)
		if !finite(x) {
			special, sawNaN = special+x, sawNaN || x != x
			continue
		}
		kept := parts[:0]
		for _, part := range parts {
			total := x + part
			fromPart := total - x
			if lost := (x - (total - fromPart)) + (part - fromPart); lost != 0 {
				kept = append(kept, lost)
			}
			x = total
		}
		if !finite(x) {
			panic(py.Errorf(py.OverflowError, "intermediate overflow in fsum"))
		}
		parts = append(kept, x)
	}
	if special != special && !sawNaN {
		panic(py.Errorf(py.ValueError, "-inf + inf in fsum"))
	}
	if special != 0 {
		return py.NewFloat(special)
	}
	total := new(big.Float).SetPrec(2200) // spans every exponent
	for _, part := range parts {
		total.Add(total, big.NewFloat(part))
	}
	rounded, _ := total.Float64()
	return py.NewFloat(rounded)
}

func floats(v py.V) (values []float64) {
	for item := range py.Each(v) {
		values = append(values, py.AsFloat(item))
	}
	return values
}

func floatOr(v py.V, fallback float64) float64 {
	if v == nil {
		return fallback
	}
	return py.AsFloat(v)
}

func isClose(a []py.V) py.V {
	x, y, relative, absolute := py.AsFloat(a[0]), py.AsFloat(a[1]), floatOr(a[2], 1e-9), floatOr(a[3], 0)
	if relative < 0 || absolute < 0 {
		panic(py.Errorf(py.ValueError, "tolerances must be non-negative"))
	}
	return py.Bool(x == y || finite(x) && finite(y) && math.Abs(x-y) <= max(relative*max(math.Abs(x), math.Abs(y)), absolute))
}

func distance(a []py.V) py.V {
	p, q := floats(a[0]), floats(a[1])
	if len(p) != len(q) {
		panic(py.Errorf(py.ValueError, "both points must have the same number of dimensions"))
	}
	for i := range p {
		p[i] -= q[i]
	}
	return py.NewFloat(libm.Hypot(p...))
}

func defineReal(m *py.Module) {
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "cbrt": libm.Cbrt, "fabs": math.Abs, "log1p": libm.Log1p, "erf": libm.Erf, "erfc": libm.Erfc,
		"sin": libm.Sin, "cos": libm.Cos, "tan": libm.Tan, "asin": libm.Asin, "acos": libm.Acos, "atan": libm.Atan,
		"tanh": libm.Tanh, "asinh": libm.Asinh, "acosh": libm.Acosh, "atanh": libm.Atanh,
	} {
		m.Def(name+"(x, /)", unary(f, false))
	}
	for name, f := range map[string]func(float64) float64{
		"exp": libm.Exp, "expm1": libm.Expm1, "sinh": libm.Sinh, "cosh": libm.Cosh, "gamma": libm.Gamma, "lgamma": libm.Lgamma,
		"exp2":    libm.Exp2,
		"degrees": func(x float64) float64 { return x * (180 / math.Pi) },
		"radians": func(x float64) float64 { return x * (math.Pi / 180) },
	} {
		m.Def(name+"(x, /)", unary(f, true))
	}
	for name, f := range map[string]func(x, y float64) float64{
		"pow": pow, "atan2": libm.Atan2, "copysign": math.Copysign, "fmod": math.Mod, "remainder": math.Remainder,
	} {
		m.Def(name+"(x, y, /)", binary(f))
	}
	m.Def("log(x, base=, /)", func(a []py.V) py.V {
		y := py.NewFloat(logarithm(libm.Log, a[0]))
		if a[1] == nil {
			return y
		}
		return py.TrueDiv(y, py.NewFloat(logarithm(libm.Log, a[1])))
	})
	m.Def("log2(x, /)", func(a []py.V) py.V { return py.NewFloat(logarithm(libm.Log2, a[0])) })
	m.Def("log10(x, /)", func(a []py.V) py.V { return py.NewFloat(logarithm(libm.Log10, a[0])) })
	m.Def("floor(x, /)", rounding("__floor__", math.Floor))
	m.Def("ceil(x, /)", rounding("__ceil__", math.Ceil))
	m.Def("trunc(x, /)", rounding("__trunc__", math.Trunc))
	m.Def("isnan(x, /)", func(a []py.V) py.V { return py.Bool(math.IsNaN(py.AsFloat(a[0]))) })
	m.Def("isinf(x, /)", func(a []py.V) py.V { return py.Bool(math.IsInf(py.AsFloat(a[0]), 0)) })
	m.Def("isfinite(x, /)", func(a []py.V) py.V { return py.Bool(finite(py.AsFloat(a[0]))) })
	m.Def("isclose(a, b, *, rel_tol=, abs_tol=)", isClose)
	m.Def("fsum(seq, /)", exactSum)
	m.Def("hypot(*coordinates)", func(a []py.V) py.V { return py.NewFloat(libm.Hypot(floats(a[0])...)) })
	m.Def("dist(p, q, /)", distance)
}

// atMost limits the size of an int.
func atMost(v py.V, limit int) int {
	n := py.AsBig(v)
	if n.CmpAbs(big.NewInt(int64(limit))) > 0 {
		return n.Sign() * limit
	}
	return int(n.Int64())
}

// place numbers the floats in their order.
func place(x float64) *big.Int {
	return big.NewInt(int64(math.Float64bits(math.Abs(x))) * int64(math.Copysign(1, x)))
}

func nextAfter(a []py.V) py.V {
	x, y, steps := py.AsFloat(a[0]), py.AsFloat(a[1]), big.NewInt(1)
	if py.Given(a[2]) {
		steps = py.AsBig(a[2])
	}
	distance := new(big.Int).Sub(place(y), place(x))
	switch {
	case steps.Sign() < 0:
		panic(py.Errorf(py.ValueError, "steps must be a non-negative integer"))
	case steps.Sign() == 0 || x != x:
		return py.NewFloat(x)
	case y != y || distance.CmpAbs(steps) < 0 || y != 0 && distance.CmpAbs(steps) == 0:
		return py.NewFloat(y)
	}
	reached := distance.Add(place(x), distance.Mul(big.NewInt(int64(distance.Sign())), steps)).Int64()
	if reached == 0 {
		return py.NewFloat(math.Copysign(0, x))
	}
	return py.NewFloat(math.Copysign(math.Float64frombits(uint64(max(reached, -reached))), float64(reached)))
}

func defineParts(m *py.Module) {
	m.Def("nextafter(x, y, /, *, steps=)", nextAfter)
	m.Def("frexp(x, /)", func(a []py.V) py.V {
		mantissa, exponent := math.Frexp(py.AsFloat(a[0]))
		return py.NewTuple(py.NewFloat(mantissa), py.NewInt(exponent))
	})
	m.Def("ldexp(x, i, /)", func(a []py.V) py.V {
		return unary(func(x float64) float64 { return math.Ldexp(x, atMost(a[1], 1<<20)) }, true)(a)
	})
	m.Def("modf(x, /)", func(a []py.V) py.V {
		whole, fraction := math.Modf(py.AsFloat(a[0]))
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		return py.NewTuple(py.NewFloat(fraction), py.NewFloat(whole))
	})
	m.Def("ulp(x, /)", func(a []py.V) py.V {
		x := math.Abs(py.AsFloat(a[0]))
		switch {
		case !finite(x):
			return py.NewFloat(x)
		case x == math.MaxFloat64:
			return py.NewFloat(x - math.Nextafter(x, 0))
		}
		return py.NewFloat(math.Nextafter(x, math.Inf(1)) - x)
	})
}

func init() {
	py.Register("math", func(m *py.Module) {
		for name, value := range map[string]float64{"pi": math.Pi, "e": math.E, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": math.NaN()} {
			m.Set(name, py.NewFloat(value))
		}
		defineReal(m)
		defineParts(m)
		defineIntegral(m)
		m.Def("sumprod(p, q, /)", sumProducts)
	})
}
