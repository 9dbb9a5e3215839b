package py

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// spec is [[fill]align][sign][z][#][0][width][grouping][.precision][type].
type spec struct {
	fill                        string
	align, sign, grouping, verb byte
	positiveZero, alternate     bool
	width, precision            int
	// minDigits is the precision that % formatting allows an integer.
	minDigits int
}

// Format is the builtin format.
func Format(v V, text string) string {
	switch x := v.(type) {
	case *Str, Int, *BigInt, Bool, Float, Complex:
		if text == "" {
			return ToStr(v).S
		}
		s := parseSpec(text, v)
		switch rank(v) {
		case intRank:
			return s.formatInt(v)
		case floatRank:
			return s.formatFloat(x.(Float).Value(), v)
		case complexRank:
			return s.formatComplex(x.(Complex))
		}
		return s.formatStr(x.(*Str))
	}
	r := callSpecial(v, sFormat, NewStr(text))
	if !IsInstance(r, StrType) {
		panic(Errorf(TypeError, "__format__ must return a str, not %s", TypeName(r)))
	}
	return AsString(r)
}

// scanner reads the parts of a format.
type scanner struct{ rest string }

// accept takes the next byte if it is one of choices, and otherwise gives 0.
func (s *scanner) accept(choices string) (c byte) {
	for i := 0; i < len(choices) && s.rest != ""; i++ {
		if c = choices[i]; c == s.rest[0] {
			s.rest = s.rest[1:]
			return c
		}
	}
	return 0
}

// number gives -1 if no digit comes next.
func (s *scanner) number() int {
	n := -1
	for ; s.rest != "" && isASCIIDigit(s.rest[0]); s.rest = s.rest[1:] {
		if n = max(n, 0)*10 + int(s.rest[0]-'0'); n > math.MaxInt32 {
			panic(Errorf(ValueError, "Too many decimal digits in format string"))
		}
	}
	return n
}

func parseSpec(text string, v V) spec {
	const alignments = "<>=^"
	s, in := spec{precision: -1}, scanner{text}
	if _, size := DecodeRune(text); size < len(text) && strings.IndexByte(alignments, text[size]) >= 0 {
		s.fill, in.rest = text[:size], text[size:]
	}
	s.align, s.sign = in.accept(alignments), in.accept("+- ")
	s.positiveZero, s.alternate = in.accept("z") != 0, in.accept("#") != 0
	if s.fill == "" && in.accept("0") != 0 {
		if s.fill = "0"; s.align == 0 && rank(v) != notNumber {
			s.align = '='
		}
	}
	s.width, s.grouping = in.number(), in.accept(",_")
	if in.accept(".") != 0 {
		if s.precision = in.number(); s.precision < 0 {
			panic(Errorf(ValueError, "Format specifier missing precision"))
		}
	}
	if len(in.rest) > 1 {
		panic(Errorf(ValueError, "Invalid format specifier '%s' for object of type '%s'", text, TypeName(v)))
	} else if in.rest != "" {
		s.verb = in.rest[0]
	} else if rank(v) == notNumber {
		s.verb = 's'
	}
	if s.grouping != 0 && strings.IndexByte("\x00deEfFgG%", s.verb) < 0 && (s.grouping == ',' || strings.IndexByte("boxX", s.verb) < 0) {
		panic(Errorf(ValueError, "Cannot specify '%c' with '%c'.", s.grouping, s.verb))
	}
	return s
}

func (s *spec) unknownVerb(v V) *Exception {
	return Errorf(ValueError, "Unknown format code '%c' for object of type '%s'", s.verb, TypeName(v))
}

// pad aligns prefix and body, with the fill between them for the alignment '='.
func (s *spec) pad(prefix, body string, usual byte) string {
	margin := s.width - len(prefix) - len(body) + int(extraBytes(body))
	if margin <= 0 {
		return prefix + body
	}
	fill := func(n int) string { return strings.Repeat(cmp.Or(s.fill, " "), repeatCount(n, 1)) }
	switch cmp.Or(s.align, usual) {
	case '<':
		return prefix + body + fill(margin)
	case '^':
		return fill(margin/2) + prefix + body + fill(margin-margin/2)
	case '=':
		return prefix + fill(margin) + body
	}
	return fill(margin) + prefix + body
}

func (s *spec) formatStr(text *Str) string {
	switch {
	case s.verb != 's':
		panic(s.unknownVerb(text))
	case s.sign == ' ':
		panic(Errorf(ValueError, "Space not allowed in string format specifier"))
	case s.sign != 0:
		panic(Errorf(ValueError, "Sign not allowed in string format specifier"))
	case s.positiveZero:
		panic(Errorf(ValueError, "Negative zero coercion (z) not allowed in string format specifier"))
	case s.alternate:
		panic(Errorf(ValueError, "Alternate form (#) not allowed in string format specifier"))
	case s.align == '=':
		panic(Errorf(ValueError, "'=' alignment not allowed in string format specifier"))
	case s.precision >= 0:
		text = text.Slice(0, min(s.precision, text.Len()))
	}
	return s.pad("", text.S, '<')
}

// layOut puts together the sign, the base's prefix, the whole digits in groups, and what follows them.
func (s *spec) layOut(negative bool, prefix, digits, rest string, groupSize int) string {
	if negative {
		prefix = "-" + prefix
	} else if s.sign == '+' || s.sign == ' ' {
		prefix = string(rune(s.sign)) + prefix
	}
	if s.grouping != 0 && digits != "" {
		count := len(digits)
		for s.fill == "0" && s.align == '=' && count+(count-1)/groupSize < s.width-len(prefix)-len(rest) {
			count++
		}
		var grouped []byte
		for i, c := range []byte(strings.Repeat("0", count-len(digits)) + digits) {
			if i > 0 && (count-i)%groupSize == 0 {
				grouped = append(grouped, s.grouping)
			}
			grouped = append(grouped, c)
		}
		digits = frozen(grouped)
	}
	return s.pad(prefix, digits+rest, '>')
}

// isPlainDecimal holds for the likes of "5d" and "02d".
func (s *spec) isPlainDecimal() bool {
	return s.verb == 'd' && s.sign == 0 && s.grouping == 0 && !s.positiveZero && s.precision < 0 && s.minDigits <= 0 &&
		s.align != '<' && s.align != '^' && len(s.fill) <= 1 && s.width < 64
}

func (s *spec) formatInt(v V) string {
	if n, ok := v.(Int); ok && n.Value() >= 0 && s.isPlainDecimal() {
		var room [20]byte
		digits := strconv.AppendInt(room[:0], int64(n.Value()), 10)
		text := make([]byte, max(s.width, len(digits)))
		margin := len(text) - len(digits)
		for i := range margin {
			text[i] = cmp.Or(s.fill, " ")[0]
		}
		copy(text[margin:], digits)
		return frozen(text)
	}
	base, prefix, groupSize := 10, "", 3
	switch s.verb {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return s.formatFloat(AsFloat(v), v)
	case 'b', 'o', 'x', 'X':
		if base, groupSize = [...]int{2, 8, 16, 16}[strings.IndexByte("boxX", s.verb)], 4; s.alternate {
			prefix = "0" + string(rune(s.verb))
		}
	case 0, 'd', 'n', 'c':
	default:
		panic(s.unknownVerb(v))
	}
	var text string
	switch small, isSmall := v.(Int); {
	case s.precision >= 0:
		panic(Errorf(ValueError, "Precision not allowed in integer format specifier"))
	case s.positiveZero:
		panic(Errorf(ValueError, "Negative zero coercion (z) not allowed in integer format specifier"))
	case s.verb == 'c':
		return s.pad("", chr(v).S, '>')
	case isSmall:
		text = strconv.FormatInt(int64(small.Value()), base)
	case base == 10:
		text = decimalText(AsBig(v))
	default:
		text = AsBig(v).Text(base)
	}
	digits, negative := strings.CutPrefix(text, "-")
	if s.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return s.layOut(negative, prefix, strings.Repeat("0", max(s.minDigits-len(digits), 0))+digits, "", groupSize)
}

func (s *spec) formatFloat(f float64, original V) string {
	if strings.IndexByte("\x00eEfFgGn%", s.verb) < 0 {
		panic(s.unknownVerb(original))
	}
	negative, suffix := math.Signbit(f) && f == f, ""
	if s.verb == '%' {
		f, suffix = f*100, "%"
	}
	var text string
	if !isFinite(f) {
		text = FloatRepr(math.Abs(f))
	} else {
		text = s.floatDigits(math.Abs(f))
		if mantissa, _, _ := strings.Cut(text, "e"); s.positiveZero && strings.Trim(mantissa, "0.") == "" {
			negative = false
		}
	}
	if s.verb >= 'E' && s.verb <= 'G' {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	return s.layOut(negative, "", text[:len(text)-len(rest)], rest+suffix, 3)
}

func (s *spec) floatDigits(f float64) string {
	precision, general := s.precision, false
	if precision < 0 {
		precision = 6
	}
	var text string
	switch {
	case s.verb == 0 && s.precision < 0:
		text = FloatRepr(f)
	case s.verb == 'e' || s.verb == 'E':
		text = strconv.FormatFloat(f, 'e', precision, 64)
	case s.verb == 'f' || s.verb == 'F' || s.verb == '%':
		text = strconv.FormatFloat(f, 'f', precision, 64)
	default:
		precision, general = max(precision, 1), true
		text = strconv.FormatFloat(f, 'e', precision-1, 64)
		exponent, _ := strconv.Atoi(text[strings.IndexByte(text, 'e')+1:])
		if exponent >= -4 && exponent < precision-boolToInt(s.verb == 0) {
			text = strconv.FormatFloat(f, 'f', precision-1-exponent, 64)
		}
	}
	mantissa, _, _ := strings.Cut(text, "e")
	exponent := text[len(mantissa):]
	if general && !s.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if !strings.Contains(mantissa, ".") {
		if s.verb == 0 && exponent == "" {
			mantissa += ".0"
		} else if s.alternate {
			mantissa += "."
		}
	}
	return mantissa + exponent
}

func (s *spec) formatComplex(z Complex) string {
	if s.verb == 0 && s.precision < 0 {
		return s.pad("", z.repr(), '>')
	}
	part := *s
	part.width, part.verb = 0, cmp.Or(s.verb, 'g')
	text := part.formatFloat(real(z), z)
	if s.verb == 0 && real(z) == 0 && !math.Signbit(real(z)) {
		return s.pad("", part.formatFloat(imag(z), z)+"j", '>')
	}
	part.sign = '+'
	if text += part.formatFloat(imag(z), z) + "j"; s.verb == 0 {
		text = "(" + text + ")"
	}
	return s.pad("", text, '>')
}
