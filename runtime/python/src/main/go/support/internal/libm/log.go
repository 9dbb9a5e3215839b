package libm

import "math"

// The 128 intervals of equal width in bits from lowestMantissa on cover a factor of two.
const lowestMantissa, intervalBits = 0x3fe6955500000000, 45

// An interval has a short float near the inverse of its middle, and the logarithm of what that is the inverse of. Any
// multiple of the head of ln 2 adds to this head exactly. Each is computed on first use.
type interval struct{ inverse, head, tail float64 }

var intervals [128]interval

func (v *interval) compute(i uint64) {
	start := lowestMantissa + i<<intervalBits
	middle := (math.Float64frombits(start) + math.Float64frombits(start+1<<intervalBits)) / 2
	grid := 128.0
	if middle > 1 {
		grid = 256
	}
	inverse := math.Round(grid/middle) / grid
	// ln c = 2·atanh((c-1)/(c+1))
	z := pair{1 - inverse, 0}.div(pair{1 + inverse, 0})
	square, term, total := z.mul(z), z.add(z), pair{}
	for n := 1.0; n < 48; n += 2 {
		total, term = total.add(term.div(pair{n, 0})), term.mul(square)
	}
	head := math.Round(total.hi*0x1p43) / 0x1p43
	*v = interval{inverse, head, total.hi - head + total.lo}
}

// log takes a positive, finite x, and is right to about 68 bits. It writes x as 2^n·c·(1+r), where c is from the table,
// and takes a polynomial of degree 8 for ln(1+r).
func log(x float64) pair {
	bits := math.Float64bits(x)
	if x < 0x1p-1022 {
		bits = math.Float64bits(x*0x1p52) - 52<<52
	}
	offset := bits - lowestMantissa
	i, n := offset>>intervalBits&127, int64(offset)>>52
	c := &intervals[i]
	if c.inverse == 0 {
		c.compute(i)
	}
	r := math.FMA(math.Float64frombits(bits-uint64(n)<<52), c.inverse, -1)
	linear := normal(math.FMA(float64(n), 0x1.62e42fefa38p-1, c.head), r)
	second := product(-r/2, r)
	quadratic := normal(linear.hi, second.hi)
	series := math.FMA(r, 0x1.0002b8b263fc3p0, -0x1.2495b9b4845e9p0)
	series = math.FMA(second.hi, series, math.FMA(r, -0x1.555555529a47ap-1, 0x1.999999959554ep-1))
	series = math.FMA(second.hi, series, math.FMA(r, 0x1.0000000000006p-1, -0x1.555555555556p-1))
	lost := math.FMA(float64(n), 0x1.ef35793c7673p-45, c.tail) + linear.lo + second.lo + quadratic.lo
	return normal(quadratic.hi, math.FMA(r*second.hi, series, lost))
}

// Log is the natural logarithm.
func Log(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log2 is the binary logarithm.
func Log2(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return log(x).div(ln2).hi
}

// Log10 is the decimal logarithm.
func Log10(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	// The first part of log10(2) is short enough for any exponent to multiply it exactly.
	const head, tail = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	m, exponent := math.Frexp(x)
	if exponent > 0 {
		m, exponent = 2*m, exponent-1
	}
	small := float64(float64(exponent)*tail) + float64(Log(m)*(1/math.Ln10))
	return small + float64(exponent)*head
}

// atanhSeries approximates 2·atanh(s)/s - 2, and takes s².
func atanhSeries(x float64) float64 {
	square := x * x
	total := math.FMA(x, 6.666666666666735130e-01, square*math.FMA(x, 2.857142874366239149e-01, 3.999999999940941908e-01))
	total = math.FMA(square*square, math.FMA(x, 1.818357216161805012e-01, 2.222219843214978396e-01), total)
	return math.FMA(square*square*square, math.FMA(x, 1.479819860511658591e-01, 1.531383769920937332e-01), total)
}

// Log1p is ln(1+x). It writes 1+x as 2^n·(1+f) with 1+f between √½ and √2, and ln(1+f) is 2·atanh(f/(2+f)).
func Log1p(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-54:
		return x
	case size < 0x1p-29:
		return x - float64(x*x)/2
	case x <= -1 || !finite(x):
		return math.Log(1 + x)
	}
	f, n, lost, isTiny := x, 0, 0.0, false
	if x <= -0x1.2bec4p-2 || x >= 0x1.a827ap-2 {
		whole := pair{x, 0}
		if x < 0x1p53 {
			whole = sum(1, x)
		}
		if f, n = math.Frexp(whole.hi); f < 0x1.6a09ep-1 {
			f, n = 2*f, n-1
		}
		f, lost = f-1, whole.lo/whole.hi
		isTiny = -0x3p-21 <= f && f < 0x1p-20
	}
	halfSquare, s, small := float64(f/2*f), f/(2+f), math.FMA(float64(n), ln2Tail, lost)
	higher := float64(s * (halfSquare + atanhSeries(s*s)))
	shortfall := halfSquare - (higher + small)
	if isTiny {
		shortfall = float64(halfSquare*math.FMA(f, -2.0/3, 1)) - small
	} else if n == 0 {
		shortfall = halfSquare - higher
	}
	return float64(n)*ln2Head + (f - shortfall)
}
