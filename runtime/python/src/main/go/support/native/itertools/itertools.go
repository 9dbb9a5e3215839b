// Package itertools is the module itertools. Each tool is a class whose instances hold a closure.
package itertools

import (
	"strings"

	"joulebox/python/py"
)

// A step returns the next item, or nil at the end.
type step = func() py.V

type tool struct {
	class *py.Type
	next  step
}

// A shown tool has a repr, which gives the arguments that would make it as it is now.
type shown struct {
	tool
	arguments func() []py.V
}

func (t *tool) Type() *py.Type { return t.class }

func (t *tool) Next() py.V { return t.next() }

func define(m *py.Module, signature string, start func(a []py.V) step) *py.Type {
	return defineClass(m, signature, func(class *py.Type, a []py.V) py.V { return &tool{class, start(a)} })
}

func defineShown(m *py.Module, signature string, start func(a []py.V) (step, func() []py.V)) *py.Type {
	class := defineClass(m, signature, func(class *py.Type, a []py.V) py.V {
		next, arguments := start(a)
		return &shown{tool{class, next}, arguments}
	})
	class.DefRaw("__repr__()", func(a []py.V) py.V {
		listed := py.Repr(py.NewList(py.Unwrap(a[0]).(*shown).arguments()...))
		return py.NewStr(a[0].Type().Name + "(" + listed[1:len(listed)-1] + ")")
	})
	return class
}

func defineClass(m *py.Module, signature string, create func(class *py.Type, a []py.V) py.V) *py.Type {
	name, parameters, _ := strings.Cut(signature, "(")
	class := py.NewType("itertools." + name)
	class.New("("+parameters, func(a []py.V) py.V { return create(class, a) })
	class.Iterable()
	m.Set(name, class)
	return class
}

func or(v, fallback py.V) py.V {
	if v == nil {
		return fallback
	}
	return v
}

func count(a []py.V) (step, func() []py.V) {
	next, stride := or(a[0], py.NewInt(0)), or(a[1], py.NewInt(1))
	arguments := func() []py.V {
		if stride == py.I(1) {
			return []py.V{next}
		}
		return []py.V{next, stride}
	}
	return func() (item py.V) {
		item, next = next, py.Add(next, stride)
		return item
	}, arguments
}

func cycle(a []py.V) step {
	source, i := py.Iter(a[0]), -1
	var seen []py.V
	return func() py.V {
		if i < 0 {
			if item := source.Next(); item != nil {
				seen = append(seen, item)
				return item
			}
		}
		if len(seen) == 0 {
			return nil
		}
		i = (i + 1) % len(seen)
		return seen[i]
	}
}

func repeat(a []py.V) (step, func() []py.V) {
	item, endless, left := a[0], a[1] == nil, py.IntOr(a[1], 0)
	arguments := func() []py.V {
		if endless {
			return []py.V{item}
		}
		return []py.V{item, py.NewInt(max(left, 0))}
	}
	return func() py.V {
		if left--; endless || left >= 0 {
			return item
		}
		return nil
	}, arguments
}

func accumulate(a []py.V) step {
	source, combine := py.Iter(a[0]), a[1]
	var total py.V
	pending := py.Given(a[2])
	if pending {
		total = a[2]
	}
	return func() py.V {
		if pending {
			pending = false
			return total
		}
		switch item := source.Next(); {
		case item == nil:
			return nil
		case total == nil:
			total = item
		case py.Given(combine):
			total = py.Call(combine, total, item)
		default:
			total = py.Add(total, item)
		}
		return total
	}
}

func chain(a []py.V) step {
	sources := py.Iter(a[0])
	var current py.Iterator
	return func() py.V {
		for {
			if current != nil {
				if item := current.Next(); item != nil {
					return item
				}
			}
			source := sources.Next()
			if current = nil; source == nil {
				return nil
			}
			current = py.Iter(source)
		}
	}
}

func compress(a []py.V) step {
	data, selectors := py.Iter(a[0]), py.Iter(a[1])
	return func() py.V {
		for item := data.Next(); item != nil; item = data.Next() {
			if selector := selectors.Next(); selector == nil {
				break
			} else if py.Truth(selector) {
				return item
			}
		}
		return nil
	}
}

// skipping drops the items for which the predicate gives unwanted: all of them, or only those at the start.
func skipping(unwanted, onlyAtStart bool) func([]py.V) step {
	return func(a []py.V) step {
		predicate, source, testing := a[0], py.Iter(a[1]), true
		return func() py.V {
			for {
				item := source.Next()
				if item == nil || !testing {
					return item
				}
				verdict := item
				if predicate != py.None {
					verdict = py.Call(predicate, item)
				}
				if py.Truth(verdict) != unwanted {
					testing = !onlyAtStart
					return item
				}
			}
		}
	}
}

func takeWhile(a []py.V) step {
	predicate, source, open := a[0], py.Iter(a[1]), true
	return func() py.V {
		if open {
			if item := source.Next(); item != nil && py.Truth(py.Call(predicate, item)) {
				return item
			}
		}
		open = false
		return nil
	}
}

func slice(a []py.V) step {
	first, last := a[1], a[2]
	if last == nil {
		first, last = nil, first
	}
	wanted, stop, stride := py.IntOr(first, 0), py.IntOr(last, 1<<62), py.IntOr(a[3], 1)
	switch {
	case stop < 0:
		panic(py.Errorf(py.ValueError, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
	case wanted < 0:
		panic(py.Errorf(py.ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."))
	case stride < 1:
		panic(py.Errorf(py.ValueError, "Step for islice() must be a positive integer or None."))
	}
	source, taken := py.Iter(a[0]), 0
	return func() py.V {
		for ; taken < wanted; taken++ {
			if source.Next() == nil {
				return nil
			}
		}
		if taken >= stop {
			return nil
		}
		taken++
		wanted = min(wanted+stride, stop)
		return source.Next()
	}
}

func starMap(a []py.V) step {
	function, source := a[0], py.Iter(a[1])
	return func() py.V {
		if args := source.Next(); args != nil {
			return py.Apply(function, py.Collect(args), nil)
		}
		return nil
	}
}

func pairwise(a []py.V) step {
	source := py.Iter(a[0])
	var latest py.V
	return func() py.V {
		earlier := latest
		if earlier == nil {
			if earlier = source.Next(); earlier == nil {
				return nil
			}
		}
		if latest = source.Next(); latest == nil {
			return nil
		}
		return py.NewTuple(earlier, latest)
	}
}

func batched(a []py.V) step {
	source, size := py.Iter(a[0]), py.AsInt(a[1])
	if size < 1 {
		panic(py.Errorf(py.ValueError, "n must be at least one"))
	}
	return func() py.V {
		var batch []py.V
		for len(batch) < size {
			item := source.Next()
			if item == nil {
				break
			}
			batch = append(batch, item)
		}
		if batch == nil {
			return nil
		}
		return &py.Tuple{Items: batch}
	}
}

func zipLongest(a []py.V) step {
	var sources []py.Iterator
	for _, source := range a[0].(*py.Tuple).Items {
		sources = append(sources, py.Iter(source))
	}
	filler, live := or(a[1], py.None), len(sources)
	return func() py.V {
		row := make([]py.V, len(sources))
		for i, source := range sources {
			if source != nil {
				if row[i] = source.Next(); row[i] == nil {
					sources[i] = nil
					live--
				}
			}
			row[i] = or(row[i], filler)
		}
		if live == 0 {
			return nil
		}
		return &py.Tuple{Items: row}
	}
}

var (
	grouperType = py.NewIteratorType("itertools._grouper")
	teeType     = py.NewIteratorType("itertools._tee")
)

func groupBy(a []py.V) step {
	source, keyOf := py.Iter(a[0]), a[1]
	var item, itemKey, groupKey py.V // item is read but not yet given out
	groups := 0
	peek := func() bool {
		if item == nil {
			item = source.Next()
			if itemKey = item; item != nil && py.Given(keyOf) {
				itemKey = py.Call(keyOf, item)
			}
		}
		return item != nil
	}
	return func() py.V {
		groups++
		for peek() && groupKey != nil && py.Same(groupKey, itemKey) {
			item = nil
		}
		if item == nil {
			return nil
		}
		groupKey = itemKey
		group := groups
		return py.NewTuple(groupKey, py.NewIterator(grouperType, func() (member py.V) {
			if group == groups && peek() && py.Same(groupKey, itemKey) {
				member, item = item, nil
			}
			return member
		}))
	}
}

func tee(a []py.V) py.V {
	type link struct {
		item py.V
		next *link
	}
	source, start, copies := py.Iter(a[0]), &link{}, py.IntOr(a[1], 2)
	if copies < 0 {
		panic(py.Errorf(py.ValueError, "n must be >= 0"))
	}
	readers := make([]py.V, copies)
	for i := range readers {
		at := start
		readers[i] = py.NewIterator(teeType, func() py.V {
			if at.next == nil {
				item := source.Next()
				if item == nil {
					return nil
				}
				at.next = &link{item: item}
			}
			at = at.next
			return at.item
		})
	}
	return &py.Tuple{Items: readers}
}

func init() {
	py.Register("itertools", func(m *py.Module) {
		defineShown(m, "count(start=, step=)", count)
		define(m, "cycle(iterable, /)", cycle)
		defineShown(m, "repeat(object, times=)", repeat).Def("__length_hint__()", func(a []py.V) py.V {
			arguments := a[0].(*shown).arguments()
			if len(arguments) == 1 {
				panic(py.Errorf(py.TypeError, "len() of unsized object"))
			}
			return arguments[1]
		})
		define(m, "accumulate(iterable, func=, *, initial=)", accumulate)
		chainType := define(m, "chain(*iterables)", chain)
		chainType.StaticMethod("from_iterable(iterable, /)", func(a []py.V) py.V { return &tool{chainType, chain(a)} })
		define(m, "compress(data, selectors)", compress)
		define(m, "dropwhile(predicate, iterable, /)", skipping(true, true))
		define(m, "filterfalse(predicate, iterable, /)", skipping(true, false))
		define(m, "takewhile(predicate, iterable, /)", takeWhile)
		define(m, "islice(iterable, start, stop=, step=, /)", slice)
		define(m, "starmap(function, iterable, /)", starMap)
		define(m, "pairwise(iterable, /)", pairwise)
		define(m, "batched(iterable, n)", batched)
		define(m, "zip_longest(*iterables, fillvalue=)", zipLongest)
		define(m, "groupby(iterable, key=)", groupBy)
		define(m, "product(*iterables, repeat=)", product)
		define(m, "permutations(iterable, r=)", permutations)
		define(m, "combinations(iterable, r)", combinations(1))
		define(m, "combinations_with_replacement(iterable, r)", combinations(0))
		m.Def("tee(iterable, n=, /)", tee)
	})
}
