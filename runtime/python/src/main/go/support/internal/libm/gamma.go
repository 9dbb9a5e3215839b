package libm

import "math"

// CPython does not take these two from the C library. It uses Lanczos's approximation with 13 terms,
//
//	Γ(x) = ratio(x) · y^(x-½) / e^y, where y = x + g - ½,
//
// which is a few units off in the last place. To be off by the same, this rounds in the same steps.
const lanczosG = 808618867.0 / (1 << 27)

var (
	// The numerator is the one that makes the formula exact at 1, 2 ... 13. Both start with the constant term.
	numerator = [...]float64{
		23531376880.41076, 42919803642.6491, 35711959237.35567, 17921034426.03721, 6039542586.352028, 1439720407.3117216,
		248874557.86205417, 31426415.585400194, 2876370.6289353725, 186056.26539522348, 8071.672002365816,
		210.82427775157936, 2.5066282746310002,
	}
	// The denominator is x(x+1)...(x+11).
	denominator = [len(numerator)]float64{0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1}
)

func ratio(x float64) float64 {
	var above, below float64
	for i := range numerator {
		if last := len(numerator) - 1 - i; x < 5 {
			above, below = float64(above*x)+numerator[last], float64(below*x)+denominator[last]
		} else {
			above, below = above/x+numerator[i], below/x+denominator[i]
		}
	}
	return above / below
}

// sinPi is sin(πx) for a positive x, reduced before π multiplies it.
func sinPi(x float64) float64 {
	x = math.Mod(x, 2)
	quarter := math.Round(2 * x)
	angle := math.Pi * (x - quarter/2)
	sign := 1 - float64(int(quarter)&2)
	if int(quarter)%2 == 1 {
		return sign * Cos(angle)
	}
	return sign * Sin(angle)
}

// Gamma is the gamma function, and NaN at its poles.
func Gamma(x float64) float64 {
	size, isWhole := math.Abs(x), x == math.Floor(x)
	switch {
	case x != x || isWhole && x <= 0:
		return math.NaN()
	case isWhole && x <= 23:
		factorial := 1.0
		for n := 2.0; n < x; n++ {
			factorial *= n
		}
		return factorial
	case size < 1e-20:
		return 1 / x
	case x > 200:
		return math.Inf(1)
	case x < -200:
		return 0 / -sinPi(size)
	}
	y := sum(size, lanczosG-0.5)
	correction, factor, factors := -y.lo*lanczosG/y.hi, Pow(y.hi, size-0.5), 1
	if size >= 140 {
		factor, factors = Pow(y.hi, size/2-0.25), 2
	}
	result := ratio(size) / Exp(y.hi)
	if x < 0 {
		result, correction = -math.Pi/sinPi(size)/size*Exp(y.hi)/ratio(size), -correction
	}
	result += float64(correction * result)
	for range factors {
		if x < 0 {
			result /= factor
		} else {
			result *= factor
		}
	}
	return result
}

// Lgamma is the logarithm of the size of the gamma function, and NaN at its poles.
func Lgamma(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !finite(x):
		return size
	case x == 1 || x == 2:
		return 0
	case x <= 0 && x == math.Floor(x):
		return math.NaN()
	case size < 1e-20:
		return -Log(size)
	}
	result := Log(ratio(size)) - lanczosG + float64((size-0.5)*(Log(size+lanczosG-0.5)-1))
	if x < 0 {
		return Log(math.Pi) - Log(math.Abs(sinPi(size))) - Log(size) - result
	}
	return result
}
