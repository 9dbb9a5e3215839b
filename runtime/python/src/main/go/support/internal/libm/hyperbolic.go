package libm

import "math"

// These follow from e^x - 1 by the identities that the C library uses, so that they round as it does. Beyond
// saturated, e^-x is lost in the rounding.
const saturated = 22

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	size, half := math.Abs(x), math.Copysign(0.5, x)
	switch t := math.Expm1(size); {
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
		t := math.Expm1(size)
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
		return math.Copysign(1-2/(math.Expm1(2*size)+2), x)
	}
	t := math.Expm1(-2 * size)
	return math.Copysign(t/(t+2), x)
}
