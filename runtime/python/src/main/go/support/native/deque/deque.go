// Package deque is the module _deque: collections.deque, in a ring whose size is a power of two.
package deque

import (
	"cmp"
	"slices"
	"strconv"

	"joulebox/python/py"
)

var (
	dequeType    = py.NewType("collections.deque")
	iteratorType = py.NewIteratorType("_collections._deque_iterator")
)

type deque struct {
	ring       []py.V
	head, size int
	limit      int // -1 if there is none
	changes    int
	printing   bool
}

func (*deque) Type() *py.Type { return dequeType }

func (d *deque) Held() []py.V { return d.ring }

func (d *deque) at(i int) *py.V { return &d.ring[(d.head+i)&(len(d.ring)-1)] }

func (d *deque) items() []py.V {
	items := make([]py.V, d.size)
	for i := range items {
		items[i] = *d.at(i)
	}
	return items
}

func (d *deque) reset(items []py.V) {
	d.ring, d.head, d.size = nil, 0, 0
	d.changes++
	for _, item := range items {
		d.push(item, false)
	}
}

func (d *deque) push(item py.V, left bool) {
	if d.size == len(d.ring) {
		ring := make([]py.V, max(8, 2*d.size))
		copy(ring[copy(ring, d.ring[d.head:]):], d.ring[:d.head])
		d.ring, d.head = ring, 0
	}
	if left {
		d.head = (d.head - 1) & (len(d.ring) - 1)
		*d.at(0) = item
	} else {
		*d.at(d.size) = item
	}
	d.size++
	d.changes++
	if d.limit >= 0 && d.size > d.limit {
		d.pop(!left)
	}
}

func (d *deque) pop(left bool) (item py.V) {
	if d.size == 0 {
		panic(py.Errorf(py.IndexError, "pop from an empty deque"))
	}
	slot := d.at(d.size - 1)
	if left {
		slot = d.at(0)
		d.head = (d.head + 1) & (len(d.ring) - 1)
	}
	item, *slot = *slot, nil
	d.size--
	d.changes++
	return item
}

func (d *deque) extend(source py.V, left bool) {
	if py.Unwrap(source) == py.V(d) {
		source = d.list()
	}
	for item := range py.Each(source) {
		d.push(item, left)
	}
}

func (d *deque) index(key py.V) int {
	if _, isSlice := key.(*py.Slice); isSlice {
		panic(py.Errorf(py.TypeError, "sequence index must be integer, not 'slice'"))
	}
	i := py.AsInt(key)
	if i < 0 {
		i += d.size
	}
	if i < 0 || i >= d.size {
		panic(py.Errorf(py.IndexError, "deque index out of range"))
	}
	return i
}

// find gives the first place of an item from start up to stop, or -1. A comparison that changes the deque raises
// an error of the given class.
func (d *deque) find(item py.V, start, stop int, class *py.Type) int {
	for i, changes := start, d.changes; i < stop; i++ {
		isSame := py.Same(*d.at(i), item)
		if d.changes != changes {
			panic(py.Errorf(class, "deque mutated during iteration"))
		} else if isSame {
			return i
		}
	}
	return -1
}

func found(i int, item py.V) int {
	if i < 0 {
		panic(py.Errorf(py.ValueError, "%s is not in deque", py.Repr(item)))
	}
	return i
}

func (d *deque) remove(i int) {
	for ; i > 0; i-- {
		*d.at(i) = *d.at(i - 1)
	}
	d.pop(true)
}

func (d *deque) rotate(steps int) {
	if d.size < 2 {
		return
	}
	steps %= d.size
	for range max(steps, -steps) {
		d.push(d.pop(steps < 0), steps > 0)
	}
}

type iterator struct {
	*deque
	done, count, changesAtStart int
	backwards                   bool
}

func (d *deque) iterator(backwards bool) py.V { return &iterator{d, 0, d.size, d.changes, backwards} }

func (*iterator) Type() *py.Type { return iteratorType }

func (it *iterator) Left() py.V { return py.NewInt(it.count - it.done) }

func (it *iterator) Next() py.V {
	if it.changes != it.changesAtStart {
		it.done = it.count
		panic(py.Errorf(py.RuntimeError, "deque mutated during iteration"))
	}
	if it.done == it.count {
		return nil
	}
	if it.done++; it.backwards {
		return *it.at(it.count - it.done)
	}
	return *it.at(it.done - 1)
}

func (d *deque) list() *py.List { return &py.List{Items: d.items()} }

func (d *deque) with(items py.V) *deque {
	made := &deque{limit: d.limit}
	made.extend(items, false)
	return made
}

func (d *deque) maxlen() py.V {
	if d.limit < 0 {
		return py.None
	}
	return py.NewInt(d.limit)
}

func repr(a []py.V) py.V {
	d := py.Unwrap(a[0]).(*deque)
	if d.printing {
		return py.NewStr("[...]")
	}
	d.printing = true
	defer func() { d.printing = false }()
	text := py.AsString(py.GetAttr(a[0].Type(), "__name__")) + "(" + py.Repr(d.list())
	if d.limit >= 0 {
		text += ", maxlen=" + strconv.Itoa(d.limit)
	}
	return py.NewStr(text + ")")
}

func def(signature string, method func(d *deque, a []py.V) py.V) {
	dequeType.Def(signature, func(a []py.V) py.V { return method(a[0].(*deque), a) })
}

func defineChanges() {
	def("__init__(iterable=, maxlen=)", func(d *deque, a []py.V) py.V {
		if d.limit = py.IntOr(a[2], -1); py.Given(a[2]) && d.limit < 0 {
			panic(py.Errorf(py.ValueError, "maxlen must be non-negative"))
		}
		if d.reset(nil); a[1] != nil {
			d.extend(a[1], false)
		}
		return nil
	})
	for side, left := range map[string]bool{"": false, "left": true} {
		dequeType.Def("append"+side+"(x, /)", func(a []py.V) py.V { a[0].(*deque).push(a[1], left); return nil })
		dequeType.Def("pop"+side+"()", func(a []py.V) py.V { return a[0].(*deque).pop(left) })
		def("extend"+side+"(iterable, /)", func(d *deque, a []py.V) py.V { d.extend(a[1], left); return nil })
	}
	def("clear()", func(d *deque, _ []py.V) py.V { d.reset(nil); return nil })
	def("rotate(n=, /)", func(d *deque, a []py.V) py.V { d.rotate(py.IntOr(a[1], 1)); return nil })
	def("reverse()", func(d *deque, _ []py.V) py.V {
		items := d.items()
		slices.Reverse(items)
		d.reset(items)
		return nil
	})
	def("insert(i, x, /)", func(d *deque, a []py.V) py.V {
		if d.size == d.limit {
			panic(py.Errorf(py.IndexError, "deque already at its maximum size"))
		}
		list := d.list()
		py.CallMethod(list, "insert", a[1], a[2])
		d.reset(list.Items)
		return nil
	})
	def("remove(x, /)", func(d *deque, a []py.V) py.V {
		d.remove(found(d.find(a[1], 0, d.size, py.IndexError), a[1]))
		return nil
	})
	def("__setitem__(i, x, /)", func(d *deque, a []py.V) py.V { *d.at(d.index(a[1])) = a[2]; return nil })
	def("__delitem__(i, /)", func(d *deque, a []py.V) py.V { d.remove(d.index(a[1])); return nil })
	dequeType.DefRaw("__iadd__(other, /)", func(a []py.V) py.V {
		py.Unwrap(a[0]).(*deque).extend(a[1], false)
		return a[0]
	})
	dequeType.DefRaw("__imul__(n, /)", func(a []py.V) py.V {
		d := py.Unwrap(a[0]).(*deque)
		d.reset(py.Collect(py.Mul(d.list(), py.Index(a[1]))))
		return a[0]
	})
}

func defineQueries() {
	def("__len__()", func(d *deque, _ []py.V) py.V { return py.NewInt(d.size) })
	def("__getitem__(i, /)", func(d *deque, a []py.V) py.V { return *d.at(d.index(a[1])) })
	def("__contains__(x, /)", func(d *deque, a []py.V) py.V { return py.Bool(d.find(a[1], 0, d.size, py.RuntimeError) >= 0) })
	def("__iter__()", func(d *deque, _ []py.V) py.V { return d.iterator(false) })
	def("__reversed__()", func(d *deque, _ []py.V) py.V { return d.iterator(true) })
	def("count(x, /)", func(d *deque, a []py.V) py.V {
		count := 0
		for i := d.find(a[1], 0, d.size, py.RuntimeError); i >= 0; i = d.find(a[1], i+1, d.size, py.RuntimeError) {
			count++
		}
		return py.NewInt(count)
	})
	def("index(x, start=, stop=, /)", func(d *deque, a []py.V) py.V {
		slice := py.Resolved(py.NewSlice(cmp.Or(a[2], py.None), cmp.Or(a[3], py.None), py.None))
		bounds := py.Unpack(py.CallMethod(slice, "indices", py.NewInt(d.size)), 3)
		return py.NewInt(found(d.find(a[1], py.AsInt(bounds[0]), py.AsInt(bounds[1]), py.RuntimeError), a[1]))
	})
	for _, name := range []string{"copy()", "__copy__()"} {
		dequeType.DefRaw(name, func(a []py.V) py.V { return py.Call(a[0].Type(), a[0], py.Unwrap(a[0]).(*deque).maxlen()) })
	}
	dequeType.DefRaw("__reduce__()", func(a []py.V) py.V {
		args := py.NewTuple()
		if limit := py.Unwrap(a[0]).(*deque).maxlen(); limit != py.None {
			args = py.NewTuple(args, limit)
		}
		return py.NewTuple(a[0].Type(), args, py.CallMethod(a[0], "__getstate__"), py.Iter(a[0]))
	})
	for _, name := range []string{"__mul__", "__rmul__"} {
		def(name+"(n, /)", func(d *deque, a []py.V) py.V { return d.with(py.Mul(d.list(), a[1])) })
	}
	withDeque := func(name string, operation func(d *deque, other *py.List) py.V) {
		def(name+"(other, /)", func(d *deque, a []py.V) py.V {
			if other, ok := py.Unwrap(a[1]).(*deque); ok {
				return operation(d, other.list())
			}
			return py.NotImplemented
		})
	}
	withDeque("__add__", func(d *deque, other *py.List) py.V { return d.with(py.Add(d.list(), other)) })
	for name, relation := range map[string]func(a, b py.V) bool{
		"__eq__": py.Equal, "__lt__": py.Less, "__le__": py.LessEq, "__gt__": py.Greater, "__ge__": py.GreaterEq,
	} {
		withDeque(name, func(d *deque, other *py.List) py.V { return py.Bool(relation(d.list(), other)) })
	}
}

func init() {
	py.Register("_deque", func(m *py.Module) {
		dequeType.New("(*args, **kw)", func([]py.V) py.V { return &deque{limit: -1} })
		defineChanges()
		defineQueries()
		dequeType.DefRaw("__repr__()", repr)
		dequeType.Getter("maxlen", func(self py.V) py.V { return self.(*deque).maxlen() })
		dequeType.Set("__hash__", py.None)
		dequeType.Generic()
		iteratorType.Sized()
		m.Set("deque", dequeType)
	})
}
