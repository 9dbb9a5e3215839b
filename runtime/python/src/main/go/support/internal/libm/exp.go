package libm

import "math"

var ln2 = pair{0.6931471805599453, 2.3190468138462996e-17}

// A step is 2^(i/128) as value·(1 + excess). Each is computed on first use.
type step struct{ value, excess float64 }

var steps [128]step

func stepAt(n int) *step {
	s := &steps[n&127]
	if s.value == 0 {
		s.compute(n & 127)
	}
	return s
}

func (s *step) compute(i int) {
	power := taylor(ln2.mul(pair{float64(i) / 128, 0}), 0, 1, false)
	*s = step{power.hi, power.lo / power.hi}
}

// Within usualSteps of zero, no part of a result overflows or underflows.
const usualSteps = 94548

// scaled is 2^(n/128)·(1 + growth) near the ends of the range. A subnormal result is rounded only once.
func scaled(n int, growth float64) float64 {
	value := stepAt(n).value
	if n > 0 {
		return math.Ldexp(value+float64(value*growth), n>>7)
	}
	value *= twoTo(n>>7 + 1022)
	result := normal(value, float64(value*growth))
	if result.hi < 1 {
		lifted := normal(1, result.hi)
		result.hi = lifted.hi + (lifted.lo + result.lo) - 1
	}
	return result.hi * 0x1p-1022
}

// exp writes e^(x+small) as 2^(n/128)·e^r, and takes a polynomial of degree 5 for e^r.
func exp(x, small float64) float64 {
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	whole := nearest(x, 128/math.Ln2)
	r := math.FMA(whole, -0x1.cf79abc9e3b3ap-47, math.FMA(whole, -0x1.62e42fefap-8, x)) + small
	n, square := int(whole), r*r
	s := stepAt(n)
	growth := math.FMA(square, math.FMA(r, 0x1.555555555543cp-3, 0x1.ffffffffffdbdp-2), s.excess+r)
	growth = math.FMA(square*square, math.FMA(r, 0x1.1111167a4d017p-7, 0x1.55555cf172b91p-5), growth)
	if n <= -usualSteps {
		return scaled(n, growth)
	}
	// The two factors keep 2^1024 from overflowing by itself.
	return math.FMA(s.value, growth, s.value) * twoTo(n>>7-1) * 2
}

// Exp is e to the power x.
func Exp(x float64) float64 {
	if x != x {
		return x
	}
	return exp(x, 0)
}

// Exp2 is 2 to the power x.
func Exp2(x float64) float64 {
	switch {
	case !(x < 1024):
		return x * math.Inf(1)
	case x <= -1075:
		return 0
	}
	whole := nearest(x, 128)
	r := x - float64(whole/128)
	n, square := int(whole), r*r
	growth := stepAt(n).excess + float64(r*0x1.62e42fefa39efp-1)
	growth += float64(square * (0x1.ebfbdff82c424p-3 + float64(r*0x1.c6b08d70cf4b5p-5)))
	growth += float64(square * square * (0x1.3b2abd24650ccp-7 + float64(r*0x1.5d7e09b4e3a84p-10)))
	if value := stepAt(n).value; n > -usualSteps && n < usualSteps {
		return (value + float64(value*growth)) * twoTo(n>>7)
	}
	return scaled(n, growth)
}

// ln 2 in two parts, of which any exponent multiplies the first exactly.
const ln2Head, ln2Tail = 0x1.62e42feep-1, 0x1.a39ef35793c76p-33

// cothSeries approximates (r·coth(r/2) - 2)·6/r², and takes r²/2.
func cothSeries(x float64) float64 {
	square := x * x
	low := math.FMA(square, math.FMA(x, -7.93650757867487942473e-05, 1.58730158725481460165e-03), math.FMA(x, -3.33333333333331316428e-02, 1))
	return math.FMA(square*square, math.FMA(x, -2.01099218183624371326e-07, 4.00821782732936239552e-06), low)
}

// Expm1 is e^x - 1. With x = n·ln 2 + r, it finds by how much e^r - 1 falls short of r, and orders the last sums so that
// they lose least.
func Expm1(x float64) float64 {
	n := 0
	switch size := math.Abs(x); {
	case !(size >= 0x1p-54):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -40:
		return -1
	case size >= 0x1.62e43p-2:
		n = int(math.FMA(x, 1/math.Ln2, math.Copysign(0.5, x)))
	}
	reduced := normal(x-float64(n)*ln2Head, -float64(float64(n)*ln2Tail))
	r := reduced.hi
	halfSquare := float64(r * (r / 2))
	series := cothSeries(halfSquare)
	rest := math.FMA(series, -r/2, 3)
	third := float64(halfSquare * ((series - rest) / math.FMA(-r, rest, 6)))
	shortfall := math.FMA(r, third-reduced.lo, -reduced.lo) - halfSquare
	switch {
	case n == 0:
		return r - math.FMA(r, third, -halfSquare)
	case n == -1:
		return (r-shortfall)/2 - 0.5
	case n == 1 && r < -0.25:
		return 2 * (r + 0.5 - shortfall)
	case n == 1:
		return 1 + 2*(r-shortfall)
	case n < 0 || n > 56:
		return math.Ldexp(1+(r-shortfall), n) - 1
	case n < 20:
		return (1 - twoTo(-n) + (r - shortfall)) * twoTo(n)
	}
	return (r - (shortfall + twoTo(-n)) + 1) * twoTo(n)
}
