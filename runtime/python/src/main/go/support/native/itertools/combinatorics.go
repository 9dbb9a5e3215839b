package itertools

import (
	"slices"

	"joulebox/python/py"
)

// selections yields a tuple of item(0) to item(size-1) at first if any is set, and after each advance that succeeds.
func selections(size int, any bool, item func(place int) py.V, advance func() bool) step {
	started := false
	return func() py.V {
		if any = any && (!started || advance()); !any {
			return nil
		}
		started = true
		var room [8]py.V
		row := room[:0]
		for place := range size {
			row = append(row, item(place))
		}
		return py.NewTuple(row...)
	}
}

func natural(n int, complaint string) int {
	if n < 0 {
		panic(py.Errorf(py.ValueError, "%s", complaint))
	}
	return n
}

func product(a []py.V) step {
	var pools [][]py.V
	for _, source := range a[0].(*py.Tuple).Items {
		pools = append(pools, py.Collect(source))
	}
	pools = slices.Repeat(pools, natural(py.IntOr(a[1], 1), "repeat argument cannot be negative"))
	chosen := make([]int, len(pools))
	someEmpty := slices.ContainsFunc(pools, func(pool []py.V) bool { return len(pool) == 0 })
	return selections(len(pools), !someEmpty, func(place int) py.V { return pools[place][chosen[place]] }, func() bool {
		for place := len(pools) - 1; place >= 0; place-- {
			if chosen[place]++; chosen[place] < len(pools[place]) {
				return true
			}
			chosen[place] = 0
		}
		return false
	})
}

// combinations chooses positions that rise by at least gap.
func combinations(gap int) func([]py.V) step {
	return func(a []py.V) step {
		pool, size := py.Collect(a[0]), natural(py.AsInt(a[1]), "r must be non-negative")
		chosen := make([]int, size)
		for place := range chosen {
			chosen[place] = place * gap
		}
		return selections(size, size == 0 || chosen[size-1] < len(pool), func(place int) py.V { return pool[chosen[place]] }, func() bool {
			for place := size - 1; place >= 0; place-- {
				if chosen[place]+1+(size-1-place)*gap < len(pool) {
					for chosen[place]++; place+1 < size; place++ {
						chosen[place+1] = chosen[place] + gap
					}
					return true
				}
			}
			return false
		})
	}
}

func permutations(a []py.V) step {
	pool := py.Collect(a[0])
	size := natural(py.IntOr(a[1], len(pool)), "r must be non-negative")
	order := make([]int, len(pool))
	for i := range order {
		order[i] = i
	}
	return selections(size, size <= len(pool), func(place int) py.V { return pool[order[place]] }, func() bool {
		// With the unused tail descending, the next whole permutation is the first that changes the head.
		slices.Reverse(order[size:])
		pivot := len(order) - 2
		for pivot >= 0 && order[pivot] > order[pivot+1] {
			pivot--
		}
		if pivot < 0 {
			return false
		}
		successor := len(order) - 1
		for order[successor] < order[pivot] {
			successor--
		}
		order[pivot], order[successor] = order[successor], order[pivot]
		slices.Reverse(order[pivot+1:])
		return true
	})
}
