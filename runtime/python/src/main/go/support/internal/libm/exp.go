package libm

import "math"

var (
	ln2 = pair{0.6931471805599453, 2.3190468138462996e-17}

	// Entries are computed on first use.
	powersOfTwo [64]pair  // 2^(i/64)
	logarithms  [193]pair // ln(i/128), from 96 on
)

// taylor sums first·x^n/n! over n = from, from+step, ..., with the sign changing if alternate is set.
func taylor(x pair, from, step int, alternate bool) pair {
	term, total := pair{1, 0}, pair{}
	for n := range 30 {
		if n >= from && (n-from)%step == 0 {
			if alternate && (n-from)/step%2 == 1 {
				total = total.add(term.neg())
			} else {
				total = total.add(term)
			}
		}
		term = term.mul(x).div(pair{float64(n + 1), 0})
	}
	return total
}

func exp(x pair) float64 {
	switch {
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	}
	steps := math.Floor(x.hi*(64/math.Ln2) + 0.5)
	r := x.add(ln2.mul(pair{-steps / 64, 0}))
	t := r.hi
	tail := t * t * (1.0/2 + t*(1.0/6+t*(1.0/24+t*(1.0/120+t*(1.0/720+t/5040)))))
	power := &powersOfTwo[int(steps)&63]
	if power.hi == 0 {
		*power = taylor(ln2.mul(pair{float64(int(steps)&63) / 64, 0}), 0, 1, false)
	}
	return math.Ldexp(power.add(power.mul(normal(t, r.lo+tail))).hi, int(steps)>>6)
}

func tabulatedLog(i int) pair {
	if logarithms[i].hi == 0 && i != 128 {
		z := pair{float64(i - 128), 0}.div(pair{float64(i + 128), 0})
		square, term := z.mul(z), z.add(z)
		for n := 1.0; n < 48; n += 2 {
			logarithms[i] = logarithms[i].add(term.div(pair{n, 0}))
			term = term.mul(square)
		}
	}
	return logarithms[i]
}

// log takes a positive, finite x.
func log(x float64) pair {
	m, exponent := math.Frexp(x)
	if m < 0.75 {
		m, exponent = 2*m, exponent-1
	}
	i := int(m*128 + 0.5)
	near := float64(i) / 128
	t := (m - near) / near
	z := pair{t, math.FMA(-t, near, m-near) / near}
	tail := t * t * t * (1.0/3 - t*(1.0/4-t*(1.0/5-t*(1.0/6-t*(1.0/7-t*(1.0/8-t/9))))))
	square := product(t, -t/2)
	series := z.add(pair{square.hi, square.lo - t*z.lo + tail})
	return ln2.mul(pair{float64(exponent), 0}).add(tabulatedLog(i)).add(series)
}

// Exp is e to the power x.
func Exp(x float64) float64 {
	if x != x {
		return x
	}
	return exp(pair{x, 0})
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

// Log10 is the decimal logarithm. It rounds in the steps that the C library takes, which are not the most exact.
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

// Pow is x to the power y, with the special cases of math.Pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 0 || y == 0 || y == 0.5 || !finite(x) || !(math.Abs(y) < 1e300) || x < 0 && y != math.Floor(y):
		return math.Pow(x, y)
	}
	result := exp(log(math.Abs(x)).mul(pair{y, 0}))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -result
	}
	return result
}
