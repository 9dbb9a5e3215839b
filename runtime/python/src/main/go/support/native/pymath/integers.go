package pymath

import (
	"math"
	"math/big"

	"joulebox/python/py"
)

func gcd(a, b py.V) py.V {
	x, smallX := a.(py.Int)
	y, smallY := b.(py.Int)
	if !smallX || !smallY {
		return py.NewBig(new(big.Int).GCD(nil, nil, py.AsBig(a), py.AsBig(b)))
	}
	m, n := x.Value(), y.Value()
	for n != 0 {
		m, n = n, m%n
	}
	return py.NewInt(max(m, -m))
}

func lcm(a, b py.V) py.V {
	if !py.Truth(a) || !py.Truth(b) {
		return py.NewInt(0)
	}
	return py.Abs(py.Mul(py.FloorDiv(a, gcd(a, b)), b))
}

func folding(start int, combine func(a, b py.V) py.V) func([]py.V) py.V {
	return func(a []py.V) py.V {
		result := py.NewInt(start)
		for _, item := range a[0].(*py.Tuple).Items {
			result = combine(result, py.Index(item))
		}
		return result
	}
}

func natural(v py.V, complaint string) int64 {
	if py.AsBig(v).Sign() < 0 {
		panic(py.Errorf(py.ValueError, "%s", complaint))
	}
	return int64(py.AsInt(v))
}

func factorial(v py.V) py.V {
	return py.NewBig(new(big.Int).MulRange(1, natural(v, "factorial() not defined for negative values")))
}

// falling is n·(n-1)···(n-count+1).
func falling(n *big.Int, count int64) *big.Int {
	if n.IsInt64() {
		return new(big.Int).MulRange(n.Int64()-count+1, n.Int64())
	}
	product := big.NewInt(1)
	for i := range count {
		product.Mul(product, new(big.Int).Sub(n, big.NewInt(i)))
	}
	return product
}

func selections(a []py.V, ordered bool) py.V {
	n, k := py.AsBig(a[0]), py.AsBig(a[1])
	rest := new(big.Int).Sub(n, k)
	switch {
	case n.Sign() < 0:
		panic(py.Errorf(py.ValueError, "n must be a non-negative integer"))
	case rest.Sign() < 0:
		return py.NewInt(0)
	case !ordered && rest.Cmp(k) < 0:
		k = rest
	}
	chosen := natural(py.NewBig(k), "k must be a non-negative integer")
	count := falling(n, chosen)
	if !ordered {
		count.Quo(count, new(big.Int).MulRange(1, chosen))
	}
	return py.NewBig(count)
}

func isqrt(a []py.V) py.V {
	if n, ok := a[0].(py.Int); ok && 0 <= n.Value() && n.Value() < 1<<52 {
		return py.NewInt(int(math.Sqrt(float64(n.Value()))))
	}
	n := py.AsBig(a[0])
	if n.Sign() < 0 {
		panic(py.Errorf(py.ValueError, "isqrt() argument must be nonnegative"))
	}
	return py.NewBig(new(big.Int).Sqrt(n))
}

func defineIntegral(m *py.Module) {
	m.Def("gcd(*integers)", folding(0, gcd))
	m.Def("lcm(*integers)", folding(1, lcm))
	m.Def("isqrt(n, /)", isqrt)
	m.Def("factorial(n, /)", func(a []py.V) py.V { return factorial(a[0]) })
	m.Def("comb(n, k, /)", func(a []py.V) py.V { return selections(a, false) })
	m.Def("perm(n, k=, /)", func(a []py.V) py.V {
		if !py.Given(a[1]) {
			return factorial(a[0])
		}
		return selections(a, true)
	})
	m.Def("prod(iterable, /, *, start=)", func(a []py.V) py.V {
		result := a[1]
		if result == nil {
			result = py.NewInt(1)
		}
		for item := range py.Each(a[0]) {
			result = py.Mul(result, item)
		}
		return result
	})
}
