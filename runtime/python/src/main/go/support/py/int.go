package py

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// maxIntBits keeps a runaway power or shift from ending the guest with Go's own out-of-memory error.
const maxIntBits = 1 << 31

// maxIntDigits is sys.get_int_max_str_digits().
var maxIntDigits = 4300

// Index gives an Int or a *BigInt for anything that may serve as an integer.
func Index(v V) V {
	if r := tryIndex(v); r != nil {
		return r
	}
	panic(Errorf(TypeError, "'%s' object cannot be interpreted as an integer", TypeName(v)))
}

func tryIndex(v V) V {
	if _, ok := v.(Int); ok {
		return v
	}
	switch x := Unwrap(v).(type) {
	case Int, *BigInt:
		return x
	case Bool:
		return I(boolToInt(bool(x)))
	}
	r := callSpecial(v, sIndex)
	if r == nil {
		return nil
	} else if rank(Unwrap(r)) != intRank {
		panic(Errorf(TypeError, "__index__ returned non-int (type %s)", TypeName(r)))
	}
	return tryIndex(r)
}

func AsInt(v V) int {
	if i, ok := v.(Int); ok {
		return i.Value()
	}
	n := AsBig(v)
	if !n.IsInt64() {
		panic(Errorf(OverflowError, "Python int too large to convert to C ssize_t"))
	}
	return int(n.Int64())
}

// AsBig gives a number that must not be changed.
func AsBig(v V) *big.Int {
	v = Index(v)
	if i, ok := v.(Int); ok {
		return big.NewInt(int64(i.Value()))
	}
	return v.(*BigInt).Value
}

func (op *operator) onInts(a, b V) V {
	if x, ok := a.(Bool); ok {
		if y, ok := b.(Bool); ok && (op == opAnd || op == opOr || op == opXor) {
			return op == opAnd && x && y || op == opOr && (x || y) || op == opXor && x != y
		}
	}
	if x, ok := a.(Bool); ok {
		a = I(boolToInt(bool(x)))
	}
	if y, ok := b.(Bool); ok {
		b = I(boolToInt(bool(y)))
	}
	if x, y, ok := ints(a, b); ok {
		if r := op.onSmallInts(x, y); r != nil {
			return r
		}
	}
	x, y, z := widen(a, &scratch.x), widen(b, &scratch.y), &scratch.z
	var long *longInt
	if len(x.Bits())+len(y.Bits()) > 2*shortWords {
		long = &longInt{}
		z, long.Value = &long.n, &long.n
	}
	switch op {
	case opAdd:
		z.Add(x, y)
	case opSub:
		z.Sub(x, y)
	case opMul:
		z.Mul(x, y)
	case opAnd:
		z.And(x, y)
	case opOr:
		z.Or(x, y)
	case opXor:
		z.Xor(x, y)
	case opTrueDiv:
		return divideInts(x, y)
	case opPow:
		return powerOfInts(x, y)
	case opLShift, opRShift:
		return shift(op, x, y)
	default:
		return floorDivide(op, x, y)
	}
	if long != nil && !z.IsInt64() {
		return &long.BigInt
	}
	return adopt(z)
}

// A longInt is one block with its number, whose digits are another.
type longInt struct {
	BigInt
	n big.Int
}

// scratch holds the operands and results of arithmetic a little past the size of an Int, as in a hash function or a
// modular product. Only a result that does not fit an Int is then allocated, and as one block.
var scratch struct{ x, y, z, rest big.Int }

const shortWords = 3

// widen views an Int or a *BigInt as a number that must not be kept.
func widen(v V, room *big.Int) *big.Int {
	if i, ok := v.(Int); ok {
		return room.SetInt64(int64(i.Value()))
	}
	return v.(*BigInt).Value
}

// adopt is NewBig for a result that may be in scratch.
func adopt(n *big.Int) V {
	if n != &scratch.z && n != &scratch.rest || n.IsInt64() && Fits(int(n.Int64())) {
		return NewBig(n)
	}
	block := &struct {
		longInt
		room [shortWords]big.Word
	}{}
	block.Value = block.n.SetBits(block.room[:0]).Set(n)
	return &block.BigInt
}

// onSmallInts spares the common cases a big.Int, and gives nil for the rest.
func (op *operator) onSmallInts(x, y int) V {
	switch {
	case op == opAdd:
		return NewInt(x + y)
	case op == opSub:
		return NewInt(x - y)
	case op == opPow && uint(y) < 64:
		power, fits := 1, true
		for ; y > 0 && fits; y-- {
			power, fits = smallProduct(power, x)
		}
		if fits {
			return I(power)
		}
	}
	return nil
}

func floorDivide(op *operator, x, y *big.Int) V {
	if y.Sign() == 0 && op == opMod {
		panic(Errorf(ZeroDivisionError, "integer modulo by zero"))
	} else if y.Sign() == 0 {
		panic(Errorf(ZeroDivisionError, "integer division or modulo by zero"))
	}
	quotient, rest := &scratch.z, &scratch.rest
	if len(x.Bits())+len(y.Bits()) > 2*shortWords {
		quotient, rest = new(big.Int), new(big.Int)
	}
	if quotient.QuoRem(x, y, rest); rest.Sign()*y.Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	switch op {
	case opFloorDiv:
		return adopt(quotient)
	case opMod:
		return adopt(rest)
	}
	return NewTuple(adopt(quotient), adopt(rest))
}

func divideInts(x, y *big.Int) V {
	if y.Sign() == 0 {
		panic(Errorf(ZeroDivisionError, "division by zero"))
	}
	f, _ := new(big.Rat).SetFrac(x, y).Float64()
	if math.IsInf(f, 0) {
		panic(Errorf(OverflowError, "integer division result too large for a float"))
	}
	if (x.Sign() < 0) != (y.Sign() < 0) {
		f = math.Copysign(f, -1)
	}
	return NewFloat(f)
}

func powerOfInts(x, y *big.Int) V {
	if y.Sign() < 0 {
		return opPow.onFloats(bigToFloat(x), bigToFloat(y))
	}
	if x.BitLen() > 1 && (y.BitLen() > 32 || int64(x.BitLen()-1)*y.Int64() > maxIntBits) {
		panic(NewError(MemoryError))
	}
	return NewBig(new(big.Int).Exp(x, y, nil))
}

func smallModularPower(base, exponent, modulus uint64) uint64 {
	times := func(x, y uint64) uint64 {
		high, low := bits.Mul64(x, y)
		_, rest := bits.Div64(high, low, modulus)
		return rest
	}
	power := 1 % modulus
	for base %= modulus; exponent > 0; base, exponent = times(base, base), exponent>>1 {
		if exponent&1 != 0 {
			power = times(power, base)
		}
	}
	return power
}

func modularPower(x, y, modulus *big.Int) V {
	if x.IsUint64() && y.IsUint64() && modulus.IsUint64() && modulus.Sign() > 0 {
		return NewUint64(smallModularPower(x.Uint64(), y.Uint64(), modulus.Uint64()))
	}
	if modulus.Sign() == 0 {
		panic(Errorf(ValueError, "pow() 3rd argument cannot be 0"))
	}
	m := new(big.Int).Abs(modulus)
	base := new(big.Int).Mod(x, m)
	if y.Sign() < 0 && m.BitLen() > 1 && base.ModInverse(base, m) == nil {
		panic(Errorf(ValueError, "base is not invertible for the given modulus"))
	}
	return floorDivide(opMod, base.Exp(base, new(big.Int).Abs(y), m), modulus)
}

func shift(op *operator, x, y *big.Int) V {
	switch huge := !y.IsInt64() || y.Int64() > maxIntBits; {
	case y.Sign() < 0:
		panic(Errorf(ValueError, "negative shift count"))
	case x.Sign() == 0 || huge && op == opRShift:
		return I(min(x.Sign(), 0))
	case huge:
		panic(NewError(MemoryError))
	}
	z, count := &scratch.z, uint(y.Int64())
	if len(x.Bits())+int(count/bits.UintSize) > 2*shortWords {
		z = new(big.Int)
	}
	if op == opRShift {
		return adopt(z.Rsh(x, count))
	}
	return adopt(z.Lsh(x, count))
}

func bigToFloat(n *big.Int) float64 {
	f, _ := n.Float64()
	if math.IsInf(f, 0) {
		panic(Errorf(OverflowError, "int too large to convert to float"))
	}
	return f
}

// FloatToInt truncates.
func FloatToInt(f float64) V {
	switch {
	case math.Abs(f) < smallLimit:
		return I(int(f))
	case math.IsNaN(f):
		panic(Errorf(ValueError, "cannot convert float NaN to integer"))
	case math.IsInf(f, 0):
		panic(Errorf(OverflowError, "cannot convert float infinity to integer"))
	}
	n, _ := big.NewFloat(f).Int(nil)
	return NewBig(n)
}

func decimalText(n *big.Int) string {
	if maxIntDigits == 0 || n.BitLen() <= 4*maxIntDigits {
		if text := n.Text(10); maxIntDigits == 0 || len(strings.TrimPrefix(text, "-")) <= maxIntDigits {
			return text
		}
	}
	panic(Errorf(ValueError, "Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", maxIntDigits))
}

// IntLiteral reads the hexadecimal constant of a large literal.
func IntLiteral(hex string) V {
	n, _ := new(big.Int).SetString(hex, 16)
	return NewBig(n)
}

// digitValue gives -1 for what is no decimal digit. Unicode keeps each set of digits in a run of ten.
func digitValue(r rune) int {
	if !unicode.IsDigit(r) {
		return -1
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return int(r-zero) % 10
}

// numberText trims a number's text, makes its digits ASCII and drops its underscores. It gives "" for a misplaced one.
func numberText(s string, isDigit func(byte) bool) string {
	s = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && digitValue(r) >= 0 {
			return '0' + rune(digitValue(r))
		}
		return r
	}, strings.TrimFunc(s, isSpace))
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(s[i-1]) || !isDigit(s[i+1])) {
			return ""
		}
	}
	return strings.ReplaceAll(s, "_", "")
}

// parseInt gives nil for text that is no integer.
func parseInt(s string, base int) V {
	if n, err := strconv.Atoi(s); err == nil && base == 10 {
		return NewInt(n)
	}
	s = strings.ToLower(numberText(s, func(c byte) bool { return c != '_' && c >= '0' }))
	sign := ""
	if s != "" && (s[0] == '-' || s[0] == '+') {
		sign, s = s[:1], s[1:]
	}
	if len(s) > 1 && s[0] == '0' {
		if named := map[byte]int{'x': 16, 'o': 8, 'b': 2}[s[1]]; named != 0 && (base == 0 || base == named) {
			base, s = named, s[2:]
		} else if base == 0 && strings.Trim(s, "0") != "" {
			return nil
		}
	}
	if base == 0 {
		base = 10
	}
	if s == "" || s[0] < '0' {
		return nil
	}
	if base&(base-1) != 0 && maxIntDigits > 0 && len(s) > maxIntDigits {
		panic(Errorf(ValueError, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit", maxIntDigits, len(s)))
	}
	if n, ok := new(big.Int).SetString(sign+s, base); ok {
		return NewBig(n)
	}
	return nil
}
