package pymath

import (
	"math"
	"math/big"

	"joulebox/python/py"
)

// sumProducts rounds only once when the operands are finite floats and ints.
func sumProducts(a []py.V) py.V {
	first, second := py.Collect(a[0]), py.Collect(a[1])
	if len(first) != len(second) {
		panic(py.Errorf(py.ValueError, "Inputs are not the same length"))
	}
	total := py.I(0)
	for i := range first {
		total = py.Add(total, py.Mul(first[i], second[i]))
	}
	if rough, ok := total.(py.Float); !ok || math.IsNaN(rough.Value()) || math.IsInf(rough.Value(), 0) {
		return total
	}
	const bits = 256
	exact, product := new(big.Float).SetPrec(bits), new(big.Float).SetPrec(bits)
	for i := range first {
		if !isPlain(first[i]) || !isPlain(second[i]) {
			return total
		}
		exact.Add(exact, product.Mul(big.NewFloat(py.AsFloat(first[i])), big.NewFloat(py.AsFloat(second[i]))))
	}
	rounded, _ := exact.Float64()
	return py.NewFloat(rounded)
}

func isPlain(v py.V) bool {
	return v.Type() == py.FloatType || v.Type() == py.IntType || v.Type() == py.BoolType
}
