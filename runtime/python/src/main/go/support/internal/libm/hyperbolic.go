package libm

import "math"

// These follow from e^x - 1 by the identities that the C library uses, so that they round as it does. Beyond
// saturated, e^-x is lost in the rounding.
const saturated = 22

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	size, half := math.Abs(x), math.Copysign(0.5, x)
	switch t := Expm1(size); {
	case size < 1.0/large:
		return x
	case size < 1:
		return half * (2*t - t*t/(t+1))
	case size < saturated:
		return half * (t + t/(t+1))
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	if size < math.Ln2/2 {
		t := Expm1(size)
		return 1 + t*t/(2*(1+t))
	}
	if t := Exp(size); finite(t) {
		return 0.5*t + 0.5/t
	}
	root := Exp(size / 2)
	return 0.5 * root * root
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	size := min(math.Abs(x), saturated)
	if size >= 1 {
		return math.Copysign(1-2/(Expm1(2*size)+2), x)
	}
	t := Expm1(-2 * size)
	return math.Copysign(t/(t+2), x)
}

// Beyond large, the 1 in x² ± 1 is lost in the rounding.
const large = 1 << 28

// Asinh is the inverse hyperbolic sine. The C library looks at only 21 bits of the size to choose a formula.
func Asinh(x float64) float64 {
	size, square := math.Abs(x), float64(x*x)
	switch {
	case size < 1.0/large:
		return x
	case size >= large+1<<8:
		return math.Copysign(Log(size)+math.Ln2, x)
	case size >= 2+0x1p-19:
		return math.Copysign(Log(2*size+1/(math.Sqrt(square+1)+size)), x)
	}
	return math.Copysign(Log1p(size+square/(1+math.Sqrt(1+square))), x)
}

// Acosh is the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	switch t := x - 1; {
	case x < 1:
		return math.NaN()
	case x >= large:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	default:
		return Log1p(t + math.Sqrt(2*t+float64(t*t)))
	}
}

// Atanh is the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 1.0/large:
		return x
	case size < 0.5:
		return math.Copysign(Log1p(2*size+2*size*size/(1-size))/2, x)
	default:
		return math.Copysign(Log1p(2*size/(1-size))/2, x)
	}
}
