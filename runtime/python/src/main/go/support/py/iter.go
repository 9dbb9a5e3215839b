package py

import (
	"iter"
	"slices"
)

// Iterator is a builtin iterator. Next gives nil at the end.
type Iterator interface {
	V
	Next() V
}

type funcIterator struct {
	class *Type
	next  func() V
}

// pairIterator is enumerate, or zip of two. A loop that unpacks its items makes no tuples.
type pairIterator struct {
	class *Type
	next  func() (first, second V)
}

func (it *pairIterator) Type() *Type { return it.class }

func (it *pairIterator) Next() V {
	if first, second := it.next(); first != nil {
		return NewTuple(first, second)
	}
	return nil
}

// NextPair unpacks the next item into two, and gives nil at the end.
func NextPair(it Iterator) (first, second V) {
	if pairs, ok := it.(*pairIterator); ok {
		return pairs.next()
	} else if items, ok := it.(*dictIterator); ok && items.part == dictItems {
		return items.nextEntry()
	}
	v := it.Next()
	if v == nil {
		return nil, nil
	}
	return Pair(v)
}

// classIterator adapts an object with a __next__ method. No program sees one.
type classIterator struct{ object V }

func (it *funcIterator) Type() *Type  { return it.class }
func (it *funcIterator) Next() V      { return it.next() }
func (it *classIterator) Type() *Type { return it.object.Type() }

func (it *classIterator) Next() (v V) {
	catching(StopIteration, func() { v = callSpecial(it.object, sNext) })
	return v
}

func NewIterator(t *Type, next func() V) Iterator { return &funcIterator{t, next} }

type sizedIterator struct {
	funcIterator
	left func() V
}

func (it *sizedIterator) Left() V { return it.left() }

// NewSizedIterator is NewIterator for a class that is Sized.
func NewSizedIterator(t *Type, next, left func() V) Iterator {
	return &sizedIterator{funcIterator{t, next}, left}
}

// Sized gives __length_hint__ to a class of iterators whose Go type has the method Left.
func (t *Type) Sized() {
	t.Def("__length_hint__()", func(a []V) V { return a[0].(interface{ Left() V }).Left() })
}

// coreIteratorTypes get their methods in init, since package variables cannot refer to code that refers to them.
var (
	coreIteratorTypes []*Type
	completeIterator  func(*Type)
)

func NewIteratorType(name string) *Type {
	t := NewType(name)
	if completeIterator == nil {
		coreIteratorTypes = append(coreIteratorTypes, t)
	} else {
		completeIterator(t)
	}
	return t
}

var (
	indexIteratorType    = NewIteratorType("iterator")
	callableIteratorType = NewIteratorType("callable_iterator")
	enumerateType        = NewIteratorType("enumerate")
	zipType              = NewIteratorType("zip")
	mapType              = NewIteratorType("map")
	filterType           = NewIteratorType("filter")
	reversedType         = NewIteratorType("reversed")
)

func Iter(v V) Iterator {
	switch x := v.(type) {
	case *List:
		return &itemIterator{listIteratorType, &x.Items, 0}
	case *Tuple:
		return &itemIterator{tupleIteratorType, &x.Items, 0}
	case *Range:
		return x.iterator()
	case *Str:
		return &strIterator{x.S}
	case *Dict:
		return dictView{dict: x, part: dictKeys}.forwards()
	case *Set:
		return x.iterator()
	case *Bytes:
		return &bytesIterator{data: &x.B}
	case *ByteArray:
		return &bytesIterator{data: &x.B}
	case Iterator:
		return x
	}
	object := iterObject(v)
	if it, ok := object.(Iterator); ok {
		return it
	}
	return &classIterator{object}
}

func isIterable(v V) bool { return v.Type().Lookup(sIter) != nil || v.Type().Lookup(sGetitem) != nil }

// iterObject is the builtin iter.
func iterObject(v V) V {
	hook := v.Type().Lookup(sIter)
	if hook == None || !isIterable(v) {
		panic(Errorf(TypeError, "'%s' object is not iterable", TypeName(v)))
	} else if hook == nil {
		return indexIterator(indexIteratorType, v, 0, 1)
	}
	it := callBound(hook, v, nil, nil)
	if it.Type().Lookup(sNext) == nil {
		panic(Errorf(TypeError, "iter() returned non-iterator of type '%s'", TypeName(it)))
	}
	return it
}

func indexIterator(t *Type, sequence V, i, step int) Iterator {
	left := func() V {
		switch {
		case i < 0:
			return I(0)
		case step < 0:
			return NewInt((i + 1) * boolToInt(i < Len(sequence)))
		case sequence.Type().Lookup(sLen) == nil:
			return NotImplemented
		}
		return NewInt(max(Len(sequence)-i, 0))
	}
	return NewSizedIterator(t, func() (v V) {
		if i < 0 {
			return nil
		}
		if e := Try(func() { v = GetItem(sequence, NewInt(i)) }); e == nil {
			i += step
		} else if i = -1; !e.Is(IndexError) && !e.Is(StopIteration) {
			panic(e)
		}
		return v
	}, left)
}

func Each(iterable V) iter.Seq[V] {
	return func(yield func(V) bool) {
		it := Iter(iterable)
		for v := it.Next(); v != nil && yield(v); {
			v = it.Next()
		}
	}
}

// Collect gives the items of an iterable in a new slice.
func Collect(iterable V) []V {
	if items, ok := itemsOf(iterable); ok {
		return slices.Clone(items)
	}
	var l List
	l.extend(iterable)
	return l.Items
}

// knownLength is the length of a builtin container, and 0 for any other iterable.
func knownLength(iterable V) int {
	switch x := iterable.(type) {
	case *Str, *Dict, *Set, *Bytes:
		return Len(iterable)
	case *Range:
		if n, ok := x.length().(Int); ok && n.Value() < 1<<31 {
			return n.Value()
		}
	}
	return 0
}

func nextOrStop(it Iterator) V {
	v := it.Next()
	if v == nil {
		panic(NewError(StopIteration))
	}
	return v
}

func iterators(iterables []V) []Iterator {
	its := make([]Iterator, len(iterables))
	for i, iterable := range iterables {
		its[i] = Iter(iterable)
	}
	return its
}

// advance fills items from the iterators, and gives the place of the first that has ended, or -1.
func advance(its []Iterator, items []V) int {
	for i, it := range its {
		if items[i] = it.Next(); items[i] == nil {
			return i
		}
	}
	return -1
}

func newZip(a []V) V {
	its, strict := iterators(a[0].(*Tuple).Items), flag(a[1])
	if len(its) == 2 && !strict {
		return &pairIterator{zipType, func() (V, V) {
			if first := its[0].Next(); first != nil {
				if second := its[1].Next(); second != nil {
					return first, second
				}
			}
			return nil, nil
		}}
	}
	mismatch := func(i int, how string) *Exception {
		if i == 1 {
			return Errorf(ValueError, "zip() argument 2 is %s than argument 1", how)
		}
		return Errorf(ValueError, "zip() argument %d is %s than arguments 1-%d", i+1, how, i)
	}
	return NewIterator(zipType, func() V {
		var room [4]V
		items := slices.Grow(room[:0], len(its))[:len(its)]
		ended := advance(its, items)
		switch {
		case ended < 0 && len(its) > 0:
			return NewTuple(items...)
		case strict && ended > 0:
			panic(mismatch(ended, "shorter"))
		}
		for i := 1; strict && i < len(its); i++ {
			if its[i].Next() != nil {
				panic(mismatch(i, "longer"))
			}
		}
		return nil
	})
}

func newMap(a []V) V {
	fn, its := a[0], iterators(a[1].(*Tuple).Items)
	if len(its) == 0 {
		panic(Errorf(TypeError, "map() must have at least two arguments."))
	}
	return NewIterator(mapType, func() V {
		var room [2]V
		items := slices.Grow(room[:0], len(its))[:len(its)]
		if advance(its, items) >= 0 {
			return nil
		}
		return Call(fn, items...)
	})
}

func init() {
	completeIterator = (*Type).Iterable
	for _, t := range coreIteratorTypes {
		t.Iterable()
	}
	zipType.New("(*iterables, strict=)", newZip)
	mapType.New("(function, /, *iterables)", newMap)
	for _, t := range []*Type{listIteratorType, tupleIteratorType} {
		t.Def("__reduce__()", func(a []V) V {
			return NewTuple(GetAttr(builtins, "iter"), NewTuple(NewList(a[0].(*itemIterator).rest()...)))
		})
	}
	for _, t := range append(dictIteratorTypes[:], listIteratorType, tupleIteratorType, listReverseType, rangeIteratorType,
		bigRangeIteratorType, strIteratorType, bytesIteratorType, setIteratorType, indexIteratorType, reversedType) {
		t.Sized()
	}
	enumerateType.Generic()
	enumerateType.New("(iterable, start=)", func(a []V) V {
		it, count := Iter(a[0]), I(-1)
		if a[1] != nil {
			count = Sub(Index(a[1]), I(1))
		}
		return &pairIterator{enumerateType, func() (V, V) {
			v := it.Next()
			if v == nil {
				return nil, nil
			}
			if i, ok := count.(Int); ok && Fits(i.Value()+1) {
				count = I(i.Value() + 1)
			} else {
				count = Add(count, I(1))
			}
			return count, v
		}}
	})
	filterType.New("(function, iterable, /)", func(a []V) V {
		fn, it := a[0], Iter(a[1])
		return NewIterator(filterType, func() V {
			for {
				if v := it.Next(); v == nil || fn == None && Truth(v) || fn != None && Truth(Call(fn, v)) {
					return v
				}
			}
		})
	})
	reversedType.New("(sequence, /)", func(a []V) V {
		t := a[0].Type()
		if hook := t.Lookup(sReversed); Given(hook) {
			return callBound(hook, a[0], nil, nil)
		} else if hook == None || t.Lookup(sGetitem) == nil {
			panic(Errorf(TypeError, "'%s' object is not reversible", TypeName(a[0])))
		}
		return indexIterator(reversedType, a[0], Len(a[0])-1, -1)
	})
}
