package py

import "math"

// Go's math.Pow can be several units in the last place off, where C's nearly always rounds correctly, and a program
// prints that digit. So powers are worked out in pairs of floats, which carry about 100 bits.
type wide struct{ high, low float64 }

var wideLn2 = wide{0.6931471805599453, 2.3190468138462996e-17}

func normalised(high, low float64) wide {
	sum := high + low
	return wide{sum, low - (sum - high)}
}

func (a wide) add(b wide) wide {
	sum := a.high + b.high
	part := sum - a.high
	return normalised(sum, (a.high-(sum-part))+(b.high-part)+a.low+b.low)
}

func (a wide) mul(b wide) wide {
	product := float64(a.high * b.high)
	return normalised(product, math.FMA(a.high, b.high, -product)+(a.high*b.low+a.low*b.high))
}

func (a wide) div(b wide) wide {
	quotient := a.high / b.high
	return normalised(quotient, a.add(b.mul(wide{-quotient, 0})).high/b.high)
}

// expm1 takes a number under 1 in size: a short series for a 64th of it, then six doublings.
func (a wide) expm1() wide {
	r := wide{a.high / 64, a.low / 64}
	x := r.high
	tail := x * (1.0/6 + x*(1.0/24+x*(1.0/120+x*(1.0/720+x*(1.0/5040+x*(1.0/40320+x/362880))))))
	sum := r.add(r.mul(r).mul(normalised(0.5, tail)))
	for range 6 {
		sum = sum.mul(sum.add(wide{2, 0}))
	}
	return sum
}

// wideLog corrects Go's logarithm with one step of Newton's method.
func wideLog(x float64) wide {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction*2, exponent-1
	}
	guess := math.Log(fraction)
	correction := wide{-guess, 0}.expm1().mul(wide{fraction, 0}).add(wide{fraction - 1, 0})
	return wideLn2.mul(wide{float64(exponent), 0}).add(wide{guess, 0}.add(correction))
}

// RoundedPow is math.Pow, correctly rounded in all but rare cases.
func RoundedPow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || y == 0 || !isFinite(x) || !isFinite(y) || x < 0 && y != math.Floor(y):
		return math.Pow(x, y)
	case y == math.Floor(y) && math.Abs(y) <= 64 && math.Abs(x) < 1e4 && math.Abs(x) > 1e-4:
		return integerPow(x, int(y))
	}
	sign := 1.0
	if x < 0 && math.Mod(y, 2) != 0 {
		sign = -1
	}
	logarithm := wideLog(math.Abs(x))
	if rough := logarithm.high * y; rough > 800 {
		return math.Inf(int(sign))
	} else if rough < -800 {
		return sign * 0
	}
	exponent := logarithm.mul(wide{y, 0})
	twos := math.Round(exponent.high / math.Ln2)
	return sign * math.Ldexp(exponent.add(wideLn2.mul(wide{-twos, 0})).expm1().add(wide{1, 0}).high, int(twos))
}

func integerPow(x float64, n int) float64 {
	power, square := wide{1, 0}, wide{x, 0}
	for bits := max(n, -n); bits > 0; bits >>= 1 {
		if bits&1 != 0 {
			power = power.mul(square)
		}
		square = square.mul(square)
	}
	if n < 0 {
		power = wide{1, 0}.div(power)
	}
	return power.high
}
