package py

import (
	"math/big"
	"math/bits"
	"slices"
)

// textOf reads a str, bytes or bytearray.
func textOf(v V) (string, bool) {
	if s, ok := Unwrap(v).(*Str); ok {
		return s.S, true
	}
	b, ok := bytesOf(Unwrap(v))
	return string(b), ok
}

func newInt(a []V) V {
	v, base := a[0], IntOr(a[1], 10)
	if v == nil {
		return I(0)
	}
	if text, ok := textOf(v); ok {
		if base != 0 && (base < 2 || base > 36) {
			panic(Errorf(ValueError, "int() base must be >= 2 and <= 36, or 0"))
		}
		if n := parseInt(text, base); n != nil {
			return n
		}
		panic(Errorf(ValueError, "invalid literal for int() with base %d: %s", base, Repr(v)))
	}
	if a[1] != nil {
		panic(Errorf(TypeError, "int() can't convert non-string with explicit base"))
	}
	if f, ok := v.(Float); ok {
		return FloatToInt(f.Value())
	}
	for _, name := range []*Str{sInt, sIndex, Intern("__trunc__")} {
		if r := callSpecial(v, name); r != nil {
			return Index(r)
		}
	}
	panic(Errorf(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%s'", TypeName(v)))
}

func isLittleEndian(order V) bool {
	if order != nil && AsString(order) != "big" && AsString(order) != "little" {
		panic(Errorf(ValueError, "byteorder must be either 'little' or 'big'"))
	}
	return order != nil && AsString(order) == "little"
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func intToBytes(a []V) V {
	n, length, little, signed := AsBig(a[0]), IntOr(a[1], 1), isLittleEndian(a[2]), flag(a[3])
	needed := n.BitLen() + boolToInt(signed && n.Sign() != 0)
	switch {
	case length < 0:
		panic(Errorf(ValueError, "length argument must be non-negative"))
	case n.Sign() < 0 && !signed:
		panic(Errorf(OverflowError, "can't convert negative int to unsigned"))
	case n.Sign() < 0:
		needed, n = new(big.Int).Not(n).BitLen()+1, new(big.Int).Add(n, powerOfTwo(8*length))
	}
	if needed > 8*length {
		panic(Errorf(OverflowError, "int too big to convert"))
	}
	out := n.FillBytes(make([]byte, length))
	if little {
		slices.Reverse(out)
	}
	return NewBytes(out)
}

func intFromBytes(a []V) V {
	data := collectBytes(a[1])
	if isLittleEndian(a[2]) {
		slices.Reverse(data)
	}
	n := new(big.Int).SetBytes(data)
	if flag(a[3]) && len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, powerOfTwo(8*len(data)))
	}
	return Call(a[0], NewBig(n))
}

// roundInt rounds to a multiple of a power of ten, and a half to the even one.
func roundInt(n V, digits int) V {
	if digits >= 0 {
		return Index(n)
	}
	unit := Pow(I(10), I(-digits))
	quotient, twice := FloorDiv(n, unit), Mul(Mod(n, unit), I(2))
	if Greater(twice, unit) || Equal(twice, unit) && Truth(And(quotient, I(1))) {
		quotient = Add(quotient, I(1))
	}
	return Mul(quotient, unit)
}

func init() {
	t := IntType
	t.New("(x=, /, base=)", newInt)
	defineArithmetic(t, intRank, opAdd, opSub, opMul, opTrueDiv, opFloorDiv, opMod, opDivMod, opPow,
		opLShift, opRShift, opAnd, opOr, opXor)
	t.Def("__invert__()", func(a []V) V { return Invert(a[0]) })
	for _, name := range []string{"__int__", "__index__", "__trunc__", "__floor__", "__ceil__", "conjugate"} {
		t.Def(name+"()", func(a []V) V { return Index(a[0]) })
	}
	t.Def("__float__()", func(a []V) V { return NewFloat(AsFloat(a[0])) })
	t.Def("__round__(ndigits=, /)", func(a []V) V { return roundInt(a[0], IntOr(a[1], 0)) })
	t.Def("bit_length()", func(a []V) V { return I(AsBig(a[0]).BitLen()) })
	t.Def("bit_count()", func(a []V) V {
		count := 0
		for _, word := range AsBig(a[0]).Bits() {
			count += bits.OnesCount(uint(word))
		}
		return I(count)
	})
	t.Def("is_integer()", func([]V) V { return True })
	t.Def("as_integer_ratio()", func(a []V) V { return NewTuple(Index(a[0]), I(1)) })
	t.Def("to_bytes(length=, byteorder=, *, signed=)", intToBytes)
	t.ClassMethod("from_bytes(bytes, byteorder=, *, signed=)", intFromBytes)
	t.Getter("real", Index)
	t.Getter("numerator", Index)
	t.Getter("imag", func(V) V { return I(0) })
	t.Getter("denominator", func(V) V { return I(1) })
	BoolType.New("(x=, /)", func(a []V) V { return Bool(flag(a[0])) })
}
