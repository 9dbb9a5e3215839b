package decimals

import (
	"strconv"

	"joulebox/python/internal/shortcut"
	"joulebox/python/py"
)

// rank counts in the smallest unit that any of the decimals has, if that leaves them all small.
func (l *library) rank(instances []py.V) ([]int, bool) {
	numbers, unit := make([]number, len(instances)), largestExponent
	for i, v := range instances {
		n, ok := l.read(v)
		if !ok {
			return nil, false
		}
		numbers[i], unit = n, min(unit, n.exponent)
	}
	ranks := make([]int, len(numbers))
	for i, n := range numbers {
		if n.adjusted()-unit >= smallDigits {
			return nil, false
		}
		ranks[i] = n.sign() * int(small(n.digits)*smallPowers[n.exponent-unit])
	}
	return ranks, true
}

// unary defines a method of a finite decimal.
func (l *library) unary(signature string, compute func(n number, a []py.V) py.V) {
	shortcut.Method(l.class, signature, func(a []py.V) py.V {
		if n, ok := l.read(a[0]); ok {
			return compute(n, a)
		}
		return nil
	})
}

// withSign leaves a zero alone, whose sign depends on the rounding.
func (l *library) withSign(n number, negative bool, given py.V) py.V {
	if c, ok := l.context(given); ok && !n.isZero() {
		return l.round(c, number{negative, n.digits, n.exponent})
	}
	return nil
}

func toInt(n number, mode string) py.V {
	if n.adjusted() >= smallDigits {
		return nil
	}
	n, _, _ = n.rescale(0, mode)
	return py.NewInt64(int64(n.sign()) * small(n.digits))
}

func (l *library) defineUnary() {
	l.unary("__neg__(context=)", func(n number, a []py.V) py.V { return l.withSign(n, !n.negative, a[1]) })
	l.unary("__pos__(context=)", func(n number, a []py.V) py.V { return l.withSign(n, n.negative, a[1]) })
	l.unary("__int__()", func(n number, _ []py.V) py.V { return toInt(n, "ROUND_DOWN") })
	l.unary("__float__()", func(n number, _ []py.V) py.V {
		// Go caps a huge exponent, which is harmless only while the digits are few.
		size, err := strconv.ParseFloat(n.digits+"e"+strconv.Itoa(n.exponent), 64)
		if err != nil || len(n.digits) > 100 {
			return nil
		} else if n.negative {
			size = -size
		}
		return py.NewFloat(size)
	})
	l.unary("__round__(n=)", func(n number, a []py.V) py.V {
		if !py.Given(a[1]) {
			return toInt(n, "ROUND_HALF_EVEN")
		} else if places, ok := bounded(a[1]); ok {
			return l.quantize([]py.V{a[0], l.make(number{false, "1", -places}), nil, nil})
		}
		return nil
	})
}
