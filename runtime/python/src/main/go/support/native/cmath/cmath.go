// Package cmath is the module of that name. Finite arguments go through Kahan's formulas ("Branch Cuts for Complex
// Elementary Functions"), which keep the sign of zero on a cut. The others give the values of C99's Annex G.
package cmath

import (
	"math"
	"math/cmplx"

	"joulebox/python/internal/libm"
	"joulebox/python/py"
)

const (
	// Sums and squares of parts beyond these would overflow.
	large, rootOfLarge = math.MaxFloat64 / 4, 0x1p511
	largeExponent      = 708
	smallestNormal     = 0x1p-1022
)

var infinity, nan = math.Inf(1), math.NaN()

func finite(z complex128) bool { return z-z == 0 }

func hasNaN(z complex128) bool { return z != z }

func parts(z complex128) (x, y float64) { return real(z), imag(z) }

func isLarge(z complex128) bool { return math.Abs(real(z)) > large || math.Abs(imag(z)) > large }

func modulus(z complex128) float64 {
	if !finite(z) {
		return cmplx.Abs(z)
	}
	return libm.Modulus(parts(z))
}

func phase(z complex128) float64 {
	if x, y := parts(z); finite(z) && x != 0 && y != 0 {
		return libm.Atan2(y, x)
	}
	return cmplx.Phase(z)
}

// turned makes f(iz)/i of f.
func turned(f func(complex128) complex128) func(complex128) complex128 {
	return func(z complex128) complex128 {
		w := f(complex(-imag(z), real(z)))
		return complex(imag(w), -real(w))
	}
}

func sqrt(z complex128) complex128 {
	x, y := parts(z)
	if x != x && !math.IsInf(y, 0) {
		return complex(nan, nan)
	} else if z == 0 || !finite(z) {
		return cmplx.Sqrt(z)
	}
	a, b := math.Abs(x), math.Abs(y)
	root := 2 * math.Sqrt(a/8+libm.Modulus(a/8, b/8))
	if max(a, b) < 8*smallestNormal {
		root = math.Sqrt(a*0x1p53+libm.Modulus(a*0x1p53, b*0x1p53)) * 0x1p-27
	}
	if x >= 0 {
		return complex(root, y/(2*root))
	}
	return complex(b/(2*root), math.Copysign(root, y))
}

func log(z complex128) complex128 {
	high, low := max(math.Abs(real(z)), math.Abs(imag(z))), min(math.Abs(real(z)), math.Abs(imag(z)))
	switch size := modulus(z); {
	case z == 0 || !finite(z):
		return cmplx.Log(z)
	case high > large:
		return complex(libm.Log(libm.Modulus(high/2, low/2))+math.Ln2, phase(z))
	case high < smallestNormal:
		return complex(libm.Log(libm.Modulus(high*0x1p53, low*0x1p53))-53*math.Ln2, phase(z))
	case 0.71 <= size && size <= 1.73:
		return complex(libm.Log1p((high-1)*(high+1)+low*low)/2, phase(z))
	default:
		return complex(libm.Log(size), phase(z))
	}
}

func log10(z complex128) complex128 { x, y := parts(log(z)); return complex(x/math.Ln10, y/math.Ln10) }

// logOfTwice is what the inverse functions come to far from the origin.
func logOfTwice(z complex128) float64 {
	return libm.Log(modulus(complex(real(z)/2, imag(z)/2))) + 2*math.Ln2
}

// far is logOfTwice for a value that may not be finite.
func far(z complex128) float64 {
	if !finite(z) {
		return cmplx.Abs(z)
	}
	return logOfTwice(z)
}

func acos(z complex128) complex128 {
	x, y := parts(z)
	if x == 0 && y != y {
		return complex(math.Pi/2, nan)
	} else if y != y {
		return complex(nan, far(z))
	} else if isLarge(z) || !finite(z) {
		return complex(phase(complex(x, math.Abs(y))), -math.Copysign(far(z), y))
	}
	a, b := sqrt(complex(1-x, -y)), sqrt(complex(1+x, y))
	return complex(2*phase(complex(real(b), real(a))), libm.Asinh(real(b)*imag(a)-imag(b)*real(a)))
}

func acosh(z complex128) complex128 {
	if isLarge(z) || !finite(z) {
		return complex(far(z), phase(z))
	}
	a, b := sqrt(complex(real(z)-1, imag(z))), sqrt(complex(real(z)+1, imag(z)))
	return complex(libm.Asinh(real(a)*real(b)+imag(a)*imag(b)), 2*phase(complex(real(b), imag(a))))
}

func asinh(z complex128) complex128 {
	x, y := parts(z)
	if x != x && y == 0 {
		return z
	} else if x != x {
		return complex(far(z), nan)
	} else if isLarge(z) || !finite(z) {
		return complex(math.Copysign(far(z), x), phase(complex(math.Abs(x), y)))
	}
	a, b := sqrt(complex(1+y, -x)), sqrt(complex(1-y, x))
	return complex(libm.Asinh(real(a)*imag(b)-real(b)*imag(a)), phase(complex(real(a)*real(b)-imag(a)*imag(b), y)))
}

func atanh(z complex128) complex128 {
	x, y := parts(z)
	switch b := math.Abs(y); {
	case !finite(z):
		return cmplx.Atanh(z)
	case x < 0:
		return -atanh(-z)
	case x > rootOfLarge || b > rootOfLarge:
		size := libm.Modulus(x/2, y/2)
		return complex(x/4/size/size, math.Copysign(math.Pi/2, y))
	case x == 1 && b == 0:
		return complex(infinity, y)
	case x == 1 && b < 1/rootOfLarge:
		return complex(-libm.Log(math.Sqrt(b)/math.Sqrt2), math.Copysign(math.Pi/4, y))
	default:
		return complex(libm.Log1p(4*x/((1-x)*(1-x)+b*b))/4, -phase(complex((1-x)*(1+x)-b*b, -2*y))/2)
	}
}

// waves makes the function whose parts are cos y and sin y, times two functions of x that may grow like its exponential.
func waves(first, second func(float64) float64, special func(complex128) complex128) func(complex128) complex128 {
	return func(z complex128) complex128 {
		x, y := parts(z)
		scale := 1.0
		if !finite(z) {
			return special(z)
		} else if math.Abs(x) > largeExponent && math.Abs(first(x)) > 1 {
			x, scale = x-math.Copysign(1, x), math.E
		}
		return complex(libm.Cos(y)*first(x)*scale, libm.Sin(y)*second(x)*scale)
	}
}

// hyperbolic is sinh or cosh where z is not finite.
func hyperbolic(first, second func(float64) float64) func(complex128) complex128 {
	return func(z complex128) complex128 {
		x, y := parts(z)
		times := func(growth, wave float64) float64 {
			if growth == 0 || wave == 0 {
				return math.Copysign(0, growth) * math.Copysign(1, wave)
			}
			return growth * wave
		}
		if math.IsInf(x, 0) && y-y != 0 {
			return complex(infinity, nan)
		}
		return complex(times(first(x), math.Cos(y)), times(second(x), math.Sin(y)))
	}
}

func tanh(z complex128) complex128 {
	x, y := parts(z)
	if !finite(z) && x == 0 {
		return complex(nan, nan)
	} else if !finite(z) {
		return cmplx.Tanh(z)
	} else if math.Abs(x) > largeExponent {
		return complex(math.Copysign(1, x), math.Copysign(0, libm.Sin(y)*libm.Cos(y)))
	}
	a, b, secant := libm.Tanh(x), libm.Tan(y), 1/libm.Cosh(x)
	below := 1 + (a*b)*(a*b)
	return complex(a*(1+b*b)/below, b/below*secant*secant)
}

// checked raises for a NaN that comes from none, and for an infinity that comes from a finite value.
func checked(z, result complex128, grows bool) py.V {
	if finite(z) && !finite(result) && grows {
		panic(py.Errorf(py.OverflowError, "math range error"))
	} else if finite(z) && !finite(result) || hasNaN(result) && !hasNaN(z) {
		panic(py.Errorf(py.ValueError, "math domain error"))
	}
	return py.Complex(result)
}

func rect(a []py.V) py.V {
	r, angle := py.AsFloat(a[0]), py.AsFloat(a[1])
	switch z := complex(r, angle); {
	case angle == 0 && r == r:
		return py.Complex(complex(r, math.Copysign(1, r)*angle))
	case angle == 0:
		return py.Complex(complex(r, 0))
	case angle-angle == 0:
		return py.Complex(complex(r*libm.Cos(angle), r*libm.Sin(angle)))
	case r == 0:
		return py.Complex(0)
	default:
		return checked(z, complex(math.Abs(r)*infinity*map[bool]float64{true: 1, false: nan}[math.IsInf(r, 0)], nan), false)
	}
}

func isClose(a []py.V) py.V {
	x, y, relative, absolute := py.AsComplex(a[0]), py.AsComplex(a[1]), 1e-9, 0.0
	if a[2] != nil {
		relative = py.AsFloat(a[2])
	}
	if a[3] != nil {
		absolute = py.AsFloat(a[3])
	}
	if relative < 0 || absolute < 0 {
		panic(py.Errorf(py.ValueError, "tolerances must be non-negative"))
	}
	return py.Bool(x == y || finite(x) && finite(y) && modulus(x-y) <= max(relative*max(modulus(x), modulus(y)), absolute))
}

func defineFunctions(m *py.Module) {
	sinh, cosh := waves(libm.Sinh, libm.Cosh, hyperbolic(math.Sinh, math.Cosh)), waves(libm.Cosh, libm.Sinh, hyperbolic(math.Cosh, math.Sinh))
	def := func(name string, f func(complex128) complex128, grows bool) {
		m.Def(name+"(z, /)", func(a []py.V) py.V { z := py.AsComplex(a[0]); return checked(z, f(z), grows) })
	}
	def("exp", waves(libm.Exp, libm.Exp, cmplx.Exp), true)
	def("sinh", sinh, true)
	def("cosh", cosh, true)
	def("sin", turned(sinh), true)
	def("cos", func(z complex128) complex128 { return cosh(complex(-imag(z), real(z))) }, true)
	for name, f := range map[string]func(complex128) complex128{
		"sqrt": sqrt, "log10": log10, "tanh": tanh, "tan": turned(tanh), "acos": acos, "acosh": acosh,
		"asinh": asinh, "asin": turned(asinh), "atanh": atanh, "atan": turned(atanh),
	} {
		def(name, f, false)
	}
	m.Def("log(z, base=, /)", func(a []py.V) py.V {
		z := py.AsComplex(a[0])
		if a[1] == nil {
			return checked(z, log(z), false)
		}
		divisor := log(py.AsComplex(a[1]))
		if checked(z, log(z), false); divisor == 0 {
			checked(0, complex(infinity, 0), false)
		}
		return py.TrueDiv(py.Complex(log(z)), checked(py.AsComplex(a[1]), divisor, false))
	})
}

func init() {
	py.Register("cmath", func(m *py.Module) {
		defineFunctions(m)
		m.Def("phase(z, /)", func(a []py.V) py.V { return py.NewFloat(phase(py.AsComplex(a[0]))) })
		m.Def("polar(z, /)", func(a []py.V) py.V {
			z := py.AsComplex(a[0])
			if finite(z) {
				checked(z, complex(modulus(z), 0), true)
			}
			return py.NewTuple(py.NewFloat(modulus(z)), py.NewFloat(phase(z)))
		})
		m.Def("rect(r, phi, /)", rect)
		m.Def("isclose(a, b, *, rel_tol=, abs_tol=)", isClose)
		for name, test := range map[string]func(complex128) bool{"isfinite": finite, "isinf": cmplx.IsInf, "isnan": hasNaN} {
			m.Def(name+"(z, /)", func(a []py.V) py.V { return py.Bool(test(py.AsComplex(a[0]))) })
		}
		for name, value := range map[string]float64{"pi": math.Pi, "e": math.E, "tau": 2 * math.Pi, "inf": infinity, "nan": nan} {
			m.Set(name, py.NewFloat(value))
		}
		m.Set("infj", py.Complex(complex(0, infinity)))
		m.Set("nanj", py.Complex(complex(0, nan)))
	})
}
