package py

import (
	"math"
	"unsafe"
)

// This file has what the translator's inline code calls. Go inlines only the smallest functions into a long one.

// ProductFits may say no to the largest products that do.
func ProductFits(x, y int) bool {
	product := float64(x) * float64(y)
	return product*product < 2e37
}

// F is NewFloat for a number that is not a NaN.
func F(f float64) V { return Float{unsafe.Add(nil, math.Float64bits(f)^floatMask)} }

// Count starts a loop over fn(args...), where fn is likely to be range. It gives the first number, the step and how many
// there are, or else an iterator.
func Count(fn V, args ...V) (first, step, count int, other Iterator) {
	bounds, from := [3]int{0, 0, 1}, boolToInt(len(args) == 1)
	t, isPlain := fn.(*Type)
	for i, v := range args {
		n, ok := v.(Int)
		bounds[from+i], isPlain = n.Value(), isPlain && ok
	}
	if !isPlain || t != RangeType || bounds[2] == 0 {
		return 0, 0, 0, Iter(Call(fn, args...))
	}
	return bounds[0], bounds[2], stepsBetween(bounds[0], bounds[1], bounds[2]), nil
}

// Walk starts a loop. It gives the place of the items of a list or a tuple, or else no items and an iterator.
//
//go:noinline
func Walk(iterable V) (items *[]V, other Iterator) {
	if l, ok := iterable.(*List); ok {
		return &l.Items, nil
	} else if t, ok := iterable.(*Tuple); ok {
		return &t.Items, nil
	}
	return &emptyTuple.Items, Iter(iterable)
}

// Pair unpacks two items.
func Pair(v V) (first, second V) {
	if t, ok := v.(*Tuple); ok && len(t.Items) == 2 {
		return t.Items[0], t.Items[1]
	}
	items := Unpack(v, 2)
	return items[0], items[1]
}
