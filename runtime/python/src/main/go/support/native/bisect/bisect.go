// Package bisect is the module _bisect.
package bisect

import "joulebox/python/py"

const parameters = "(a, x, lo=, hi=, *, key=)"

func keyed(key, item py.V) py.V {
	if py.Given(key) {
		return py.Call(key, item)
	}
	return item
}

func search(a []py.V, wanted py.V, right bool) py.V {
	low, high := py.IntOr(a[2], 0), py.IntOr(a[3], -1)
	if low < 0 {
		panic(py.Errorf(py.ValueError, "lo must be non-negative"))
	}
	if high == -1 {
		high = py.Len(a[0])
	}
	for low < high {
		middle := low + (high-low)/2
		item := keyed(a[4], py.GetItem(a[0], py.NewInt(middle)))
		if right && !py.Less(wanted, item) || !right && py.Less(item, wanted) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return py.NewInt(low)
}

func init() {
	py.Register("_bisect", func(m *py.Module) {
		for _, side := range []string{"_left", "_right"} {
			right := side != "_left"
			m.Def("bisect"+side+parameters, func(a []py.V) py.V { return search(a, a[1], right) })
			m.Def("insort"+side+parameters, func(a []py.V) py.V {
				py.CallMethod(a[0], "insert", search(a, keyed(a[4], a[1]), right), a[1])
				return nil
			})
		}
	})
}
