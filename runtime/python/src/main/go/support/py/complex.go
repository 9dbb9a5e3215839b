package py

import (
	"math"
	"strings"

	"joulebox/python/internal/libm"
)

func AsComplex(v V) complex128 {
	if z, ok := Unwrap(v).(Complex); ok {
		return complex128(z)
	}
	if rank(v) == notNumber {
		if z, ok := callSpecial(v, Intern("__complex__")).(Complex); ok {
			return complex128(z)
		}
	}
	return complex(AsFloat(v), 0)
}

func (z Complex) abs() V {
	size := libm.Modulus(real(z), imag(z))
	if math.IsInf(size, 0) && !math.IsInf(real(z), 0) && !math.IsInf(imag(z), 0) {
		panic(Errorf(OverflowError, "absolute value too large"))
	}
	return NewFloat(size)
}

func (op *operator) onComplex(z, w complex128) V {
	switch op {
	case opAdd:
		return Complex(z + w)
	case opSub:
		return Complex(z - w)
	case opMul:
		return Complex(z * w)
	case opTrueDiv:
		if w == 0 {
			panic(Errorf(ZeroDivisionError, "complex division by zero"))
		}
		return Complex(z / w)
	case opPow:
		return Complex(complexPower(z, w))
	}
	return nil
}

func complexPower(z, w complex128) complex128 {
	if z == 0 && (imag(w) != 0 || real(w) < 0) {
		panic(Errorf(ZeroDivisionError, "0.0 to a negative or complex power"))
	}
	if n := int(real(w)); w == complex(float64(n), 0) && max(n, -n) <= 100 {
		power := complex(1, 0)
		for bits := max(n, -n); bits > 0; bits, z = bits>>1, z*z {
			if bits&1 != 0 {
				power *= z
			}
		}
		if n < 0 {
			return 1 / power
		}
		return power
	}
	if z == 0 {
		return 0
	}
	size, angle := AsFloat(Complex(z).abs()), libm.Atan2(imag(z), real(z))
	length, phase := libm.Pow(size, real(w)), angle*real(w)
	if imag(w) != 0 {
		length, phase = length/libm.Exp(angle*imag(w)), phase+imag(w)*libm.Log(size)
	}
	return complex(length*libm.Cos(phase), length*libm.Sin(phase))
}

func (z Complex) repr() string {
	short := func(f float64) string { return strings.TrimSuffix(FloatRepr(f), ".0") }
	imaginary := short(imag(z)) + "j"
	if real(z) == 0 && !math.Signbit(real(z)) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + short(real(z)) + imaginary + ")"
}

func parseComplex(s string) V {
	s = strings.ToLower(strings.TrimSpace(s))
	if strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")") {
		s = strings.TrimSpace(s[1 : len(s)-1])
	}
	re, im := s, "0"
	if body, ok := strings.CutSuffix(s, "j"); ok {
		re, im = "0", body
		for i := len(body) - 1; i > 0 && re == "0" && im == body; i-- {
			if (body[i] == '+' || body[i] == '-') && body[i-1] != 'e' {
				re, im = body[:i], body[i:]
			}
		}
		if strings.Trim(im, "+-") == "" {
			im += "1"
		}
	}
	x, realOK := parseFloat(re)
	y, imaginaryOK := parseFloat(im)
	if !realOK || !imaginaryOK || strings.Contains(s, " ") {
		panic(Errorf(ValueError, "complex() arg is a malformed string"))
	}
	return Complex(complex(x, y))
}

func init() {
	t := ComplexType
	t.New("(real=, imag=)", func(a []V) V {
		var z complex128
		if s, ok := a[0].(*Str); ok && a[1] == nil {
			return parseComplex(s.S)
		} else if a[0] != nil {
			z = AsComplex(a[0])
		}
		if w, ok := a[1].(Complex); ok {
			z = complex(real(z)-imag(w), imag(z)+real(w))
		} else if a[1] != nil && imag(z) == 0 {
			z = complex(real(z), AsFloat(a[1]))
		} else if a[1] != nil {
			z += complex(0, AsFloat(a[1]))
		}
		return Complex(z)
	})
	defineArithmetic(t, complexRank, opAdd, opSub, opMul, opTrueDiv, opPow)
	t.Def("__complex__()", func(a []V) V { return a[0] })
	t.Def("conjugate()", func(a []V) V { return Complex(complex(real(a[0].(Complex)), -imag(a[0].(Complex)))) })
	t.Getter("real", func(v V) V { return NewFloat(real(v.(Complex))) })
	t.Getter("imag", func(v V) V { return NewFloat(imag(v.(Complex))) })
}
