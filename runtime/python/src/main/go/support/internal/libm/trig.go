package libm

import (
	"math"
	"math/big"
)

// The three parts of π/2.
const halfPi0, halfPi1, halfPi2 = 1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33

var longHalfPi *big.Float

// A knot has the sine and the cosine of a multiple of 1/128. Each is computed on first use.
type knot struct{ sin, cos pair }

var knots [112]knot

// knotNear takes an angle from 0 to 0.87, and also gives its distance from the knot.
func knotNear(angle float64) (*knot, float64) {
	whole := nearest(angle, 128)
	k, at := &knots[int(whole)], float64(whole/128)
	if k.cos.hi == 0 {
		*k = knot{taylor(pair{at, 0}, 1, 2, true), taylor(pair{at, 0}, 0, 2, true)}
	}
	return k, angle - at
}

// reduce returns x less a multiple of π/2, and that multiple's last two bits.
func reduce(x float64) (pair, int) {
	if math.Abs(x) < 1e9 {
		n := nearest(x, 2/math.Pi)
		rest := pair{math.FMA(-n, halfPi0, x), 0}.add(product(-n, halfPi1)).add(pair{float64(-n * halfPi2), 0})
		return rest, int(n) & 3
	}
	const precision = 1280 // the largest exponent, and more than the bits that can cancel
	long := func() *big.Float { return new(big.Float).SetPrec(precision) }
	if longHalfPi == nil {
		// π/2 is the sum of n!/(2n+1)!!.
		longHalfPi = long()
		term := long().SetInt64(1)
		for n := int64(1); n < precision; n++ {
			longHalfPi.Add(longHalfPi, term)
			term.Mul(term, long().SetInt64(n)).Quo(term, long().SetInt64(2*n+1))
		}
	}
	turns := long().Quo(big.NewFloat(x), longHalfPi)
	n, _ := turns.Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	rest := long().Sub(big.NewFloat(x), long().Mul(long().SetInt(n), longHalfPi))
	hi, _ := rest.Float64()
	lo, _ := rest.Sub(rest, big.NewFloat(hi)).Float64()
	return pair{hi, lo}, int(n.And(n, big.NewInt(3)).Int64())
}

func sincos(x float64) (sin, cos pair) {
	r, quadrant := reduce(x)
	negative := r.hi < 0
	if negative {
		r = r.neg()
	}
	k, distance := knotNear(r.hi)
	d := sum(distance, r.lo)
	t, u := d.hi, d.hi*d.hi
	smallSin := normal(t, math.FMA(t*u, math.FMA(u, 1.0/120-u/5040, -1.0/6), d.lo))
	smallCos := pair{1, 0}.add(product(t, -t/2)).add(pair{math.FMA(u*u, 1.0/24-u/720, -float64(t*d.lo)), 0})
	sin = k.sin.mul(smallCos).add(k.cos.mul(smallSin))
	cos = k.cos.mul(smallCos).add(k.sin.mul(smallSin).neg())
	if negative {
		sin = sin.neg()
	}
	for range quadrant {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Tan is the tangent.
func Tan(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Tan(x)
	}
	sin, cos := sincos(x)
	return sin.div(cos).hi
}

// angle improves Go's answer by one step of Newton's method.
func angle(y, x pair) float64 {
	// Go loses the sign where the quotient underflows.
	guess := math.Copysign(math.Atan2(y.hi, x.hi), y.hi)
	if y.hi == 0 || !finite(x.hi) || !finite(y.hi) {
		return guess
	} else if x.hi > 0 && math.Abs(guess) < 0x1p-900 {
		return y.hi / x.hi
	} else if size := max(math.Abs(x.hi), math.Abs(y.hi)); size < 0x1p-60 || size > 0x1p60 {
		_, scale := math.Frexp(size)
		x, y = pair{math.Ldexp(x.hi, -scale), 0}, pair{math.Ldexp(y.hi, -scale), 0}
	}
	sin, cos := sincos(guess)
	return guess + y.mul(cos).add(x.mul(sin).neg()).hi/math.FMA(x.hi, cos.hi, y.hi*sin.hi)
}

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 { return angle(pair{y, 0}, pair{x, 0}) }

// Atan is the arc tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

func otherLeg(x float64) pair { return sum(1, x).mul(sum(1, -x)).sqrt() }

// Asin is the arc sine.
func Asin(x float64) float64 { return angle(pair{x, 0}, otherLeg(x)) }

// Acos is the arc cosine.
func Acos(x float64) float64 { return angle(otherLeg(x), pair{x, 0}) }
