package libm

import "math"

// A quotient is a rational function. Both lists start with the constant term.
type quotient struct{ above, below []float64 }

func (q *quotient) at(x float64) float64 { return byTwos(x, q.above) / byTwos(x, q.below) }

// The error function has one approximation for each of four ranges of |x|.
const (
	centralEnd, shoulderEnd = 0.84375, 1.25
	// The two tails meet near 20/7.
	farForErf, farForErfc = 0x1.6db6ep1, 0x1.6db6dp1
	// erfOfOne is cut to 24 bits, so that it subtracts from 1 exactly.
	erfOfOne = 8.45062911510467529297e-01
)

var (
	// erf(x)/x - 1, of x²
	central = quotient{
		[]float64{
			1.28379167095512558561e-01, -3.25042107247001499370e-01, -2.84817495755985104766e-02, -5.77027029648944159157e-03,
			-2.37630166566501626084e-05,
		},
		[]float64{
			1, 3.97917223959155352819e-01, 6.50222499887672944485e-02, 5.08130628187576562776e-03, 1.32494738004321644526e-04,
			-3.96022827877536812320e-06,
		},
	}
	// erf(x) - erfOfOne, of x - 1
	shoulder = quotient{
		[]float64{
			-2.36211856075265944077e-03, 4.14856118683748331666e-01, -3.72207876035701323847e-01, 3.18346619901161753674e-01,
			-1.10894694282396677476e-01, 3.54783043256182359371e-02, -2.16637559486879084300e-03,
		},
		[]float64{
			1, 1.06420880400844228286e-01, 5.40397917702171048937e-01, 7.18286544141962662868e-02, 1.26171219808761642112e-01,
			1.36370839120290507362e-02, 1.19844998467991074170e-02,
		},
	}
	// Both are ln(x·erfc(x)) + x² + 9/16, of 1/x².
	nearTail = quotient{
		[]float64{
			-9.86494403484714822705e-03, -6.93858572707181764372e-01, -1.05586262253232909814e+01, -6.23753324503260060396e+01,
			-1.62396669462573470355e+02, -1.84605092906711035994e+02, -8.12874355063065934246e+01, -9.81432934416914548592e+00,
		},
		[]float64{
			1, 1.96512716674392571292e+01, 1.37657754143519042600e+02, 4.34565877475229228821e+02, 6.45387271733267880336e+02,
			4.29008140027567833386e+02, 1.08635005541779435134e+02, 6.57024977031928170135e+00, -6.04244152148580987438e-02,
		},
	}
	farTail = quotient{
		[]float64{
			-9.86494292470009928597e-03, -7.99283237680523006574e-01, -1.77579549177547519889e+01, -1.60636384855821916062e+02,
			-6.37566443368389627722e+02, -1.02509513161107724954e+03, -4.83519191608651397019e+02,
		},
		[]float64{
			1, 3.03380607434824582924e+01, 3.25792512996573918826e+02, 1.53672958608443695994e+03, 3.19985821950859553908e+03,
			2.55305040643316442583e+03, 4.74528541206955367215e+02, -2.24409524465858183362e+01,
		},
	}
)

// tail is erfc from shoulderEnd on. It splits off the first 21 bits of x, whose square is exact.
func tail(x, farFrom float64) float64 {
	if x >= 28 {
		return 0
	}
	approximation, short := &nearTail, math.Float64frombits(math.Float64bits(x)>>32<<32)
	if x >= farFrom {
		approximation = &farTail
	}
	return Exp(-short*short-9.0/16) * Exp(float64((short-x)*(short+x))+approximation.at(1/(x*x))) / x
}

// Erf is the error function.
func Erf(x float64) float64 {
	const slope = 1.28379167095512586316e-01 // 2/√π - 1
	switch size := math.Abs(x); {
	case size < 0x1p-1015:
		// The factor keeps the product from being subnormal.
		return (16*x + float64(16*slope*x)) / 16
	case size < 0x1p-28:
		return x + float64(slope*x)
	case size < centralEnd:
		return x + float64(x*central.at(x*x))
	case size < shoulderEnd:
		return math.Copysign(erfOfOne+shoulder.at(size-1), x)
	default:
		return math.Copysign(1-tail(size, farForErf), x)
	}
}

// Erfc is 1 - Erf(x).
func Erfc(x float64) float64 {
	switch size := math.Abs(x); {
	case size < centralEnd && x < 0.25:
		return 1 - Erf(x)
	case size < centralEnd:
		return 0.5 - (float64(x*central.at(x*x)) + (x - 0.5))
	case size < shoulderEnd && x > 0:
		return 1 - erfOfOne - shoulder.at(x-1)
	case size < shoulderEnd:
		return 1 - Erf(x)
	case x > 0:
		return tail(x, farForErfc)
	default:
		return 2 - tail(size, farForErfc)
	}
}
