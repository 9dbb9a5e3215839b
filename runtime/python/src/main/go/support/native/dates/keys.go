package dates

import (
	"joulebox/python/internal/shortcut"
	"joulebox/python/py"
)

// These serve dates as the keys of a sort, a set or a dictionary.

// rank goes by the clock if all have one zone, and otherwise needs each offset to be fixed.
func (l *library) rank(instances []py.V) ([]int, bool) {
	ranks := make([]int, len(instances))
	_, first := l.read(instances[0])
	base, isFixed := l.offset(first)
	for i, v := range instances {
		m, zone := l.read(v)
		if ranks[i] = m.count(); zone != first {
			offset, ok := l.offset(zone)
			if !ok || !isFixed {
				return nil, false
			}
			ranks[i] -= offset - base
		}
	}
	return ranks, true
}

func (l *library) rankSpans(instances []py.V) (ranks []int, ok bool) {
	ranks = make([]int, len(instances))
	for i, v := range instances {
		if ranks[i], ok = l.readSpan(v); !ok {
			break
		}
	}
	return ranks, ok
}

func hashOfSpan(span int) py.V { return py.NewInt(py.Hash(py.NewTuple(split(span)))) }

// hashOfState takes the first bytes of what pickle stores.
func hashOfState(m moment, size int) py.V {
	state := [...]byte{byte(m[0] >> 8), byte(m[0]), byte(m[1]), byte(m[2]), byte(m[3]), byte(m[4]), byte(m[5]), byte(m[6] >> 16), byte(m[6] >> 8), byte(m[6])}
	return py.NewInt(py.Hash(py.NewBytes(state[:size])))
}

// defineHashes gives what the methods give, since a subclass's instance must hash alike.
func (l *library) defineHashes() {
	shortcut.Method(l.span, "__hash__()", func(a []py.V) py.V {
		if span, ok := l.readSpan(a[0]); ok {
			return hashOfSpan(span)
		}
		return nil
	})
	l.getter(l.date, "__hash__()", func(m moment, _ py.V, _ []py.V) py.V { return hashOfState(m, 4) })
	l.getter(l.datetime, "__hash__()", func(m moment, zone py.V, _ []py.V) py.V {
		if zone == py.None {
			return hashOfState(m, 10)
		} else if offset, ok := l.offset(zone); ok {
			return hashOfSpan(m.count() - offset)
		}
		return nil
	})
}
