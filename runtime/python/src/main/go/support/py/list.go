package py

import "slices"

type (
	List  struct{ Items []V }
	Tuple struct{ Items []V }
)

var (
	ListType   = NewType("list")
	TupleType  = NewType("tuple")
	emptyTuple = &Tuple{}

	listIteratorType  = NewIteratorType("list_iterator")
	tupleIteratorType = NewIteratorType("tuple_iterator")
	listReverseType   = NewIteratorType("list_reverseiterator")
)

func (*List) Type() *Type  { return ListType }
func (*Tuple) Type() *Type { return TupleType }

//go:noinline
func NewList(items ...V) *List {
	if len(items) == 0 {
		return &List{}
	}
	copied := make([]V, len(items))
	copy(copied, items)
	return &List{copied}
}

func (l *List) append(v V) {
	if cap(l.Items) == 0 {
		l.Items = make([]V, 0, 4)
	}
	l.Items = append(l.Items, v)
}

func (t *Tuple) concat(other *Tuple) *Tuple {
	var room [4]V
	if len(t.Items)+len(other.Items) <= len(room) {
		return NewTuple(append(append(room[:0], t.Items...), other.Items...)...)
	}
	return &Tuple{slices.Concat(t.Items, other.Items)}
}

// NewTuple allocates a short tuple and its items as one block.
//
//go:noinline
func NewTuple(items ...V) *Tuple {
	switch len(items) {
	case 0:
		return emptyTuple
	case 1:
		block := &struct {
			Tuple
			room [1]V
		}{room: [1]V{items[0]}}
		block.Items = block.room[:]
		return &block.Tuple
	case 2:
		block := &struct {
			Tuple
			room [2]V
		}{room: [2]V{items[0], items[1]}}
		block.Items = block.room[:]
		return &block.Tuple
	case 3:
		block := &struct {
			Tuple
			room [3]V
		}{room: [3]V{items[0], items[1], items[2]}}
		block.Items = block.room[:]
		return &block.Tuple
	case 4:
		block := &struct {
			Tuple
			room [4]V
		}{room: [4]V(items)}
		block.Items = block.room[:]
		return &block.Tuple
	}
	copied := make([]V, len(items))
	copy(copied, items)
	return &Tuple{copied}
}

// itemIterator sees the changes to a list.
type itemIterator struct {
	class *Type
	items *[]V
	next  int
}

func (it *itemIterator) Type() *Type { return it.class }

func (it *itemIterator) Next() V {
	if items := *it.items; uint(it.next) < uint(len(items)) {
		it.next++
		return items[it.next-1]
	}
	it.items = &emptyTuple.Items
	return nil
}

func (it *itemIterator) rest() []V { return (*it.items)[min(it.next, len(*it.items)):] }
func (it *itemIterator) Left() V   { return I(len(it.rest())) }

// listReverser ends if the list has shrunk below its place.
type listReverser struct {
	list *List
	left int
}

func (*listReverser) Type() *Type { return listReverseType }

func (it *listReverser) Next() V {
	if it.left--; uint(it.left) < uint(len(it.list.Items)) {
		return it.list.Items[it.left]
	}
	it.left = 0
	return nil
}

func (it *listReverser) Left() V { return I(it.left * boolToInt(it.left <= len(it.list.Items))) }

func (l *List) extend(iterable V) {
	if items, ok := itemsOf(iterable); ok {
		l.Items = append(l.Items, items...)
		return
	}
	if Unwrap(iterable) == V(l) {
		iterable = &Tuple{Collect(iterable)}
	}
	if n := knownLength(iterable); n > 0 && len(l.Items) == 0 {
		l.Items = make([]V, 0, n)
	}
	if s, ok := iterable.(*Str); ok && s.IsASCII() {
		for i := range len(s.S) {
			l.Items = append(l.Items, &asciiChars[s.S[i]&0x7f])
		}
		return
	}
	for it := Iter(iterable); ; {
		v := it.Next()
		if v == nil {
			return
		}
		l.append(v)
	}
}

// store deletes if v is nil.
func (l *List) store(key, v V) {
	key = Resolved(key)
	slice, isSlice := key.(*Slice)
	switch {
	case isSlice && v == nil:
		l.Items = remove(l.Items, slice.span(len(l.Items)))
	case isSlice:
		if !isIterable(v) {
			panic(Errorf(TypeError, "can only assign an iterable"))
		}
		values := Collect(v)
		l.Items = replace(l.Items, slice.span(len(l.Items)), values)
	case v == nil:
		l.removeAt(position(key, len(l.Items), "list", "list assignment index"))
	default:
		l.Items[position(key, len(l.Items), "list", "list assignment index")] = v
	}
}

func (l *List) removeAt(i int) V {
	v, last := l.Items[i], len(l.Items)-1
	switch i {
	case last:
		l.Items[last], l.Items = nil, l.Items[:last]
	case 0:
		l.Items[0], l.Items = nil, l.Items[1:]
	default:
		l.Items = slices.Delete(l.Items, i, i+1)
	}
	return v
}

func repeatItems(v V, n int) []V {
	items, _ := itemsOf(v)
	return slices.Repeat(items, repeatCount(n, 4*len(items)))
}

// defineItems defines what lists and tuples share.
func defineItems(t *Type, wrap func([]V) V, notFound func(V) *Exception) {
	defineSequence(t, func(v V, n int) V {
		if n == 1 && t == TupleType {
			return v
		}
		return wrap(repeatItems(v, n))
	})
	t.Generic()
	t.Def("__add__(other, /)", func(a []V) V {
		if !IsInstance(a[1], t) {
			return NotImplemented
		}
		first, _ := itemsOf(a[0])
		second, _ := itemsOf(Unwrap(a[1]))
		return wrap(slices.Concat(first, second))
	})
	t.Def("index(value, start=, stop=, /)", func(a []V) V {
		items, _ := itemsOf(a[0])
		live := &items
		if l, ok := a[0].(*List); ok {
			live = &l.Items
		}
		i := indexOf(live, a[1], clamp(a[2], 0, len(items)), clamp(a[3], len(items), len(items)))
		if i < 0 {
			panic(notFound(a[1]))
		}
		return I(i)
	})
	t.Def("count(value, /)", func(a []V) V {
		count := 0
		for item := range Each(a[0]) {
			count += boolToInt(Same(item, a[1]))
		}
		return I(count)
	})
}

func init() {
	defineItems(TupleType, func(items []V) V { return &Tuple{items} },
		func(V) *Exception { return Errorf(ValueError, "tuple.index(x): x not in tuple") })
	TupleType.New("(iterable=, /)", func(a []V) V {
		if a[0] == nil {
			return emptyTuple
		} else if tuple, ok := a[0].(*Tuple); ok {
			return tuple
		}
		if l, ok := a[0].(*List); ok {
			return NewTuple(l.Items...)
		}
		return &Tuple{Collect(a[0])}
	})
	TupleType.Def("__hash__()", func(a []V) V { return NewInt(Hash(a[0])) })
	defineList(ListType)
}

func defineList(t *Type) {
	defineItems(t, func(items []V) V { return &List{items} },
		func(v V) *Exception { return Errorf(ValueError, "%s is not in list", Repr(v)) })
	t.New("(*args, **kw)", func([]V) V { return &List{} })
	t.direct = newBuiltin("list(iterable=, /)", func(a []V) V {
		l := &List{}
		if a[0] != nil {
			l.extend(a[0])
		}
		return l
	})
	t.direct.parse()
	t.Set("__hash__", None)
	t.Def("__init__(iterable=, /)", func(a []V) V {
		l := a[0].(*List)
		if l.Items = nil; a[1] != nil {
			l.extend(a[1])
		}
		return None
	})
	t.Def("__setitem__(key, value, /)", func(a []V) V { a[0].(*List).store(a[1], a[2]); return nil })
	t.Def("__delitem__(key, /)", func(a []V) V { a[0].(*List).store(a[1], nil); return nil })
	t.DefRaw("__iadd__(other, /)", func(a []V) V { Unwrap(a[0]).(*List).extend(a[1]); return a[0] })
	t.DefRaw("__imul__(count, /)", func(a []V) V {
		l := Unwrap(a[0]).(*List)
		l.Items = repeatItems(l, AsInt(a[1]))
		return a[0]
	})
	t.Def("__reversed__()", func(a []V) V { return &listReverser{a[0].(*List), Len(a[0])} })
	t.Def("append(object, /)", func(a []V) V { ListAppend(a[0], a[1]); return nil })
	t.Def("extend(iterable, /)", func(a []V) V { a[0].(*List).extend(a[1]); return nil })
	t.Def("clear()", func(a []V) V { a[0].(*List).Items = nil; return nil })
	t.Def("copy()", func(a []V) V { return NewList(a[0].(*List).Items...) })
	t.Def("reverse()", func(a []V) V { slices.Reverse(a[0].(*List).Items); return nil })
	t.Def("sort(*, key=, reverse=)", func(a []V) V { a[0].(*List).Sort(a[1], flag(a[2])); return nil })
	t.Def("insert(index, object, /)", func(a []V) V {
		l, index := a[0].(*List), Index(a[1])
		l.Items = slices.Insert(l.Items, clamp(index, 0, len(l.Items)), a[2])
		return None
	})
	t.Def("pop(index=, /)", func(a []V) V {
		l := a[0].(*List)
		if len(l.Items) == 0 {
			panic(Errorf(IndexError, "pop from empty list"))
		} else if a[1] == nil {
			return l.removeAt(len(l.Items) - 1)
		}
		index := Index(a[1])
		return l.removeAt(position(index, len(l.Items), "list", "pop index"))
	})
	t.Def("remove(value, /)", func(a []V) V {
		l := a[0].(*List)
		i := indexOf(&l.Items, a[1], 0, len(l.Items))
		if i < 0 {
			panic(Errorf(ValueError, "list.remove(x): x not in list"))
		} else if i < len(l.Items) { // The comparison may have shortened the list.
			l.removeAt(i)
		}
		return None
	})
}
