package pymath

import (
	"joulebox/python/internal/libm"
	"joulebox/python/py"
)

// sumProducts rounds where CPython does. It takes the leading products of ints that fit 64 bits, then those with a
// float for as long as they last, which it rounds once, and then the rest one by one.
func sumProducts(a []py.V) py.V {
	first, second := py.Collect(a[0]), py.Collect(a[1])
	if len(first) != len(second) {
		panic(py.Errorf(py.ValueError, "Inputs are not the same length"))
	}
	total, at := py.I(0), 0
	for ; at < len(first) && fitsAWord(first[at]) && fitsAWord(second[at]); at++ {
		term := py.Mul(first[at], second[at])
		next := py.Add(total, term)
		if !fitsAWord(term) || !fitsAWord(next) {
			break
		}
		total = next
	}
	dot, start := libm.Dot{}, at
	for ; at < len(first) && (isFloatAndPlain(first[at], second[at]) || isFloatAndPlain(second[at], first[at])); at++ {
		next, isFinite := dot.Plus(py.AsFloat(first[at]), py.AsFloat(second[at]))
		if !isFinite {
			break
		}
		dot = next
	}
	if at > start {
		total = py.Add(total, py.NewFloat(dot.Rounded()))
	}
	for ; at < len(first); at++ {
		total = py.Add(total, py.Mul(first[at], second[at]))
	}
	return total
}

func fitsAWord(v py.V) bool {
	if n, ok := v.(*py.BigInt); ok {
		return n.Value.IsInt64()
	}
	return v.Type() == py.IntType
}

func isFloatAndPlain(a, b py.V) bool {
	return a.Type() == py.FloatType && (b.Type() == py.FloatType || b.Type() == py.IntType || b.Type() == py.BoolType)
}
