package libm

import "math"

// isClear tells whether a value is so far from halfway between two floats that Pow's error, of under 0.53 in the last
// place, cannot lead to the other one.
func (a pair) isClear() bool {
	return 0x1p-100 < a.hi && a.hi < 0x1p100 && a.hi+float64(a.lo*(1+1.0/16)) == a.hi
}

// Pow is x to the power y, with the special cases of math.Pow.
func Pow(x, y float64) float64 {
	switch y {
	case 2:
		if square := product(x, x); square.isClear() {
			return square.hi
		}
	case 0.5:
		if root := math.Sqrt(x); (pair{root, math.FMA(-root, root, x) / (2 * root)}).isClear() {
			return root
		}
	}
	if x == 0 || !finite(x) || !(math.Abs(y) < 1e300) || x < 0 && y != math.Floor(y) {
		return math.Pow(x, y)
	}
	logarithm := log(math.Abs(x))
	exponent := product(y, logarithm.hi)
	result := exp(exponent.hi, math.FMA(y, logarithm.lo, exponent.lo))
	if x < 0 && y/2 != math.Floor(y/2) {
		return -result
	}
	return result
}

var (
	// This approximates the cube root between ½ and 1.
	rootTerms = []float64{
		0.354895765043919860, 1.50819193781584896, -2.11499494167371287, 2.44693122563534430, -1.83469277483613086,
		0.784932344976639262, -0.145263899385486377,
	}
	// These are 2^(i/3) from i = -2 on. Each of the first two is the inverse of a rounded root.
	rootsOfTwo = [...]float64{0.6299605249474365, 0.7937005259840997, 1, 1.2599210498948732, 1.5874010519681996}
)

// Cbrt is the cube root, from a first guess and one step of Halley's method. It can be 3 off in the last place.
func Cbrt(x float64) float64 {
	if x == 0 || !finite(x) {
		return x
	}
	m, exponent := math.Frexp(math.Abs(x))
	guess := horner(m, rootTerms)
	cube := float64(guess * guess * guess)
	root := guess * (cube + 2*m) / (2*cube + m) * rootsOfTwo[exponent%3+2]
	return math.Copysign(root*twoTo(exponent/3), x)
}

// Modulus is the C library's hypot, which CPython uses for complex numbers. It corrects the plain formula by Borges's
// method, from how far the square of the result is off.
func Modulus(x, y float64) float64 {
	long, short, scale := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y)), 1.0
	switch {
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Inf(1)
	case short*0x1p54 <= long:
		return long + short
	case long > 0x1p511:
		scale = 0x1p600
	case short < 0x1p-459:
		scale = 0x1p-600
	}
	long, short = float64(long/scale), float64(short/scale)
	rough := math.Sqrt(float64(long*long) + float64(short*short))
	var excess float64
	if rough <= 2*short {
		over := rough - short
		excess = float64(long*(2*over-long)) + float64((over-2*(long-short))*over)
	} else {
		over := rough - long
		excess = float64(2*over*(long-2*short)) + (float64((4*over-short)*short) + float64(over*over))
	}
	return (rough - excess/(2*rough)) * scale
}
