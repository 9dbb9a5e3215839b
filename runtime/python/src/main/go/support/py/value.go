// Package py is Python's object model and builtins, for programs that Joulebox has translated to Go.
//
// A guest has one thread, so the interpreter's state is global and nothing is locked. A Python exception is a Go
// panic with an *Exception. Operations switch on the Go type of their operands first, and fall back on the special
// methods in the operands' classes, which builtin classes have too. Some functions that generated code calls are marked
// noinline, because inlining them would double the time that a program takes to compile.
package py

import (
	"math"
	"math/big"
	"unsafe"
)

// V is a Python value. Go's == is Python's "is" for all but strings, and nil means absent or unbound.
type V interface{ Type() *Type }

// Int and Float keep their bits in an interface's pointer word, so that arithmetic allocates nothing. The bits are
// encoded never to be an address below 1<<48, where all of Go's memory lies, and the collector ignores the rest.
type (
	Int   struct{ word unsafe.Pointer }
	Float struct{ word unsafe.Pointer }
)

const (
	intBias = 1 << 63
	// floatMask moves the addresses onto some signalling NaNs, which NewFloat replaces.
	floatMask = 0xfff4 << 48
	quietNaN  = 0x7ff8 << 48
	// An Int lies in [-smallLimit, smallLimit), so that the sum of two fits a Go int.
	smallLimit = 1 << 62
)

// BigInt is an int that does not fit an Int. Value is never changed.
type BigInt struct{ Value *big.Int }

type (
	Bool    bool
	Complex complex128
)

type singleton struct {
	class *Type
	name  string
}

var (
	IntType     = NewType("int")
	BoolType    = newType("bool", IntType).final()
	FloatType   = NewType("float")
	ComplexType = NewType("complex")
	NoneType    = NewType("NoneType").final()

	None           V = &singleton{NoneType, "None"}
	NotImplemented V = &singleton{NewType("NotImplementedType").final(), "NotImplemented"}
	Ellipsis       V = &singleton{NewType("ellipsis").final(), "Ellipsis"}
)

const (
	True  = Bool(true)
	False = Bool(false)
)

func (Int) Type() *Type          { return IntType }
func (*BigInt) Type() *Type      { return IntType }
func (Bool) Type() *Type         { return BoolType }
func (Float) Type() *Type        { return FloatType }
func (Complex) Type() *Type      { return ComplexType }
func (s *singleton) Type() *Type { return s.class }

func (i Int) Value() int       { return int(uintptr(i.word) ^ intBias) }
func (f Float) Value() float64 { return math.Float64frombits(uint64(uintptr(f.word)) ^ floatMask) }

// I is NewInt for a number that is known to fit 63 bits.
func I(n int) V { return Int{unsafe.Add(nil, uintptr(n)^intBias)} }

// Fits tells whether I takes n.
func Fits(n int) bool { return uint(n+smallLimit) < 2*smallLimit }

func NewInt(n int) V {
	if Fits(n) {
		return I(n)
	}
	return wideInt(n)
}

//go:noinline
func wideInt(n int) V { return &BigInt{big.NewInt(int64(n))} }

func NewInt64(n int64) V { return NewInt(int(n)) }

func NewUint64(n uint64) V {
	if n < smallLimit {
		return I(int(n))
	}
	return &BigInt{new(big.Int).SetUint64(n)}
}

// NewBig adopts n.
func NewBig(n *big.Int) V {
	if n.IsInt64() && Fits(int(n.Int64())) {
		return I(int(n.Int64()))
	}
	return &BigInt{n}
}

// nans numbers the NaNs. Each is an object of its own, as in CPython, which containers tell from any other.
var nans uint64

func NewFloat(f float64) V {
	word := math.Float64bits(f)
	if f != f {
		nans++
		word = word&(1<<63) | quietNaN | nans
	}
	return Float{unsafe.Add(nil, word^floatMask)}
}

// Given tells whether an optional argument was passed and is not None.
func Given(v V) bool { return v != nil && v != None }

func IntOr(v V, otherwise int) int {
	if Given(v) {
		return AsInt(v)
	}
	return otherwise
}

func orNone(v V) V {
	if v == nil {
		return None
	}
	return v
}

// flag reads an optional argument that defaults to false.
func flag(v V) bool { return v != nil && Truth(v) }

func TypeName(v V) string { return v.Type().fullName() }

// Unwrap gives the builtin value inside an instance of a subclass of a builtin class, and any other value as it is.
func Unwrap(v V) V {
	if o, ok := v.(*Object); ok && o.native != nil {
		return o.native
	}
	return v
}

func Truth(v V) bool {
	if b, ok := v.(Bool); ok {
		return bool(b)
	}
	return truth(v)
}

func truth(v V) bool {
	if i, ok := v.(Int); ok {
		return i.Value() != 0
	}
	switch x := v.(type) {
	case *singleton:
		return x.class != NoneType
	case *Str:
		return x.S != ""
	case *List:
		return len(x.Items) != 0
	case *Tuple:
		return len(x.Items) != 0
	case *Dict:
		return x.used != 0
	case Float:
		return x.Value() != 0
	}
	if r := callSpecial(v, sBool); r != nil {
		b, ok := r.(Bool)
		if !ok {
			panic(Errorf(TypeError, "__bool__ should return bool, returned %s", TypeName(r)))
		}
		return bool(b)
	}
	return v.Type().Lookup(sLen) == nil || Len(v) != 0
}

// address identifies a value. Go's collector does not move what is on the heap.
func address(v V) uintptr {
	if b, ok := v.(Bool); ok {
		return 16 + 16*uintptr(boolToInt(bool(b)))
	}
	return uintptr((*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1])
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func init() {
	for _, v := range []V{None, NotImplemented, Ellipsis} {
		s := v.(*singleton)
		s.class.New("()", func([]V) V { return s })
		s.class.Def("__repr__()", func([]V) V { return NewStr(s.name) })
	}
	NoneType.Def("__hash__()", func([]V) V { return I(hashOfNone) })
	NoneType.Def("__bool__()", func([]V) V { return False })
}
