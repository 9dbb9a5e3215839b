package py

import (
	"strconv"
	"strings"
)

// template is one call of str.format.
type template struct {
	args              []V
	mapping           V
	next              int
	automatic, manual bool
}

// expand fills in the fields of text, whose specs may nest to the given depth.
func (t *template) expand(text string, depth int) string {
	if depth == 0 && strings.Contains(text, "{") {
		panic(Errorf(ValueError, "Max string recursion exceeded"))
	}
	var out strings.Builder
	for {
		at := strings.IndexAny(text, "{}")
		if at < 0 && out.Cap() == 0 {
			return text
		} else if at < 0 {
			out.WriteString(text)
			return out.String()
		} else if out.Cap() == 0 {
			out.Grow(len(text) + 16)
		}
		brace, rest := text[at], text[at+1:]
		out.WriteString(text[:at])
		switch {
		case rest != "" && rest[0] == brace:
			out.WriteByte(brace)
			text = rest[1:]
		case brace == '}' || rest == "":
			panic(Errorf(ValueError, "Single '%c' encountered in format string", brace))
		default:
			end := closing(rest, '{', '}')
			if end < 0 {
				panic(Errorf(ValueError, "expected '}' before end of string"))
			}
			out.WriteString(t.field(rest[:end], depth))
			text = rest[end+1:]
		}
	}
}

// closing finds the bracket that matches one just before s, or gives -1.
func closing(s string, open, close byte) int {
	for i, depth := 0, 1; i < len(s); i++ {
		if depth += boolToInt(s[i] == open) - boolToInt(s[i] == close); depth == 0 {
			return i
		}
	}
	return -1
}

func (s *scanner) until(stops string) (text string) {
	end := strings.IndexAny(s.rest, stops)
	if end < 0 {
		end = len(s.rest)
	}
	text, s.rest = s.rest[:end], s.rest[end:]
	return text
}

// field is name(.attribute|[key])*[!conversion][:spec].
func (t *template) field(text string, depth int) string {
	in := scanner{text}
	v := t.argument(in.until(".[!:"))
	for c := in.accept(".["); c != 0; c = in.accept(".[") {
		if c == '.' {
			v = GetAttr(v, in.until(".[!:"))
			continue
		}
		key := in.until("]")
		if in.accept("]") == 0 {
			panic(Errorf(ValueError, "expected '}' before end of string"))
		} else if n, err := strconv.ParseUint(key, 10, 62); err == nil {
			v = GetItem(v, I(int(n)))
		} else {
			v = GetItem(v, NewStr(key))
		}
	}
	if in.accept("!") != 0 {
		conversion := in.until(":")
		if conversion != "r" && conversion != "s" && conversion != "a" {
			panic(Errorf(ValueError, "Unknown conversion specifier %s", conversion))
		}
		v = Field(v, conversion[0], nil)
	}
	in.accept(":")
	return Format(v, t.expand(in.rest, depth-1))
}

func (t *template) argument(name string) V {
	index, err := 0, error(nil)
	if name != "" {
		index, err = strconv.Atoi(name)
	}
	switch {
	case name == "" && t.manual:
		panic(Errorf(ValueError, "cannot switch from manual field specification to automatic field numbering"))
	case name == "":
		index, t.next, t.automatic = t.next, t.next+1, true
	case (err != nil || index < 0) && t.mapping == nil:
		panic(NewError(KeyError, NewStr(name)))
	case err != nil || index < 0:
		return GetItem(t.mapping, NewStr(name))
	case t.automatic:
		panic(Errorf(ValueError, "cannot switch from automatic field numbering to manual field specification"))
	default:
		t.manual = true
	}
	if index >= len(t.args) {
		panic(Errorf(IndexError, "Replacement index %d out of range for positional args tuple", index))
	}
	return t.args[index]
}

// percent is one use of the % operator. Bytes pass through it as Latin-1.
type percent struct {
	scanner
	whole    string
	operand  V
	args     []V
	isBinary bool
}

func percentFormat(text string, operand V, isBinary bool) string {
	p := percent{scanner{text}, text, operand, []V{operand}, isBinary}
	if tuple, ok := Unwrap(operand).(*Tuple); ok {
		p.args = tuple.Items
	}
	var out strings.Builder
	out.Grow(len(text) + 4*len(p.args))
	for out.WriteString(p.until("%")); p.accept("%") != 0; out.WriteString(p.until("%")) {
		if p.accept("%") != 0 {
			out.WriteByte('%')
		} else {
			out.WriteString(p.convert())
		}
	}
	if len(p.args) > 0 && !p.hasMapping() {
		panic(Errorf(TypeError, "not all arguments converted during string formatting"))
	}
	return out.String()
}

func (p *percent) hasMapping() bool {
	t := p.operand.Type()
	return t.Lookup(sGetitem) != nil && t.layout != TupleType && t.layout != StrType
}

func (p *percent) take() (v V) {
	if len(p.args) == 0 {
		panic(Errorf(TypeError, "not enough arguments for format string"))
	}
	v, p.args = p.args[0], p.args[1:]
	return v
}

// directive reads [(key)][flags][width][.precision][length].
func (p *percent) directive() (s spec, zeroPadded bool) {
	if p.accept("(") != 0 {
		end := closing(p.rest, '(', ')')
		if !p.hasMapping() {
			panic(Errorf(TypeError, "format requires a mapping"))
		} else if end < 0 {
			panic(Errorf(ValueError, "incomplete format key"))
		}
		var key V = NewStr(p.rest[:end])
		if p.isBinary {
			key = NewBytes([]byte(p.rest[:end]))
		}
		p.args, p.rest = []V{GetItem(p.operand, key)}, p.rest[end+1:]
	}
	s = spec{align: '>', precision: -1}
	for c := p.accept("-+ #0"); c != 0; c = p.accept("-+ #0") {
		if c == '-' {
			s.align = '<'
		} else if c == '+' || c == ' ' {
			s.sign = max(s.sign, c)
		}
		s.alternate, zeroPadded = s.alternate || c == '#', zeroPadded || c == '0'
	}
	if p.accept("*") == 0 {
		s.width = p.number()
	} else if s.width = AsInt(p.take()); s.width < 0 {
		s.width, s.align = -s.width, '<'
	}
	if p.accept(".") != 0 {
		if p.accept("*") != 0 {
			s.precision = max(AsInt(p.take()), 0)
		} else {
			s.precision = max(p.number(), 0)
		}
	}
	p.accept("hlL")
	return s, zeroPadded && s.align == '>'
}

func (p *percent) convert() string {
	if p.rest != "" && len(p.args) > 0 && !p.isBinary {
		text, isText := p.args[0].(*Str)
		n, isInt := p.args[0].(Int)
		if verb := p.rest[0]; verb == 's' && isText {
			p.rest, p.args = p.rest[1:], p.args[1:]
			return text.S
		} else if (verb == 's' || verb == 'd') && isInt {
			p.rest, p.args = p.rest[1:], p.args[1:]
			return strconv.Itoa(n.Value())
		}
	}
	s, zeroPadded := p.directive()
	if p.rest == "" {
		panic(Errorf(ValueError, "incomplete format"))
	}
	verb, v := p.accept("sracdiuoxXeEfFgG"), p.take()
	if p.isBinary && verb == 0 && p.accept("b") != 0 {
		verb = 's'
	}
	switch verb {
	case 0:
		r, _ := DecodeRune(p.rest)
		panic(Errorf(ValueError, "unsupported format character '%c' (%#x) at index %d", r, r, NewStr(p.whole).Len()-NewStr(p.rest).Len()))
	case 's', 'r', 'a', 'c':
		return (&spec{align: s.align, width: s.width, precision: s.precision, verb: 's'}).formatStr(p.text(verb, v))
	}
	if s.verb = verb; zeroPadded {
		s.fill, s.align = "0", '='
	}
	if strings.IndexByte("eEfFgG", verb) >= 0 {
		return s.formatFloat(AsFloat(v), v)
	}
	n := tryIndex(v)
	if strings.IndexByte("diu", verb) >= 0 {
		if s.verb = 'd'; n == nil && v.Type().Lookup(sInt) == nil {
			panic(Errorf(TypeError, "%%%c format: a real number is required, not %s", verb, TypeName(v)))
		} else if n == nil {
			n = Call(IntType, v)
		}
	} else if n == nil {
		panic(Errorf(TypeError, "%%%c format: an integer is required, not %s", verb, TypeName(v)))
	}
	s.minDigits, s.precision = s.precision, -1
	return s.formatInt(n)
}

func (p *percent) text(verb byte, v V) *Str {
	switch {
	case verb == 'c' && tryIndex(v) != nil:
		return chr(v)
	case verb == 'c':
		return chr(ord(v))
	case p.isBinary && verb == 's':
		return Decode(AsBytes(v), "latin-1", "strict")
	case p.isBinary:
		verb = 'a'
	}
	return Field(v, verb, nil).(*Str)
}
