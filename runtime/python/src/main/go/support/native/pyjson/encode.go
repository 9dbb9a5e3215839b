package pyjson

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"joulebox/python/py"
)

type encoder struct {
	out  []byte
	open []py.V // the values being written, outermost first

	options                                     py.V
	skipKeys, ascii, allowNaN, sorted, indented bool
	indent, itemSeparator, keySeparator         string
	checksCycles                                bool
	level                                       int
}

func (e *encoder) write(text string) { e.out = append(e.out, text...) }

func (e *encoder) unit(r rune) {
	const hex = "0123456789abcdef"
	e.out = append(e.out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}

func (e *encoder) character(r rune) {
	switch i := strings.IndexRune("\"\\\b\f\n\r\t", r); {
	case i >= 0:
		e.out = append(e.out, '\\', `"\bfnrt`[i])
	case r > 0xffff:
		high, low := utf16.EncodeRune(r)
		e.unit(high)
		e.unit(low)
	case r < ' ' || r > '~':
		e.unit(r)
	default:
		e.out = append(e.out, byte(r))
	}
}

func (e *encoder) string(s *py.Str) {
	e.write(`"`)
	if e.ascii && !s.IsASCII() {
		for _, r := range s.Runes() {
			e.character(r)
		}
	} else {
		for _, c := range []byte(s.S) {
			if c < ' ' || c == '"' || c == '\\' || c == 0x7f && e.ascii {
				e.character(rune(c))
			} else {
				e.out = append(e.out, c)
			}
		}
	}
	e.write(`"`)
}

// scalar is the text of a constant or number, or empty.
func (e *encoder) scalar(v py.V) string {
	switch v {
	case py.None:
		return "null"
	case py.True:
		return "true"
	case py.False:
		return "false"
	}
	switch n := v.(type) {
	case py.Int:
		return strconv.Itoa(n.Value())
	case *py.BigInt:
		return py.Repr(n)
	case py.Float:
		x := n.Value()
		switch {
		case x-x == 0:
			return py.FloatRepr(x)
		case !e.allowNaN:
			panic(py.Errorf(py.ValueError, "Out of range float values are not JSON compliant: %s", py.FloatRepr(x)))
		case math.IsNaN(x):
			return "NaN"
		case x > 0:
			return "Infinity"
		}
		return "-Infinity"
	}
	return ""
}

func (e *encoder) newLine() {
	if e.indented {
		e.write("\n")
		for range e.level {
			e.write(e.indent)
		}
	}
}

func (e *encoder) beginMember(first bool) {
	if !first {
		e.write(e.itemSeparator)
	}
	e.newLine()
}

func (e *encoder) value(v py.V) {
	payload := py.Unwrap(v)
	if s, ok := payload.(*py.Str); ok {
		e.string(s)
		return
	}
	if text := e.scalar(payload); text != "" {
		e.write(text)
		return
	}
	if e.checksCycles && slices.Contains(e.open, v) {
		panic(py.Errorf(py.ValueError, "Circular reference detected"))
	}
	if e.open = append(e.open, v); len(e.open) > maxDepth {
		panic(py.Errorf(py.RecursionError, "maximum recursion depth exceeded while encoding a JSON object"))
	}
	switch container := payload.(type) {
	case *py.List, *py.Tuple:
		e.array(py.Collect(v))
	case *py.Dict:
		e.object(v, container)
	default:
		e.value(py.CallMethod(e.options, "default", v))
	}
	e.open = e.open[:len(e.open)-1]
}

func (e *encoder) array(items []py.V) {
	e.write("[")
	e.level++
	for i, item := range items {
		e.beginMember(i == 0)
		e.value(item)
	}
	if e.level--; len(items) > 0 {
		e.newLine()
	}
	e.write("]")
}

func (e *encoder) object(v py.V, members *py.Dict) {
	pairs := make([][2]py.V, 0, members.Len())
	if v == py.V(members) {
		for key, value := range members.All() {
			pairs = append(pairs, [2]py.V{key, value})
		}
	} else {
		for item := range py.Each(py.CallMethod(v, "items")) {
			pairs = append(pairs, [2]py.V(py.Unpack(item, 2)))
		}
	}
	if e.sorted {
		slices.SortStableFunc(pairs, func(a, b [2]py.V) int {
			if py.Less(a[0], b[0]) {
				return -1
			}
			return 1
		})
	}
	e.write("{")
	e.level++
	first := true
	for _, pair := range pairs {
		name, ok := py.Unwrap(pair[0]).(*py.Str)
		if !ok {
			if name = py.NewStr(e.scalar(py.Unwrap(pair[0]))); name.S == "" && e.skipKeys {
				continue
			} else if name.S == "" {
				panic(py.Errorf(py.TypeError, "keys must be str, int, float, bool or None, not %s", py.TypeName(pair[0])))
			}
		}
		e.beginMember(first)
		first = false
		e.string(name)
		e.write(e.keySeparator)
		e.value(pair[1])
	}
	if e.level--; len(pairs) > 0 {
		e.newLine()
	}
	e.write("}")
}

func encode(a []py.V) py.V {
	flag := func(name string) bool { return py.Truth(py.GetAttr(a[0], name)) }
	text := func(name string) string { return py.AsString(py.GetAttr(a[0], name)) }
	e := &encoder{
		options: a[0], checksCycles: flag("check_circular"), skipKeys: flag("skipkeys"), ascii: flag("ensure_ascii"), allowNaN: flag("allow_nan"),
		sorted: flag("sort_keys"), itemSeparator: text("item_separator"), keySeparator: text("key_separator"),
	}
	indent := py.GetAttr(a[0], "indent")
	if e.indented = indent != py.None; e.indented && py.IsInstance(indent, py.StrType) {
		e.indent = py.AsString(indent)
	} else if e.indented {
		e.indent = py.AsString(py.Mul(py.NewStr(" "), indent))
	}
	e.value(a[1])
	return py.NewStr(string(e.out))
}
