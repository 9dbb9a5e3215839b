package py

// Range has integers of any size.
type Range struct{ start, stop, step V }

type rangeIterator struct{ next, step, left int }

var (
	RangeType         = NewType("range").final()
	rangeIteratorType = NewIteratorType("range_iterator")
)

func (*Range) Type() *Type         { return RangeType }
func (*rangeIterator) Type() *Type { return rangeIteratorType }

func (it *rangeIterator) Next() V {
	if it.left == 0 {
		return nil
	}
	n := it.next
	it.next, it.left = n+it.step, it.left-1
	return I(n)
}

func (it *rangeIterator) Left() V { return NewInt(it.left) }

func (r *Range) length() V {
	if n := Neg(FloorDiv(Sub(r.start, r.stop), r.step)); Greater(n, I(0)) {
		return n
	}
	return I(0)
}

func (r *Range) at(i V) V { return Add(r.start, Mul(i, r.step)) }

func (r *Range) iterator() Iterator {
	start, stop, small := ints(r.start, r.stop)
	if step, ok := r.step.(Int); ok && small {
		return &rangeIterator{start, step.Value(), stepsBetween(start, stop, step.Value())}
	}
	i, length := I(0), r.length()
	return NewSizedIterator(bigRangeIteratorType, func() (v V) {
		if Less(i, length) {
			v, i = r.at(i), Add(i, I(1))
		}
		return v
	}, func() V { return Sub(length, i) })
}

var bigRangeIteratorType = NewIteratorType("longrange_iterator")

// comparesAsInt tells whether arithmetic can find a value among the items. Any other is compared with each.
func comparesAsInt(v V) bool {
	if o, ok := v.(*Object); ok && o.Type().Lookup(Eq.method()) != IntType.Lookup(Eq.method()) {
		return false
	}
	return rank(Unwrap(v)) == intRank
}

func (r *Range) has(v V) bool {
	if !comparesAsInt(v) {
		return yields(r, v)
	}
	distance := Sub(Index(v), r.start)
	i := FloorDiv(distance, r.step)
	return !Truth(Mod(distance, r.step)) && GreaterEq(i, I(0)) && Less(i, r.length())
}

func (r *Range) subscript(key V) V {
	if slice, ok := key.(*Slice); ok {
		start, stop, step := slice.indices(r.length())
		return &Range{r.at(start), r.at(stop), Mul(r.step, step)}
	}
	i, length := tryIndex(key), r.length()
	if i == nil {
		panic(Errorf(TypeError, "range indices must be integers or slices, not %s", TypeName(key)))
	} else if Less(i, I(0)) {
		i = Add(i, length)
	}
	if Less(i, I(0)) || !Less(i, length) {
		panic(Errorf(IndexError, "range object index out of range"))
	}
	return r.at(i)
}

// identity is the same for ranges that have the same items.
func (r *Range) identity() V {
	switch length := r.length(); length {
	case I(0):
		return NewTuple(length, None, None)
	case I(1):
		return NewTuple(length, r.start, None)
	default:
		return NewTuple(length, r.start, r.step)
	}
}

func init() {
	t := RangeType
	t.New("(start, stop=, step=, /)", func(a []V) V {
		if a[1] == nil {
			return &Range{I(0), Index(a[0]), I(1)}
		}
		r := &Range{Index(a[0]), Index(a[1]), I(1)}
		if a[2] != nil {
			if r.step = Index(a[2]); !Truth(r.step) {
				panic(Errorf(ValueError, "range() arg 3 must not be zero"))
			}
		}
		return r
	})
	t.Getter("start", func(v V) V { return v.(*Range).start })
	t.Getter("stop", func(v V) V { return v.(*Range).stop })
	t.Getter("step", func(v V) V { return v.(*Range).step })
	t.Def("__len__()", func(a []V) V { return a[0].(*Range).length() })
	t.Def("__bool__()", func(a []V) V { return Bool(Truth(a[0].(*Range).length())) })
	t.Def("__iter__()", func(a []V) V { return a[0].(*Range).iterator() })
	t.Def("__contains__(item, /)", func(a []V) V { return Bool(a[0].(*Range).has(a[1])) })
	t.Def("count(value, /)", func(a []V) V {
		if comparesAsInt(a[1]) {
			return I(boolToInt(a[0].(*Range).has(a[1])))
		}
		count := 0
		for item := range Each(a[0]) {
			count += boolToInt(Same(item, a[1]))
		}
		return I(count)
	})
	t.Def("__getitem__(key, /)", func(a []V) V { return a[0].(*Range).subscript(a[1]) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(a[0].(*Range).identity())) })
	t.Def("__eq__(other, /)", func(a []V) V {
		if other, ok := a[1].(*Range); ok {
			return Bool(Equal(a[0].(*Range).identity(), other.identity()))
		}
		return NotImplemented
	})
	t.Def("__reversed__()", func(a []V) V {
		r := a[0].(*Range)
		return (&Range{r.at(Sub(r.length(), I(1))), r.at(I(-1)), Neg(r.step)}).iterator()
	})
	t.Def("index(value, /)", func(a []V) V {
		r := a[0].(*Range)
		if !comparesAsInt(a[1]) {
			for item := range Each(r) {
				if Same(item, a[1]) {
					return FloorDiv(Sub(item, r.start), r.step)
				}
			}
			panic(Errorf(ValueError, "sequence.index(x): x not in sequence"))
		} else if !r.has(a[1]) {
			panic(Errorf(ValueError, "%s is not in range", Repr(a[1])))
		}
		return FloorDiv(Sub(Index(a[1]), r.start), r.step)
	})
	t.Def("__repr__()", func(a []V) V {
		r := a[0].(*Range)
		return NewStr("range(" + joinReprs([]V{r.start, r.stop, r.step}[:3-boolToInt(r.step == I(1))]) + ")")
	})
}
