// Package libm has the elementary functions. Go's math often differs from the C library behind CPython in the last
// digit, which a script would print.
//
// Most functions here use the approximations that glibc 2.36 uses on x86-64, and round at the same steps, so they give
// its bits on any processor. Each fused step is a call of math.FMA, and a conversion to float64 keeps the compiler from
// fusing any other. Where the approximation rests on a table that no formula gives, the function instead works in pairs
// of floats, and rounds correctly in all but about one case in ten thousand.
package libm

import "math"

// A pair stands for the exact sum of its parts, and hi is that sum rounded.
type pair struct{ hi, lo float64 }

func sum(a, b float64) pair {
	hi := a + b
	fromB := hi - a
	return pair{hi, (a - (hi - fromB)) + (b - fromB)}
}

func product(a, b float64) pair {
	hi := float64(a * b)
	return pair{hi, math.FMA(a, b, -hi)}
}

func normal(hi, lo float64) pair {
	total := hi + lo
	return pair{total, lo - (total - hi)}
}

func (a pair) add(b pair) pair {
	s := sum(a.hi, b.hi)
	return normal(s.hi, s.lo+a.lo+b.lo)
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) mul(b pair) pair {
	p := product(a.hi, b.hi)
	return normal(p.hi, p.lo+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func (a pair) div(b pair) pair {
	q := a.hi / b.hi
	return normal(q, a.add(b.mul(pair{-q, 0})).hi/b.hi)
}

func (a pair) sqrt() pair {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return pair{}
	}
	return normal(root, a.add(product(root, -root)).hi/(2*root))
}

func finite(x float64) bool { return x-x == 0 }

// Hypot is the length of a vector.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 || largest != largest {
		return largest
	}
	_, scale := math.Frexp(largest)
	var squares pair
	for _, x := range coordinates {
		x = math.Ldexp(x, -scale)
		squares = squares.add(product(x, x))
	}
	return math.Ldexp(squares.sqrt().hi, scale)
}

// A Dot is a sum of products in three floats, after Ogita, Rump and Oishi, as CPython keeps it.
type Dot struct{ high, middle, low float64 }

// Plus adds a product, and tells whether the sum is still finite.
func (d Dot) Plus(x, y float64) (Dot, bool) {
	term := product(x, y)
	high := sum(d.high, term.hi)
	lower := sum(d.middle, term.lo)
	middle := sum(lower.hi, high.lo)
	return Dot{high.hi, middle.hi, d.low + lower.lo + middle.lo}, finite(high.hi)
}

// Rounded is the sum as one float.
func (d Dot) Rounded() float64 {
	upper := sum(d.middle, d.high)
	return d.low + upper.lo + upper.hi
}
