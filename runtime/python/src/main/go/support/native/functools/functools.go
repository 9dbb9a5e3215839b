// Package functools is the module _functools: reduce, and the cache behind lru_cache.
package functools

import "joulebox/python/py"

var memoType = py.NewType("functools._lru_cache_wrapper")

// An entry is in a ring that runs from the least to the most recently used.
type entry struct {
	key            py.Hashed
	result         py.V
	earlier, later *entry
}

func (*entry) Type() *py.Type { return memoType }

func (e *entry) unlink() { e.earlier.later, e.later.earlier = e.later, e.earlier }

type memo struct {
	function     py.V
	limit        int // -1 if there is none, and then the table holds results, not entries
	typed        bool
	table        *py.Dict
	ring         entry
	hits, misses int
}

func (*memo) Type() *py.Type { return memoType }

func (m *memo) clear() {
	m.table, m.hits, m.misses = py.NewDict(), 0, 0
	m.ring.earlier, m.ring.later = &m.ring, &m.ring
}

func (m *memo) makeLatest(e *entry) {
	e.earlier, e.later = m.ring.earlier, &m.ring
	e.earlier.later, m.ring.earlier = e, e
}

func (m *memo) key(args *py.Tuple, keywords *py.Dict) py.V {
	if keywords == nil && !m.typed {
		if len(args.Items) == 1 {
			switch args.Items[0].(type) {
			case py.Int, *py.Str:
				return args.Items[0]
			}
		}
		return args
	}
	// The cache itself is the separator, since no call's arguments start a second part with it.
	parts := append(append([]py.V{}, args.Items...), m)
	if keywords != nil {
		for name, value := range keywords.All() {
			parts = append(parts, name, value)
		}
	}
	if m.typed {
		for _, part := range parts {
			parts = append(parts, part.Type())
		}
	}
	return &py.Tuple{Items: parts}
}

func call(a []py.V) py.V {
	m, args := a[0].(*memo), a[1].(*py.Tuple)
	keywords, _ := a[2].(*py.Dict)
	if m.limit == 0 {
		m.misses++
		return py.Apply(m.function, args.Items, keywords)
	}
	key := py.NewHashed(m.key(args, keywords))
	if known := key.In(m.table); known != nil {
		m.hits++
		e, bounded := known.(*entry)
		if !bounded {
			return known
		}
		e.unlink()
		m.makeLatest(e)
		return e.result
	}
	m.misses++
	result := py.Apply(m.function, args.Items, keywords)
	if m.limit < 0 {
		key.Put(m.table, result)
	} else if key.In(m.table) == nil {
		if m.table.Len() == m.limit {
			oldest := m.ring.later
			oldest.unlink()
			oldest.key.Put(m.table, nil)
		}
		e := &entry{key: key, result: result}
		m.makeLatest(e)
		key.Put(m.table, e)
	}
	return result
}

func reduce(a []py.V) py.V {
	result := a[2]
	for item := range py.Each(a[1]) {
		if result == nil {
			result = item
		} else {
			result = py.Call(a[0], result, item)
		}
	}
	if result == nil {
		panic(py.Errorf(py.TypeError, "reduce() of empty iterable with no initial value"))
	}
	return result
}

func init() {
	py.Register("_functools", func(m *py.Module) {
		memoType.New("(function, limit, typed, /)", func(a []py.V) py.V {
			made := &memo{function: a[0], limit: py.AsInt(a[1]), typed: py.Truth(a[2])}
			made.clear()
			return made
		})
		memoType.Def("__call__(*args, **kw)", call)
		memoType.Def("cache_clear()", func(a []py.V) py.V { a[0].(*memo).clear(); return nil })
		memoType.Def("_statistics()", func(a []py.V) py.V {
			cache := a[0].(*memo)
			return py.NewTuple(py.NewInt(cache.hits), py.NewInt(cache.misses), py.NewInt(cache.table.Len()))
		})
		m.Set("Memo", memoType)
		m.Def("reduce(function, iterable, initial=, /)", reduce)
	})
}
