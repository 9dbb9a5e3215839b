package py

import "math/bits"

// An operator is binary. Each has a function below, which handles small ints and floats before anything else.
type operator struct {
	symbol                      string
	forward, reflected, inPlace *Str
}

func newOperator(name, symbol string) *operator {
	return &operator{symbol, Intern("__" + name + "__"), Intern("__r" + name + "__"), Intern("__i" + name + "__")}
}

var (
	opAdd      = newOperator("add", "+")
	opSub      = newOperator("sub", "-")
	opMul      = newOperator("mul", "*")
	opTrueDiv  = newOperator("truediv", "/")
	opFloorDiv = newOperator("floordiv", "//")
	opMod      = newOperator("mod", "%")
	opDivMod   = newOperator("divmod", "divmod()")
	opPow      = newOperator("pow", "**")
	opLShift   = newOperator("lshift", "<<")
	opRShift   = newOperator("rshift", ">>")
	opAnd      = newOperator("and", "&")
	opOr       = newOperator("or", "|")
	opXor      = newOperator("xor", "^")
	opMatMul   = newOperator("matmul", "@")
)

// number reads an Int or a Float.
func number(v V) (float64, bool) {
	if f, ok := v.(Float); ok {
		return f.Value(), true
	}
	i, ok := v.(Int)
	return float64(i.Value()), ok
}

// floats reads two small numbers of which at least one is a float.
func floats(a, b V) (x, y float64, ok bool) {
	x, first := number(a)
	y, second := number(b)
	_, _, bothInts := ints(a, b)
	return x, y, first && second && !bothInts
}

func ints(a, b V) (x, y int, ok bool) {
	i, first := a.(Int)
	j, second := b.(Int)
	return i.Value(), j.Value(), first && second
}

func Add(a, b V) V {
	if i, ok := a.(Int); ok {
		if j, ok := b.(Int); ok {
			if sum := i.Value() + j.Value(); Fits(sum) {
				return I(sum)
			}
		} else if g, ok := b.(Float); ok {
			return NewFloat(float64(i.Value()) + g.Value())
		}
	} else if f, ok := a.(Float); ok {
		if y, ok := number(b); ok {
			return NewFloat(f.Value() + y)
		}
	}
	if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s.concat(t)
		}
	}
	if i, ok := a.(Int); ok {
		if counted, ok := b.(Bool); ok {
			return NewInt(i.Value() + boolToInt(bool(counted)))
		}
	}
	if s, ok := a.(*Tuple); ok {
		if t, ok := b.(*Tuple); ok {
			return s.concat(t)
		}
	}
	return opAdd.apply(a, b, "")
}

func Sub(a, b V) V {
	if i, ok := a.(Int); ok {
		if j, ok := b.(Int); ok {
			if difference := i.Value() - j.Value(); Fits(difference) {
				return I(difference)
			}
		} else if g, ok := b.(Float); ok {
			return NewFloat(float64(i.Value()) - g.Value())
		}
	} else if f, ok := a.(Float); ok {
		if y, ok := number(b); ok {
			return NewFloat(f.Value() - y)
		}
	}
	return opSub.apply(a, b, "")
}

func smallProduct(x, y int) (int, bool) {
	high, low := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
	return x * y, high == 0 && low < smallLimit
}

func Mul(a, b V) V {
	if i, ok := a.(Int); ok {
		if j, ok := b.(Int); ok {
			if product, ok := smallProduct(i.Value(), j.Value()); ok {
				return I(product)
			}
		} else if g, ok := b.(Float); ok {
			return NewFloat(float64(i.Value()) * g.Value())
		}
	} else if f, ok := a.(Float); ok {
		if y, ok := number(b); ok {
			return NewFloat(f.Value() * y)
		}
	}
	return opMul.apply(a, b, "")
}

func TrueDiv(a, b V) V {
	if x, y, ok := floats(a, b); ok && y != 0 {
		return NewFloat(x / y)
	}
	if x, y, ok := ints(a, b); ok && y != 0 && isExact(x) && isExact(y) {
		return NewFloat(float64(x) / float64(y))
	}
	return opTrueDiv.apply(a, b, "")
}

// isExact tells whether a float holds n exactly.
func isExact(n int) bool { return uint(n+1<<53) <= 1<<54 }

func FloorDiv(a, b V) V {
	if x, y, ok := ints(a, b); ok && y > 0 {
		if uint(x|y) < 1<<32 {
			return I(int(uint32(x) / uint32(y)))
		}
		return I(x/y + (x%y)>>63)
	}
	return opFloorDiv.apply(a, b, "")
}

func Mod(a, b V) V {
	if x, y, ok := ints(a, b); ok && y > 0 {
		if uint(x|y) < 1<<32 {
			return I(int(uint32(x) % uint32(y)))
		}
		r := x % y
		return I(r + y&(r>>63))
	} else if s, ok := a.(*Str); ok && instanceOf(b) == nil {
		return NewStr(percentFormat(s.S, b, false))
	}
	return opMod.apply(a, b, "")
}

func LShift(a, b V) V {
	if x, y, ok := ints(a, b); ok && uint(y) < 62 && x<<y>>y == x {
		return NewInt(x << y)
	}
	return opLShift.apply(a, b, "")
}

func RShift(a, b V) V {
	if x, y, ok := ints(a, b); ok && y >= 0 {
		return I(x >> y)
	}
	return opRShift.apply(a, b, "")
}

func And(a, b V) V {
	if x, y, ok := ints(a, b); ok {
		return I(x & y)
	}
	return opAnd.apply(a, b, "")
}

func Or(a, b V) V {
	if x, y, ok := ints(a, b); ok {
		return I(x | y)
	}
	return opOr.apply(a, b, "")
}

func Xor(a, b V) V {
	if x, y, ok := ints(a, b); ok {
		return I(x ^ y)
	}
	return opXor.apply(a, b, "")
}

func Pow(a, b V) V {
	if f, ok := a.(Float); ok {
		if y, ok := number(b); ok {
			return powerOfFloats(f.Value(), y)
		}
	}
	return opPow.apply(a, b, "")
}

func MatMul(a, b V) V { return opMatMul.apply(a, b, "") }

func DivMod(a, b V) V {
	if _, y, ok := ints(a, b); ok && y > 0 {
		return NewTuple(FloorDiv(a, b), Mod(a, b))
	}
	return opDivMod.apply(a, b, "")
}

func IAdd(a, b V) V {
	if x, y, ok := ints(a, b); ok && Fits(x+y) {
		return I(x + y)
	}
	if f, ok := a.(Float); ok {
		if y, ok := number(b); ok {
			return NewFloat(f.Value() + y)
		}
	}
	if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s.grow(t)
		}
	}
	return opAdd.assign(a, b, Add)
}

func ISub(a, b V) V {
	if x, y, ok := ints(a, b); ok && Fits(x-y) {
		return I(x - y)
	}
	return opSub.assign(a, b, Sub)
}

func IMul(a, b V) V      { return opMul.assign(a, b, Mul) }
func ITrueDiv(a, b V) V  { return opTrueDiv.assign(a, b, TrueDiv) }
func IFloorDiv(a, b V) V { return opFloorDiv.assign(a, b, FloorDiv) }
func IMod(a, b V) V      { return opMod.assign(a, b, Mod) }
func IPow(a, b V) V      { return opPow.assign(a, b, Pow) }
func ILShift(a, b V) V   { return opLShift.assign(a, b, LShift) }
func IRShift(a, b V) V   { return opRShift.assign(a, b, RShift) }
func IAnd(a, b V) V      { return opAnd.assign(a, b, And) }
func IOr(a, b V) V       { return opOr.assign(a, b, Or) }
func IXor(a, b V) V      { return opXor.assign(a, b, Xor) }
func IMatMul(a, b V) V   { return opMatMul.assign(a, b, MatMul) }

func isPlainNumber(v V) bool {
	_, isInt := v.(Int)
	_, isFloat := v.(Float)
	return isInt || isFloat
}

func (op *operator) assign(a, b V, plain func(a, b V) V) V {
	if isPlainNumber(a) && isPlainNumber(b) {
		return plain(a, b)
	}
	if r := callSpecial(a, op.inPlace, b); r != nil && !isNotImplemented(r) {
		return r
	}
	return op.apply(a, b, "=")
}

func (op *operator) apply(a, b V, suffix string) V {
	if x, isInstance := a.(*Object); !isInstance {
		if r := op.numeric(a, b); r != nil {
			return r
		}
	} else if y, ok := b.(*Object); ok && x.Type() == y.Type() {
		if method, ok := x.Type().Lookup(op.forward).(*Function); ok {
			if r := (Callee{method, a}).Call(b); !isNotImplemented(r) {
				return r
			}
			panic(op.unsupported(a, b, suffix))
		}
	}
	left, right := a.Type(), b.Type()
	try := func(self V, name *Str, other V) V {
		if r := callSpecial(self, name, other); !isNotImplemented(r) {
			return r
		}
		return nil
	}
	reflectedFirst := left != right && right.IsSubtype(left) && right.Lookup(op.reflected) != left.Lookup(op.reflected)
	var r V
	if reflectedFirst {
		r = try(b, op.reflected, a)
	}
	if r == nil {
		r = try(a, op.forward, b)
	}
	if r == nil && left != right && !reflectedFirst {
		r = try(b, op.reflected, a)
	}
	if r == nil {
		panic(op.unsupported(a, b, suffix))
	}
	return r
}

func (op *operator) unsupported(a, b V, suffix string) *Exception {
	isSequence := func(v V) bool {
		t := v.Type().layout
		return t == StrType || t == ListType || t == TupleType || t == BytesType || t == ByteArrayType
	}
	switch {
	case op == opAdd && (IsInstance(a, BytesType) || IsInstance(a, ByteArrayType)):
		return Errorf(TypeError, "can't concat %s to %s", TypeName(b), TypeName(a))
	case op == opAdd && isSequence(a):
		return Errorf(TypeError, "can only concatenate %[1]s (not \"%[2]s\") to %[1]s", a.Type().layout.Name, TypeName(b))
	case op == opMul && isSequence(a):
		return Errorf(TypeError, "can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == opMul && isSequence(b):
		return Errorf(TypeError, "can't multiply sequence by non-int of type '%s'", TypeName(a))
	case op == opPow && suffix == "":
		suffix = " or pow()"
	}
	return Errorf(TypeError, "unsupported operand type(s) for %s%s: '%s' and '%s'", op.symbol, suffix, TypeName(a), TypeName(b))
}

// The rank of a builtin number decides in which type an operation is done.
const (
	notNumber = iota
	intRank
	floatRank
	complexRank
)

func rank(v V) int {
	switch v.(type) {
	case Int, Bool, *BigInt:
		return intRank
	case Float:
		return floatRank
	case Complex:
		return complexRank
	}
	return notNumber
}

// numeric gives nil unless both operands are builtin numbers that have the operation.
func (op *operator) numeric(a, b V) V {
	first, second := rank(a), rank(b)
	switch {
	case first == notNumber || second == notNumber || op == opMatMul:
		return nil
	case max(first, second) == intRank:
		return op.onInts(a, b)
	case op == opLShift || op == opRShift || op == opAnd || op == opOr || op == opXor:
		return nil
	case max(first, second) == floatRank:
		return op.onFloats(AsFloat(a), AsFloat(b))
	}
	return op.onComplex(AsComplex(a), AsComplex(b))
}

// defineArithmetic gives a number class its operators and comparisons, for operands up to its own rank.
func defineArithmetic(t *Type, own int, ops ...*operator) {
	compute := func(op *operator, a, b V) V {
		if max(rank(a), rank(b)) <= own {
			if r := op.numeric(a, b); r != nil {
				return r
			}
		}
		return NotImplemented
	}
	for _, op := range ops {
		t.Def(op.forward.S+"(other, /)", func(a []V) V { return compute(op, a[0], Unwrap(a[1])) })
		t.Def(op.reflected.S+"(other, /)", func(a []V) V { return compute(op, Unwrap(a[1]), a[0]) })
	}
	defineComparisons(t)
	t.Def("__neg__()", func(a []V) V { return Neg(a[0]) })
	t.Def("__pos__()", func(a []V) V { return Pos(a[0]) })
	t.Def("__abs__()", func(a []V) V { return Abs(a[0]) })
	t.Def("__bool__()", func(a []V) V { return Bool(!Equal(a[0], I(0))) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(a[0])) })
	t.Def("__repr__()", func(a []V) V { return NewStr(Repr(a[0])) })
	t.DefRaw("__format__(spec, /)", func(a []V) V {
		if AsString(a[1]) == "" {
			return ToStr(a[0])
		}
		return NewStr(Format(Unwrap(a[0]), AsString(a[1])))
	})
}

func unary(v V, name *Str, what string) V {
	if r := callSpecial(v, name); r != nil {
		return r
	}
	panic(Errorf(TypeError, "bad operand type for %s: '%s'", what, TypeName(v)))
}

func Neg(v V) V {
	if i, ok := v.(Int); ok {
		return NewInt(-i.Value())
	}
	switch x := v.(type) {
	case Int, Bool, *BigInt:
		return Sub(I(0), v)
	case Float:
		return NewFloat(-x.Value())
	case Complex:
		return -x
	}
	return unary(v, sNeg, "unary -")
}

func Pos(v V) V {
	if rank(v) == intRank {
		return Index(v)
	} else if rank(v) != notNumber {
		return v
	}
	return unary(v, sPos, "unary +")
}

func Invert(v V) V {
	if rank(v) == intRank {
		return Sub(I(-1), v)
	}
	return unary(v, sInvert, "unary ~")
}

func Abs(v V) V {
	if i, ok := v.(Int); ok {
		return NewInt(max(i.Value(), -i.Value()))
	}
	switch x := v.(type) {
	case Int, Bool, *BigInt:
		if Less(v, I(0)) {
			return Neg(v)
		}
		return Index(v)
	case Float:
		return NewFloat(max(x.Value(), -x.Value()))
	case Complex:
		return x.abs()
	}
	return unary(v, sAbs, "abs()")
}
