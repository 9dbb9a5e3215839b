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
		if _, isInt := stop.(Int); isInt || stop == None {
			from := clamp(start, 0, len(x.Items))
			return &List{slices.Clone(x.Items[from:max(from, clamp(stop, len(x.Items), len(x.Items)))])}
		}
	}
	return getItem(v, &Slice{start, stop, None})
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
	switch n := tryIndex(v).(type) {
	case Int:
		return n.Value()
	case *BigInt:
		return n.Value.Sign() * (smallLimit - 1)
	}
	panic(Errorf(TypeError, "slice indices must be integers or None or have an __index__ method"))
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
		s := a[0].(*Slice).span(AsInt(a[1]))
		return NewTuple(I(s.start), I(s.stop), I(s.step))
	})
}
