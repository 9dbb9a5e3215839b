package py

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"strings"
)

type Comparison int

const (
	Lt Comparison = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

var comparisonMethods = [...]*Str{
	Intern("__lt__"), Intern("__le__"), Intern("__eq__"), Intern("__ne__"), Intern("__gt__"), Intern("__ge__"),
}

func (op Comparison) method() *Str         { return comparisonMethods[op] }
func (op Comparison) mirrored() Comparison { return [...]Comparison{Gt, Ge, Eq, Ne, Lt, Le}[op] }
func (op Comparison) isOrdering() bool     { return op != Eq && op != Ne }

// holds applies the comparison to an order of -1, 0 or 1.
func (op Comparison) holds(order int) Bool {
	const outcomes = 0b110_100_101_010_011_001 // three bits for each comparison, Lt last
	return uint32(outcomes)>>(uint(3*int(op)+order+1)&31)&1 != 0
}

// exactFloat reads a Float, or an Int that a float holds exactly.
func exactFloat(v V) (float64, bool) {
	if f, ok := v.(Float); ok {
		return f.Value(), true
	}
	i, ok := v.(Int)
	return float64(i.Value()), ok && isExact(i.Value())
}

func Less(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x < y
	}
	if f, ok := a.(Float); ok {
		if y, ok := exactFloat(b); ok {
			return f.Value() < y
		}
	} else if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s.S < t.S
		}
	}
	return Lt.test(a, b)
}

func LessEq(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x <= y
	}
	if f, ok := a.(Float); ok {
		if y, ok := exactFloat(b); ok {
			return f.Value() <= y
		}
	}
	return Le.test(a, b)
}

func Greater(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x > y
	}
	if f, ok := a.(Float); ok {
		if y, ok := exactFloat(b); ok {
			return f.Value() > y
		}
	}
	return Gt.test(a, b)
}

func GreaterEq(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x >= y
	}
	if f, ok := a.(Float); ok {
		if y, ok := exactFloat(b); ok {
			return f.Value() >= y
		}
	}
	return Ge.test(a, b)
}

func Equal(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x == y
	}
	if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s == t || s.S == t.S
		}
	}
	return Eq.test(a, b)
}

func NotEqual(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x != y
	}
	return Ne.test(a, b)
}

func (op Comparison) test(a, b V) bool {
	if order, ok := plainOrder(a, b, op.isOrdering()); ok {
		return bool(op.holds(order))
	}
	return Truth(Compare(op, a, b))
}

// plainOrder compares small numbers, strings and flat tuples of them, which runs no code of the program. Unless the
// order is wanted, any result but 0 only says that they differ.
func plainOrder(a, b V, isWanted bool) (order int, ok bool) {
	if s, ok := a.(*Tuple); ok {
		t, ok := b.(*Tuple)
		if !ok {
			return 0, false
		}
		for i := 0; i < len(s.Items) && i < len(t.Items); i++ {
			if x, y, ok := ints(s.Items[i], t.Items[i]); ok {
				if x != y {
					return 1 - 2*boolToInt(x < y), true
				}
			} else if order, ok := scalarOrder(s.Items[i], t.Items[i], isWanted); order != 0 || !ok {
				return order, ok
			}
		}
		return cmp.Compare(len(s.Items), len(t.Items)), true
	}
	return scalarOrder(a, b, isWanted)
}

func scalarOrder(a, b V, isWanted bool) (order int, ok bool) {
	if s, ok := a.(*Str); ok {
		t, ok := b.(*Str)
		switch {
		case !ok || s == t:
			return 0, ok
		case s.S != "" && t.S != "" && s.S[0] != t.S[0]:
			return 1 - 2*boolToInt(s.S[0] < t.S[0]), true
		case isWanted:
			return strings.Compare(s.S, t.S), true
		}
		return boolToInt(s.S != t.S), true
	}
	x, first := exactFloat(a)
	y, second := exactFloat(b)
	return boolToInt(x > y) - boolToInt(x < y), first && second && x == x && y == y
}

// identical is the part of Same that is small enough to be inlined. It may say no to any pair.
func identical(a, b V) bool {
	if i, ok := a.(Int); ok {
		j, ok := b.(Int)
		return ok && i == j
	}
	s, ok := a.(*Str)
	t, _ := b.(*Str)
	return ok && s == t
}

// Same is the equality of containers: identity counts, even for a NaN.
func Same(a, b V) bool {
	if x, y, ok := ints(a, b); ok {
		return x == y
	}
	if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s == t || s.S == t.S
		}
	}
	return a == b || Equal(a, b)
}

func Is(a, b V) bool {
	if s, ok := a.(*Str); ok {
		t, ok := b.(*Str)
		return ok && (s == t || s.S == t.S && s.canonical() == t.canonical())
	}
	return a == b
}

// IsNone is faster than ==, which calls the runtime.
func IsNone(v V) bool {
	s, ok := v.(*singleton)
	return ok && s.class == NoneType
}

func isNotImplemented(v V) bool {
	s, ok := v.(*singleton)
	return ok && s == NotImplemented.(*singleton)
}

// Compare gives the value of a comparison, which a class may make anything.
func Compare(op Comparison, a, b V) V {
	if x, y, ok := ints(a, b); ok {
		return op.holds(boolToInt(x > y) - boolToInt(x < y))
	}
	if order, ok := scalarOrder(a, b, op.isOrdering()); ok {
		return op.holds(order)
	}
	if r := compareBuiltins(op, a, b); r != nil {
		return r
	}
	mirroredFirst := a.Type() != b.Type() && b.Type().IsSubtype(a.Type())
	r := NotImplemented
	if mirroredFirst {
		r = callSpecial(b, op.mirrored().method(), a)
	}
	if r == NotImplemented {
		r = callSpecial(a, op.method(), b)
	}
	if r == NotImplemented && !mirroredFirst {
		r = callSpecial(b, op.mirrored().method(), a)
	}
	switch {
	case r != NotImplemented:
		return r
	case !op.isOrdering():
		return Bool((a == b) == (op == Eq))
	}
	panic(Errorf(TypeError, "'%s' not supported between instances of '%s' and '%s'",
		[...]string{"<", "<=", "==", "!=", ">", ">="}[op], TypeName(a), TypeName(b)))
}

// compareBuiltins gives nil unless both are builtin values of kinds that compare.
func compareBuiltins(op Comparison, a, b V) V {
	switch x := a.(type) {
	case Int, Float, Bool, *BigInt, Complex:
		return compareNumbers(op, a, b)
	case *Str:
		if y, ok := b.(*Str); ok {
			if !op.isOrdering() {
				return Bool((x == y || x.S == y.S) == (op == Eq))
			}
			return op.holds(strings.Compare(x.S, y.S))
		}
	case *Tuple:
		if y, ok := b.(*Tuple); ok {
			return compareItems(op, &x.Items, &y.Items)
		}
	case *List:
		if y, ok := b.(*List); ok {
			return compareItems(op, &x.Items, &y.Items)
		}
	case *Bytes, *ByteArray:
		if y, ok := bytesOf(b); ok {
			return op.holds(bytes.Compare(AsBytes(a), y))
		}
	case *Set:
		if y, ok := b.(*Set); ok {
			return Bool(x.compare(op, y))
		}
	case *Dict:
		if y, ok := b.(*Dict); ok && !op.isOrdering() {
			return Bool(x.equal(y) == (op == Eq))
		}
	}
	return nil
}

func compareNumbers(op Comparison, a, b V) V {
	if x, y, ok := ints(a, b); ok {
		return op.holds(cmp.Compare(x, y))
	}
	x, y, ok := floats(a, b)
	if !ok || max(x, -x, y, -y) >= 1<<53 {
		return compareWideNumbers(op, a, b)
	}
	if x != x || y != y {
		return Bool(op == Ne)
	}
	return op.holds(boolToInt(x > y) - boolToInt(x < y))
}

func compareWideNumbers(op Comparison, a, b V) V {
	switch first, second := rank(a), rank(b); {
	case second == notNumber:
		return nil
	case max(first, second) == intRank:
		return op.holds(AsBig(a).Cmp(AsBig(b)))
	case first == complexRank || second == complexRank:
		if op.isOrdering() {
			return nil
		}
		if first != complexRank {
			a, b = b, a
		}
		z := complex128(a.(Complex))
		if w, ok := b.(Complex); ok {
			return Bool((z == complex128(w)) == (op == Eq))
		}
		return Bool((imag(z) == 0 && Equal(NewFloat(real(z)), b)) == (op == Eq))
	case first == second:
		if x, y := AsFloat(a), AsFloat(b); x == x && y == y {
			return op.holds(cmp.Compare(x, y))
		}
		return Bool(op == Ne)
	case first == intRank:
		return compareWideNumbers(op.mirrored(), b, a)
	}
	x := AsFloat(a)
	if math.IsNaN(x) {
		return Bool(op == Ne)
	}
	return op.holds(big.NewFloat(x).Cmp(new(big.Float).SetInt(AsBig(b))))
}

// compareItems takes pointers because comparing items may change a list.
func compareItems(op Comparison, a, b *[]V) V {
	if len(*a) != len(*b) && !op.isOrdering() {
		return Bool(op == Ne)
	}
	enter()
	var r V
	for i := 0; r == nil && i < len(*a) && i < len(*b); i++ {
		if x, y := (*a)[i], (*b)[i]; identical(x, y) || Same(x, y) {
			continue
		} else if op.isOrdering() {
			r = Compare(op, x, y)
		} else {
			r = Bool(op == Ne)
		}
	}
	if leave(); r == nil {
		return op.holds(cmp.Compare(len(*a), len(*b)))
	}
	return r
}

func defineComparisons(t *Type) {
	for op := Lt; op <= Ge; op++ {
		t.Def(op.method().S+"(other, /)", func(a []V) V {
			if r := compareBuiltins(op, a[0], Unwrap(a[1])); r != nil {
				return r
			}
			return NotImplemented
		})
	}
}
