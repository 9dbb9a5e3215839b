package libm

import "math"

// taylor sums x^n/n! over n = from, from+step, ..., with the sign changing if alternate is set. It fills the tables.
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

// horner evaluates a polynomial, whose constant term comes first, and rounds each product.
func horner(x float64, coefficients []float64) (total float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		total = float64(total*x) + coefficients[i]
	}
	return total
}

// byTwos evaluates a polynomial of up to ten terms as (c0 + c1·x) + x²(c2 + c3·x) + x⁴(c4 + c5·x) + ...
func byTwos(x float64, coefficients []float64) (total float64) {
	square := x * x
	fourth := square * square
	powers := [...]float64{1, square, fourth, fourth * square, fourth * fourth}
	for i := 0; i < len(coefficients); i += 2 {
		total += float64(powers[i/2] * horner(x, coefficients[i:min(i+2, len(coefficients))]))
	}
	return total
}

// nearest rounds x·y, which is under 2^51 in size, to a whole number.
func nearest(x, y float64) float64 { return math.FMA(x, y, 0x1.8p52) - 0x1.8p52 }

// twoTo takes the exponent of a normal float.
func twoTo(exponent int) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }
