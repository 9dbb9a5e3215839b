package py

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func Repr(v V) string {
	switch x := v.(type) {
	case *Str:
		return quote(x.S)
	case Int:
		return strconv.Itoa(x.Value())
	case *BigInt:
		return decimalText(x.Value)
	case Bool:
		return [...]string{"False", "True"}[boolToInt(bool(x))]
	case Float:
		return FloatRepr(x.Value())
	case Complex:
		return x.repr()
	case *Bytes:
		return quoteBytes(x.B)
	case *ByteArray:
		return "bytearray(" + quoteBytes(x.B) + ")"
	case *List:
		return "[" + guardedRepr(v, func() string { return joinReprs(x.Items) }) + "]"
	case *Tuple:
		return "(" + guardedRepr(v, func() string {
			return joinReprs(x.Items) + strings.Repeat(",", boolToInt(len(x.Items) == 1))
		}) + ")"
	}
	return textResult(callSpecial(v, sRepr), "__repr__").S
}

func ToStr(v V) *Str {
	switch x := v.(type) {
	case *Str:
		return x
	case Int:
		var room [20]byte
		return asciiStr(strconv.AppendInt(room[:0], int64(x.Value()), 10))
	case Float:
		return emptyStr.part(Repr(v))
	}
	return textResult(callSpecial(v, sStr), "__str__")
}

func textResult(r V, method string) *Str {
	s, ok := Unwrap(r).(*Str)
	if !ok {
		panic(Errorf(TypeError, "%s returned non-string (type %s)", method, TypeName(r)))
	}
	return s
}

var beingShown []V

// guardedRepr gives "..." for a container that contains itself.
func guardedRepr(container V, content func() string) string {
	if slices.Contains(beingShown, container) {
		return "..."
	}
	enter()
	beingShown = append(beingShown, container)
	defer func() { beingShown = beingShown[:len(beingShown)-1] }()
	text := content()
	leave()
	return text
}

func escapeRune(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func appendEscaped(out []byte, r, quote rune) []byte {
	switch {
	case r == quote || r == '\\':
		return append(out, '\\', byte(r))
	case r >= ' ' && r <= '~' || unicode.IsPrint(r):
		return AppendRune(out, r)
	case r == '\n':
		return append(out, `\n`...)
	case r == '\r':
		return append(out, `\r`...)
	case r == '\t':
		return append(out, `\t`...)
	}
	return append(out, escapeRune(r)...)
}

func quoteFor(s string) byte {
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		return '"'
	}
	return '\''
}

func quote(s string) string {
	mark := quoteFor(s)
	out := append(make([]byte, 0, len(s)+2), mark)
	for s != "" {
		r, size := DecodeRune(s)
		out, s = appendEscaped(out, r, rune(mark)), s[size:]
	}
	return frozen(append(out, mark))
}

func quoteBytes(b []byte) string {
	mark := quoteFor(frozen(b))
	out := []byte{'b', mark}
	for _, c := range b {
		if c >= utf8.RuneSelf {
			out = append(out, escapeRune(rune(c))...)
		} else {
			out = appendEscaped(out, rune(c), rune(mark))
		}
	}
	return frozen(append(out, mark))
}

func ascii(s string) string { return frozen(Encode(NewStr(s), "ascii", "backslashreplace")) }
