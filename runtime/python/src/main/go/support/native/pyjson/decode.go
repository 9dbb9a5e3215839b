// Package pyjson is the module _json: the reader and writer behind json.
package pyjson

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"joulebox/python/py"
)

// maxDepth is Python's default recursion limit, which bounds CPython's reader and writer too.
const maxDepth = 1000

type decoder struct {
	document *py.Str
	text     string
	at       int
	depth    int
	ascii    bool
	// pending holds the members of the containers that are being read.
	pending []py.V
	strs    []py.Str

	strict                                                     bool
	objectHook, pairsHook, parseFloat, parseInt, parseConstant py.V
}

// recentKeys lets the objects of all documents share the strings of their keys.
var recentKeys [1024]*py.Str

func sharedKey(name string) *py.Str {
	if len(name) > 64 {
		return py.NewStr(strings.Clone(name))
	}
	hash := uint32(len(name))
	for i := range len(name) {
		hash = hash*31 + uint32(name[i])
	}
	slot := &recentKeys[hash%uint32(len(recentKeys))]
	if *slot == nil || (*slot).S != name {
		*slot = py.NewStr(strings.Clone(name))
	}
	return *slot
}

func (d *decoder) characters(offset int) py.V {
	if d.ascii {
		return py.I(offset)
	}
	if offset < len(d.text)/2 {
		return py.I(py.NewStr(d.text[:offset]).Len())
	}
	return py.I(d.document.Len() - py.NewStr(d.text[offset:]).Len())
}

func (d *decoder) fail(message string, offset int) {
	panic(py.Call(py.GetAttr(py.Import("json.decoder"), "JSONDecodeError"), py.NewStr(message), d.document, d.characters(offset)))
}

func (d *decoder) peek() byte {
	if d.at < len(d.text) {
		return d.text[d.at]
	}
	return 0
}

func (d *decoder) skipSpace() {
	for c := d.peek(); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = d.peek() {
		d.at++
	}
}

func (d *decoder) take(word string) bool {
	found := d.peek() == word[0] && (len(word) == 1 || strings.HasPrefix(d.text[d.at:], word))
	if found {
		d.at += len(word)
	}
	return found
}

func (d *decoder) value() py.V {
	switch c := d.peek(); {
	case c == '"':
		return d.str(d.string())
	case c == '{' || c == '[':
		if d.depth++; d.depth > maxDepth {
			panic(py.Errorf(py.RecursionError, "maximum recursion depth exceeded while decoding a JSON document"))
		}
		var container py.V
		if d.at++; c == '{' {
			container = d.object()
		} else {
			container = d.array()
		}
		d.depth--
		return container
	case '0' <= c && c <= '9':
		if n := d.plainNumber(); n != nil {
			return n
		}
	case d.take("null"):
		return py.None
	case d.take("true"):
		return py.True
	case d.take("false"):
		return py.False
	case d.take("NaN"):
		return d.constant("NaN", math.NaN())
	case d.take("Infinity"):
		return d.constant("Infinity", math.Inf(1))
	case d.take("-Infinity"):
		return d.constant("-Infinity", math.Inf(-1))
	}
	return d.number()
}

// str takes the strings of a long document from arrays, which costs less than making each.
func (d *decoder) str(text string) *py.Str {
	var all byte
	for i := range len(text) {
		all |= text[i]
	}
	if all >= utf8.RuneSelf || len(d.text) < 4096 {
		return py.NewStr(text)
	} else if len(d.strs) == 0 {
		d.strs = make([]py.Str, 64)
	}
	s := &d.strs[0]
	s.S, d.strs = text, d.strs[1:]
	return s
}

func (d *decoder) constant(name string, value float64) py.V {
	if py.Given(d.parseConstant) {
		return py.Call(d.parseConstant, py.NewStr(name))
	}
	return py.NewFloat(value)
}

// digits takes a run of digits, or else goes back to the given offset.
func (d *decoder) digits(otherwise int) bool {
	start := d.at
	for '0' <= d.peek() && d.peek() <= '9' {
		d.at++
	}
	if d.at == start {
		d.at = otherwise
		return false
	}
	return true
}

// plainNumber reads the usual number, of at most 15 digits and no exponent, or else gives nil. Such a fraction is the
// quotient of two exact floats, so one division rounds it correctly.
func (d *decoder) plainNumber() py.V {
	text, value, scale, end := d.text[d.at:min(d.at+16, len(d.text))], 0, 0, 0
	for ; end < len(text); end++ {
		if c := text[end]; '0' <= c && c <= '9' {
			value, scale = value*10+int(c-'0'), scale*10
		} else if c == '.' && scale == 0 {
			scale = 1
		} else {
			break
		}
	}
	if end == 0 || end == len(text) || text[end]|0x20 == 'e' || scale == 1 || text[0] == '0' && end > 1 && text[1] != '.' ||
		py.Given(d.parseInt) || py.Given(d.parseFloat) {
		return nil
	} else if d.at += end; scale == 0 {
		return py.I(value)
	}
	return py.NewFloat(float64(value) / float64(scale))
}

func (d *decoder) number() py.V {
	start := d.at
	if d.take("-"); !d.take("0") && !d.digits(start) {
		panic(py.NewError(py.StopIteration, d.characters(start)))
	}
	whole := d.at
	if d.take(".") {
		d.digits(whole)
	}
	if mantissa := d.at; d.take("e") || d.take("E") {
		_ = d.take("+") || d.take("-")
		d.digits(mantissa)
	}
	text := d.text[start:d.at]
	switch {
	case d.at > whole && py.Given(d.parseFloat):
		return py.Call(d.parseFloat, py.NewStr(text))
	case d.at > whole:
		x, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in Python
		return py.NewFloat(x)
	case py.Given(d.parseInt):
		return py.Call(d.parseInt, py.NewStr(text))
	}
	if len(text) > 18 {
		return py.Call(py.IntType, py.NewStr(text))
	}
	n, _ := strconv.Atoi(text)
	return py.I(n)
}

func (d *decoder) string() string {
	quote := d.at
	d.at++
	for text, end := d.text, d.at; end < len(text) && text[end] >= ' ' && text[end] != '\\'; end++ {
		if text[end] == '"' {
			d.at = end + 1
			return text[quote+1 : end]
		}
	}
	var decoded []byte
	for plain := d.at; d.at < len(d.text); {
		switch c := d.text[d.at]; {
		case c == '"':
			d.at++
			if decoded == nil {
				return d.text[plain : d.at-1]
			}
			return string(append(decoded, d.text[plain:d.at-1]...))
		case c == '\\' && d.at+1 < len(d.text):
			decoded = append(decoded, d.text[plain:d.at]...)
			decoded = append(decoded, d.escape()...)
			plain = d.at
		case c < ' ' && d.strict:
			d.fail("Invalid control character at", d.at)
		default:
			d.at++
		}
	}
	d.fail("Unterminated string starting at", quote)
	return ""
}

func (d *decoder) escape() string {
	if i := strings.IndexByte(`"\/bfnrt`, d.text[d.at+1]); i >= 0 {
		d.at += 2
		return "\"\\/\b\f\n\r\t"[i : i+1]
	}
	if !d.take(`\u`) {
		d.fail(`Invalid \escape`, d.at)
	}
	r := d.codeUnit()
	if after := d.at; 0xd800 <= r && r < 0xdc00 && d.take(`\u`) {
		if low := d.codeUnit(); 0xdc00 <= low && low < 0xe000 {
			r = utf16.DecodeRune(r, low)
		} else {
			d.at = after
		}
	}
	return py.StrFromRunes([]rune{r}).S
}

func (d *decoder) codeUnit() rune {
	unit, err := strconv.ParseUint(d.text[d.at:min(d.at+4, len(d.text))], 16, 16)
	if err != nil || d.at+4 >= len(d.text) {
		d.fail(`Invalid \uXXXX escape`, d.at-1)
	}
	d.at += 4
	return rune(unit)
}

// more reads what separates a container's members, and reports whether one follows.
func (d *decoder) more(closer string, first bool) bool {
	if d.skipSpace(); d.take(closer) {
		return false
	}
	if !first && !d.take(",") {
		d.fail("Expecting ',' delimiter", d.at)
	}
	d.skipSpace()
	return true
}

func (d *decoder) array() py.V {
	start := len(d.pending)
	for d.more("]", len(d.pending) == start) {
		item := d.value()
		d.pending = append(d.pending, item)
	}
	items := slices.Clone(d.pending[start:])
	d.pending = d.pending[:start]
	return &py.List{Items: items}
}

func (d *decoder) object() py.V {
	start := len(d.pending)
	for d.more("}", len(d.pending) == start) {
		if d.peek() != '"' {
			d.fail("Expecting property name enclosed in double quotes", d.at)
		}
		key := sharedKey(d.string())
		if d.skipSpace(); !d.take(":") {
			d.fail("Expecting ':' delimiter", d.at)
		}
		d.skipSpace()
		value := d.value()
		d.pending = append(d.pending, key, value)
	}
	pairs := d.pending[start:]
	if d.pending = d.pending[:start]; py.Given(d.pairsHook) {
		list := py.NewList()
		for i := 0; i < len(pairs); i += 2 {
			list.Items = append(list.Items, py.NewTuple(pairs[i], pairs[i+1]))
		}
		return py.Call(d.pairsHook, list)
	}
	members := py.NewDictFor(len(pairs) / 2)
	for i := 0; i < len(pairs); i += 2 {
		members.Set(pairs[i], pairs[i+1])
	}
	if py.Given(d.objectHook) {
		return py.Call(d.objectHook, members)
	}
	return members
}

var scannerType = py.NewType("_json.Scanner")

// A decoder that has no document is a scanner, of which each call takes a copy.
func (*decoder) Type() *py.Type { return scannerType }

func (d *decoder) begin(text py.V, start int) {
	if d.document = py.AsStr(text); start < 0 {
		panic(py.Errorf(py.ValueError, "idx cannot be negative"))
	}
	d.text, d.ascii, d.at = d.document.S, d.document.IsASCII(), min(start, d.document.Len())
	if d.at > 0 {
		d.at = d.document.Offset(d.at)
	}
}

func scan(a []py.V) py.V {
	var room [32]py.V
	d := *a[0].(*decoder)
	d.pending = room[:0]
	d.begin(a[1], py.AsInt(a[2]))
	value := d.value()
	return py.NewTuple(value, d.characters(d.at))
}

// afterSpace gives the index of the first character from start on that is not white space.
func afterSpace(a []py.V) py.V {
	var d decoder
	start := py.AsInt(a[1])
	if start == py.AsStr(a[0]).Len() {
		return a[1]
	}
	d.begin(a[0], start)
	from := d.at
	d.skipSpace()
	return py.I(start + d.at - from)
}

func init() {
	py.Register("_json", func(m *py.Module) {
		scannerType.New("(context)", func(a []py.V) py.V {
			option := func(name string) py.V { return py.GetAttr(a[0], name) }
			return &decoder{
				strict: py.Truth(option("strict")), objectHook: option("object_hook"), pairsHook: option("object_pairs_hook"),
				parseFloat: option("parse_float"), parseInt: option("parse_int"), parseConstant: option("parse_constant"),
			}
		})
		scannerType.Def("__call__(string, idx)", scan)
		m.Set("make_scanner", scannerType)
		m.Def("after_space(string, start, /)", afterSpace)
		m.Def("encode(encoder, value, /)", encode)
	})
}
