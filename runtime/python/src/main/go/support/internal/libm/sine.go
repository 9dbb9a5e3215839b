package libm

import "math"

// Sin and Cos bring the angle near zero, and then use the formulas for a sum on a knot and the distance from it.

// sinLessAngle and oneLessCos take the distance from a knot, and add the result to something smaller.
func sinLessAngle(d, plus float64) float64 {
	return math.FMA(d*(d*d), math.FMA(d*d, 8.33333214285722277379541354343671e-03, -1.66666666666664880952546298448555e-01), plus)
}

func oneLessCos(d float64) float64 {
	square := d * d
	series := math.FMA(square, 1.38888874007937613028114285595617e-03, -4.16666666666664434524222570944589e-02)
	return square * math.FMA(square, series, 0.5)
}

func reducedCos(angle pair) float64 {
	if angle.hi < 0 {
		angle = angle.neg()
	}
	k, d := knotNear(angle.hi)
	d += angle.lo
	sin := sinLessAngle(d, d)
	return k.cos.hi + math.FMA(-k.sin.hi, sin, math.FMA(-k.cos.hi, oneLessCos(d), math.FMA(-k.sin.lo, sin, k.cos.lo)))
}

func reducedSin(angle pair) float64 {
	x := angle.hi
	if math.Abs(x) < 0.126 {
		square := x * x
		series := math.FMA(square, -0x1.addffc2fcdf59p-26, 0x1.71de27b9a7ed9p-19)
		series = math.FMA(square, math.FMA(square, series, -0x1.a01a019db08b8p-13), 0x1.1111111110ecep-7)
		series = math.FMA(square, series, -0x1.5555555555555p-3)
		return x + math.FMA(math.FMA(series, x, -angle.lo/2), square, angle.lo)
	} else if x < 0 {
		angle = angle.neg()
	}
	k, d := knotNear(angle.hi)
	sin, drop := d+sinLessAngle(d, angle.lo), math.FMA(d, angle.lo, oneLessCos(d))
	return math.Copysign(k.sin.hi+math.FMA(k.cos.hi, sin, math.FMA(-k.sin.hi, drop, math.FMA(k.cos.lo, sin, k.sin.lo))), x)
}

// turnedSin is the sine of x plus so many right angles. Short parts of π/2 reduce all but a very large x.
func turnedSin(x float64, quadrant int) float64 {
	var angle pair
	if !finite(x) {
		return math.NaN()
	} else if math.Abs(x) < 0x1.921fbp26 {
		n := nearest(x, 2/math.Pi)
		angle.hi = math.FMA(n, 0x1.dde973cp-27, math.FMA(n, -0x1.921fb58p0, x))
		for _, part := range [...]float64{0x1.cb3b398p-55, 0x1.d747f23e32ed7p-83} {
			closer := math.FMA(n, part, angle.hi)
			angle = pair{closer, angle.lo + math.FMA(n, part, angle.hi-closer)}
		}
		quadrant += int(n)
	} else {
		var turns int
		angle, turns = reduce(x)
		quadrant += turns
	}
	sign := float64(1 - quadrant&2)
	if quadrant&1 != 0 {
		return sign * reducedCos(angle)
	}
	return sign * reducedSin(angle)
}

// An angle needs no reduction up to nearZero, and one right angle up to nearRight.
const nearZero, nearRight = 0x1.b6p-1, 0x1.368fdp1

// Sin is the sine.
func Sin(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-26:
		return x
	case size < nearZero:
		return reducedSin(pair{x, 0})
	case size < nearRight:
		return math.Copysign(reducedCos(pair{halfPi0 - size, halfPi1}), x)
	}
	return turnedSin(x, 0)
}

// Cos is the cosine.
func Cos(x float64) float64 {
	switch size := math.Abs(x); {
	case size < nearZero:
		return reducedCos(pair{x, 0})
	case size < nearRight:
		return reducedSin(normal(halfPi0-size, halfPi1))
	}
	return turnedSin(x, 1)
}
