package py

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"joulebox/python/internal/libm"
)

func AsFloat(v V) float64 {
	if f, ok := tryFloat(v); ok {
		return f
	}
	panic(Errorf(TypeError, "must be real number, not %s", TypeName(v)))
}

func tryFloat(v V) (float64, bool) {
	switch x := v.(type) {
	case Float:
		if f := x.Value(); f != f {
			return math.Float64frombits(math.Float64bits(f)&(1<<63) | quietNaN), true
		}
		return x.Value(), true
	case Int:
		return float64(x.Value()), true
	case Bool, *BigInt:
		return bigToFloat(AsBig(v)), true
	}
	if r := callSpecial(v, sFloat); r != nil {
		f, ok := Unwrap(r).(Float)
		if !ok {
			panic(Errorf(TypeError, "%s.__float__ returned non-float (type %s)", TypeName(v), TypeName(r)))
		}
		return f.Value(), true
	}
	if n := tryIndex(v); n != nil {
		return tryFloat(n)
	}
	return 0, false
}

func (op *operator) onFloats(x, y float64) V {
	switch op {
	case opAdd:
		return NewFloat(x + y)
	case opSub:
		return NewFloat(x - y)
	case opMul:
		return NewFloat(x * y)
	case opPow:
		return powerOfFloats(x, y)
	}
	if y == 0 {
		panic(Errorf(ZeroDivisionError, "float %s", map[*operator]string{
			opTrueDiv: "division by zero", opFloorDiv: "floor division by zero", opMod: "modulo", opDivMod: "divmod()",
		}[op]))
	}
	if op == opTrueDiv {
		return NewFloat(x / y)
	}
	rest := math.Mod(x, y)
	quotient := (x - rest) / y
	if rest == 0 {
		rest = math.Copysign(0, y)
	} else if (y < 0) != (rest < 0) {
		rest, quotient = rest+y, quotient-1
	}
	if floor := math.Floor(quotient); quotient == 0 {
		quotient = math.Copysign(0, x/y)
	} else if quotient-floor > 0.5 {
		quotient = floor + 1
	} else {
		quotient = floor
	}
	switch op {
	case opFloorDiv:
		return NewFloat(quotient)
	case opMod:
		return NewFloat(rest)
	}
	return NewTuple(NewFloat(quotient), NewFloat(rest))
}

func isFinite(f float64) bool { return f-f == 0 }

func powerOfFloats(x, y float64) V {
	switch {
	case x == 0 && y < 0 && isFinite(y):
		panic(Errorf(ZeroDivisionError, "0.0 cannot be raised to a negative power"))
	case x < 0 && isFinite(x) && isFinite(y) && y != math.Floor(y):
		return opPow.onComplex(complex(x, 0), complex(y, 0))
	}
	r := libm.Pow(x, y)
	if math.IsInf(r, 0) && isFinite(x) && isFinite(y) {
		panic(NewError(OverflowError, I(34), NewStr("Numerical result out of range")))
	}
	return NewFloat(r)
}

// FloatRepr gives the shortest text that reads back as f.
func FloatRepr(f float64) string {
	if !isFinite(f) {
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func isASCIIDigit(c byte) bool { return c >= '0' && c <= '9' }

func parseFloat(s string) (float64, bool) {
	if strings.Trim(s, "0123456789.-") == "" {
		f, err := strconv.ParseFloat(s, 64)
		return f, err == nil || math.IsInf(f, 0)
	}
	s = numberText(s, isASCIIDigit)
	if lower := strings.ToLower(s); lower == "+nan" || lower == "-nan" {
		return math.Copysign(math.NaN(), float64(boolToInt(s[0] == '+'))-0.5), true
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, (err == nil || math.IsInf(f, 0)) && !strings.ContainsAny(s, "xX")
}

func newFloat(a []V) V {
	if a[0] == nil {
		return NewFloat(0)
	} else if _, same := a[0].(Float); same {
		return a[0]
	}
	if f, ok := tryFloat(a[0]); ok {
		return NewFloat(f)
	}
	text, ok := textOf(a[0])
	if !ok {
		panic(Errorf(TypeError, "float() argument must be a string or a real number, not '%s'", TypeName(a[0])))
	}
	f, ok := parseFloat(text)
	if !ok {
		panic(Errorf(ValueError, "could not convert string to float: %s", Repr(a[0])))
	}
	return NewFloat(f)
}

// roundFloat rounds the exact value, and a half to even.
func roundFloat(f float64, digits V) V {
	if !Given(digits) {
		return FloatToInt(math.RoundToEven(f))
	}
	n := AsInt(digits)
	switch {
	case !isFinite(f) || n > 330:
		return NewFloat(f)
	case n < -310:
		return NewFloat(0 * f)
	case n >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', n, 64), 64)
		return NewFloat(rounded)
	}
	// A fraction matters only in breaking a tie, so one more decimal place can stand for it.
	whole, fraction := math.Modf(math.Abs(f))
	scaled := Add(Mul(FloatToInt(whole), I(10)), I(boolToInt(fraction != 0)))
	rounded, _ := AsBig(FloorDiv(roundInt(scaled, n-1), I(10))).Float64()
	if !isFinite(rounded) {
		panic(Errorf(OverflowError, "rounded value too large to represent"))
	}
	return NewFloat(math.Copysign(rounded, f))
}

func floatHex(f float64) string {
	if !isFinite(f) {
		return FloatRepr(f)
	}
	bits := math.Float64bits(f)
	sign, exponent := strings.Repeat("-", int(bits>>63)), int(bits>>52&0x7ff)
	if f == 0 {
		return sign + "0x0.0p+0"
	}
	return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exponent, 1), bits&(1<<52-1), max(exponent, 1)-1023)
}

func floatFromHex(a []V) V {
	s := strings.ToLower(strings.TrimSpace(AsString(a[1])))
	if f, ok := parseFloat(s); ok && strings.Contains(s, "n") {
		return Call(a[0], NewFloat(f))
	}
	digits := strings.TrimLeft(s, "+-")
	s = s[:len(s)-len(digits)] + "0x" + strings.TrimPrefix(digits, "0x")
	if !strings.Contains(s, "p") {
		s += "p0"
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil {
		panic(Errorf(ValueError, "invalid hexadecimal floating-point string"))
	}
	return Call(a[0], NewFloat(f))
}

func init() {
	t := FloatType
	def := func(name string, fn func(float64) V) {
		t.Def(name+"()", func(a []V) V { return fn(a[0].(Float).Value()) })
	}
	t.New("(x=, /)", newFloat)
	defineArithmetic(t, floatRank, opAdd, opSub, opMul, opTrueDiv, opFloorDiv, opMod, opDivMod, opPow)
	def("__float__", NewFloat)
	def("conjugate", NewFloat)
	def("__int__", FloatToInt)
	def("__trunc__", FloatToInt)
	def("__floor__", func(f float64) V { return FloatToInt(math.Floor(f)) })
	def("__ceil__", func(f float64) V { return FloatToInt(math.Ceil(f)) })
	def("is_integer", func(f float64) V { return Bool(isFinite(f) && f == math.Floor(f)) })
	def("hex", func(f float64) V { return NewStr(floatHex(f)) })
	def("as_integer_ratio", func(f float64) V {
		if math.IsNaN(f) {
			panic(Errorf(ValueError, "cannot convert NaN to integer ratio"))
		} else if !isFinite(f) {
			panic(Errorf(OverflowError, "cannot convert Infinity to integer ratio"))
		}
		ratio := new(big.Rat).SetFloat64(f)
		return NewTuple(NewBig(ratio.Num()), NewBig(ratio.Denom()))
	})
	t.Def("__round__(ndigits=, /)", func(a []V) V { return roundFloat(a[0].(Float).Value(), a[1]) })
	t.StaticMethod("__getformat__(typestr, /)", func([]V) V { return NewStr("IEEE, little-endian") })
	t.ClassMethod("fromhex(string, /)", floatFromHex)
	t.Getter("real", func(v V) V { return v })
	t.Getter("imag", func(V) V { return NewFloat(0) })
}
