package libm

import (
	"math"
	"math/big"
)

// The three parts of π/2.
const halfPi0, halfPi1, halfPi2 = 1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33

var (
	sines, cosines [52]pair // of i/64, computed on first use
	longHalfPi     *big.Float
)

// reduce returns x less a multiple of π/2, and that multiple's last two bits.
func reduce(x float64) (pair, int) {
	if math.Abs(x) < 1e9 {
		n := math.Floor(x*(2/math.Pi) + 0.5)
		rest := pair{math.FMA(-n, halfPi0, x), 0}.add(product(-n, halfPi1)).add(pair{-n * halfPi2, 0})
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
	i := int(r.hi*64 + 0.5)
	near := pair{float64(i) / 64, 0}
	if cosines[i].hi == 0 {
		sines[i], cosines[i] = taylor(near, 1, 2, true), taylor(near, 0, 2, true)
	}
	d := r.add(near.neg())
	t, u := d.hi, d.hi*d.hi
	smallSin := normal(t, d.lo-t*u*(1.0/6-u*(1.0/120-u/5040)))
	smallCos := normal(1, -u*(1.0/2-u*(1.0/24-u*(1.0/720-u/40320)))-t*d.lo)
	sin = sines[i].mul(smallCos).add(cosines[i].mul(smallSin))
	cos = cosines[i].mul(smallCos).add(sines[i].mul(smallSin).neg())
	if negative {
		sin = sin.neg()
	}
	for range quadrant {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Sin is the sine.
func Sin(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Sin(x)
	}
	sin, _ := sincos(x)
	return sin.hi
}

// Cos is the cosine.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	_, cos := sincos(x)
	return cos.hi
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
	guess := math.Atan2(y.hi, x.hi)
	if size := math.Abs(x.hi) + math.Abs(y.hi); y.hi == 0 || !(1e-280 < size && size < 1e300) {
		return guess
	}
	sin, cos := sincos(guess)
	return guess + y.mul(cos).add(x.mul(sin).neg()).hi/(x.hi*cos.hi+y.hi*sin.hi)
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
