package py

import "slices"

type Slice struct{ Start, Stop, Step V }

var SliceType = NewType("slice").final()

func (*Slice) Type() *Type { return SliceType }

func NewSlice(start, stop, step V) V { return &Slice{start, stop, step} }

// GetSlice is v[start:stop], without making a slice object for a string or a list.
func GetSlice(v, start, stop V) V {
	switch x := v.(type) {
	case *Str:
		from := clamp(start, 0, x.Len())
		return x.Slice(from, max(from, clamp(stop, x.Len(), x.Len())))
	case *List:
		if isPlainBound(start) && isPlainBound(stop) {
			from := clamp(start, 0, len(x.Items))
			return &List{slices.Clone(x.Items[from:max(from, clamp(stop, len(x.Items), len(x.Items)))])}
		}
	}
	return getItem(v, &Slice{start, stop, None})
}

func isPlainBound(v V) bool {
	_, isInt := v.(Int)
	return isInt || IsNone(v)
}

// Resolved gives a subscript that runs no more code of the program. A sequence that can change must read its length
// after this, since __index__ may change it.
func Resolved(key V) V {
	if s, ok := key.(*Slice); ok {
		if isPlainBound(s.Start) && isPlainBound(s.Stop) && isPlainBound(s.Step) {
			return key
		}
		step := exactBound(s.Step, None)
		return &Slice{exactBound(s.Start, None), exactBound(s.Stop, None), step}
	} else if n := tryIndex(key); n != nil {
		return n
	}
	return key
}

// exactBound reads an optional index of any size.
func exactBound(v, otherwise V) V {
	if !Given(v) {
		return otherwise
	} else if n := tryIndex(v); n != nil {
		return n
	}
	panic(Errorf(TypeError, "slice indices must be integers or None or have an __index__ method"))
}

// indices is span for a length and bounds of any size.
func (s *Slice) indices(length V) (start, stop, step V) {
	if step = exactBound(s.Step, I(1)); !Truth(step) {
		panic(Errorf(ValueError, "slice step cannot be zero"))
	}
	low, high := V(I(0)), length
	first, last := low, high
	if Less(step, I(0)) {
		low, high = I(-1), Sub(length, I(1))
		first, last = high, low
	}
	bound := func(v, otherwise V) V {
		i := exactBound(v, nil)
		if i == nil {
			return otherwise
		} else if Less(i, I(0)) {
			i = Add(i, length)
		}
		if Less(i, low) {
			return low
		} else if Less(high, i) {
			return high
		}
		return i
	}
	return bound(s.Start, first), bound(s.Stop, last), step
}

// A span is the places that a slice selects in a sequence of known length.
type span struct{ start, stop, step, count int }

// sliceBound reads an optional index, and cuts a huge one down to size.
func sliceBound(v V, otherwise int) int {
	if i, ok := v.(Int); ok {
		return i.Value()
	} else if !Given(v) {
		return otherwise
	}
	n := exactBound(v, nil)
	if huge, ok := n.(*BigInt); ok {
		return huge.Value.Sign() * (smallLimit - 1)
	}
	return n.(Int).Value()
}

// clamp reads an optional index into n items, and brings it between 0 and n.
func clamp(v V, otherwise, n int) int {
	i := sliceBound(v, otherwise)
	if i < 0 {
		i += n
	}
	return min(max(i, 0), n)
}

func (s *Slice) span(n int) span {
	step := sliceBound(s.Step, 1)
	if step == 0 {
		panic(Errorf(ValueError, "slice step cannot be zero"))
	}
	if step > 0 {
		start, stop := clamp(s.Start, 0, n), clamp(s.Stop, n, n)
		return span{start, stop, step, stepsBetween(start, stop, step)}
	}
	bound := func(v V, otherwise int) int {
		i := sliceBound(v, otherwise)
		if i < 0 {
			i += n
		}
		return min(max(i, -1), n-1)
	}
	start, stop := bound(s.Start, n), bound(s.Stop, -n-1)
	return span{start, stop, step, stepsBetween(start, stop, step)}
}

func stepsBetween(start, stop, step int) int {
	if step < 0 {
		start, stop, step = stop, start, -step
	}
	if start >= stop {
		return 0
	}
	if step == 1 {
		return stop - start
	}
	return (stop-start-1)/step + 1
}

func pick[T any](items []T, s span) []T {
	out := make([]T, s.count)
	for i := range out {
		out[i] = items[s.start+i*s.step]
	}
	return out
}

func replace[T any](items []T, s span, values []T) []T {
	if s.step == 1 {
		return slices.Replace(items, s.start, s.start+s.count, values...)
	}
	if len(values) != s.count {
		panic(Errorf(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(values), s.count))
	}
	for i, v := range values {
		items[s.start+i*s.step] = v
	}
	return items
}

func remove[T any](items []T, s span) []T {
	if s.step == 1 {
		return slices.Delete(items, s.start, s.start+s.count)
	}
	kept := items[:0]
	for i, v := range items {
		if distance := i - s.start; distance%s.step != 0 || uint(distance/s.step) >= uint(s.count) {
			kept = append(kept, v)
		}
	}
	clear(items[len(kept):])
	return kept
}

func init() {
	t := SliceType
	parts := func(v V) *Tuple { return NewTuple(v.(*Slice).Start, v.(*Slice).Stop, v.(*Slice).Step) }
	t.New("(start, stop=, step=, /)", func(a []V) V {
		if a[1] == nil {
			return &Slice{None, a[0], None}
		}
		return &Slice{a[0], a[1], orNone(a[2])}
	})
	for i, name := range []string{"start", "stop", "step"} {
		t.Getter(name, func(v V) V { return parts(v).Items[i] })
	}
	t.Def("__repr__()", func(a []V) V { return NewStr("slice" + Repr(parts(a[0]))) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(parts(a[0]))) })
	t.Def("__eq__(other, /)", func(a []V) V { return Bool(a[1].Type() == t && Equal(parts(a[0]), parts(a[1]))) })
	t.Def("indices(length, /)", func(a []V) V {
		length := Index(a[1])
		if Less(length, I(0)) {
			panic(Errorf(ValueError, "length should not be negative"))
		}
		return NewTuple(a[0].(*Slice).indices(length))
	})
}
