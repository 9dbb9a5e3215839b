// Package sre is the module _sre: the Pattern and Match objects behind re.
package sre

import (
	"strconv"
	"strings"
	"unsafe"

	"joulebox/python/internal/regex"
	"joulebox/python/py"
)

var (
	patternType = py.NewType("re.Pattern")
	scannerType = py.NewIteratorType("callable_iterator")

	// No Python code runs during a search, so one matcher of each width serves all patterns.
	narrowMatcher regex.Matcher[byte]
	wideMatcher   regex.Matcher[rune]
)

type pattern struct {
	source   py.V
	forBytes bool
	program  *regex.Program
}

func (*pattern) Type() *py.Type { return patternType }

// A subject is the text of a search. Its positions count characters.
type subject struct {
	value       py.V
	str         *py.Str // nil for bytes
	narrow      []byte
	wide        []rune // set only for a string beyond ASCII
	pos, endpos int
}

// A tokenizer matches at position after position of one string, which must not be decoded anew each time.
var lastWide struct {
	str   *py.Str
	runes []rune
}

func (p *pattern) subject(value, pos, endpos py.V) *subject {
	s := &subject{value: value}
	switch text := py.Unwrap(value).(type) {
	case *py.Str:
		if p.forBytes {
			panic(py.Errorf(py.TypeError, "cannot use a bytes pattern on a string-like object"))
		}
		s.str = text
		if text.IsASCII() {
			s.narrow = unsafe.Slice(unsafe.StringData(text.S), len(text.S))
			break
		}
		if lastWide.str != text {
			lastWide.str, lastWide.runes = text, text.Runes()
		}
		s.wide = lastWide.runes
	case *py.Bytes, *py.ByteArray:
		if !p.forBytes {
			panic(py.Errorf(py.TypeError, "cannot use a string pattern on a bytes-like object"))
		}
		s.narrow = py.AsBytes(text)
	default:
		panic(py.Errorf(py.TypeError, "expected string or bytes-like object, got '%s'", py.TypeName(value)))
	}
	length := s.length()
	s.pos, s.endpos = min(max(py.IntOr(pos, 0), 0), length), min(max(py.IntOr(endpos, length), 0), length)
	return s
}

func (s *subject) length() int { return len(s.narrow) + len(s.wide) }

// encoded is a part of the text as a Str or Bytes holds it.
func (s *subject) encoded(start, end int) string {
	switch {
	case s.wide != nil:
		return py.StrFromRunes(s.wide[start:end]).S
	case s.str != nil:
		return s.str.S[start:end]
	}
	return string(s.narrow[start:end])
}

func (s *subject) wrap(encoded string) py.V {
	if s.str != nil {
		return py.NewStr(encoded)
	}
	return py.NewBytes([]byte(encoded))
}

func (s *subject) slice(start, end int) py.V { return s.wrap(s.encoded(start, end)) }

func (p *pattern) find(s *subject, from int, mode regex.Mode, advance bool) *match {
	var spans []int
	if s.wide != nil {
		spans = wideMatcher.Find(p.program, s.wide[:s.endpos], from, mode, advance)
	} else {
		spans = narrowMatcher.Find(p.program, s.narrow[:s.endpos], from, mode, advance)
	}
	if spans == nil {
		return nil
	}
	return &match{p, s, spans}
}

// scanner yields at most limit matches that do not overlap, or all if limit is 0, and then nil.
func (p *pattern) scanner(s *subject, limit int) func() *match {
	from, advance, count := s.pos, false, 0
	return func() *match {
		if count++; limit != 0 && count > limit {
			return nil
		}
		m := p.find(s, from, regex.Search, advance)
		if m != nil {
			from, advance = m.spans[1], m.spans[0] == m.spans[1]
		}
		return m
	}
}

func findAll(a []py.V) py.V {
	p := a[0].(*pattern)
	s := p.subject(a[1], a[2], a[3])
	found, empty := py.NewList(), s.wrap("")
	next := p.scanner(s, 0)
	for m := next(); m != nil; m = next() {
		if groups := len(p.program.Names); groups < 2 {
			found.Items = append(found.Items, m.group(groups, empty))
		} else {
			found.Items = append(found.Items, &py.Tuple{Items: m.groups(empty)})
		}
	}
	return found
}

func split(a []py.V) py.V {
	p := a[0].(*pattern)
	s := p.subject(a[1], nil, nil)
	var parts []py.V
	done, next := 0, p.scanner(s, py.IntOr(a[2], 0))
	for m := next(); m != nil; m = next() {
		parts = append(append(parts, s.slice(done, m.spans[0])), m.groups(py.None)...)
		done = m.spans[1]
	}
	return &py.List{Items: append(parts, s.slice(done, s.length()))}
}

func substitute(a []py.V) (py.V, int) {
	p, replacement := a[0].(*pattern), a[1]
	s := p.subject(a[2], nil, nil)
	var parts template
	computed := false
	switch py.Unwrap(replacement).(type) {
	case *py.Str, *py.Bytes, *py.ByteArray:
		parts = p.template(replacement)
	default:
		computed = true
	}
	var out strings.Builder
	done, count, next := 0, 0, p.scanner(s, py.IntOr(a[3], 0))
	for m := next(); m != nil; m = next() {
		out.WriteString(s.encoded(done, m.spans[0]))
		if !computed {
			parts.expand(m, &out)
		} else if text := py.Call(replacement, m); text != py.None {
			out.WriteString(p.encoded(text))
		}
		done = m.spans[1]
		count++
	}
	out.WriteString(s.encoded(done, s.length()))
	return s.wrap(out.String()), count
}

func (p *pattern) encoded(text py.V) string {
	if p.forBytes {
		return string(py.AsBytes(text))
	}
	if str, ok := py.Unwrap(text).(*py.Str); ok {
		return str.S
	}
	panic(py.Errorf(py.TypeError, "expected str instance, %s found", py.TypeName(text)))
}

func fail(message string, source py.V, position int) {
	var at py.V = py.None
	if position >= 0 {
		at = py.NewInt(position)
	}
	panic(py.Call(py.GetAttr(py.Import("re"), "error"), py.NewStr(message), source, at))
}

func compile(a []py.V) py.V {
	p := &pattern{source: a[0]}
	var text []rune
	switch source := py.Unwrap(a[0]).(type) {
	case *py.Str:
		text = source.Runes()
	case *py.Bytes:
		p.forBytes = true
		for _, b := range source.B {
			text = append(text, rune(b))
		}
	default:
		panic(py.Errorf(py.TypeError, "first argument must be string or compiled pattern"))
	}
	var fault *regex.Error
	if p.program, fault = regex.Compile(text, py.AsInt(a[1]), p.forBytes); fault != nil {
		fail(fault.Message, p.source, fault.Position)
	}
	return p
}

func (p *pattern) repr() string {
	var names []string
	for bit, name := range strings.Fields("TEMPLATE IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE DEBUG ASCII") {
		if p.program.Flags&^regex.Unicode&(1<<bit) != 0 {
			names = append(names, "re."+name)
		}
	}
	shown := truncated(py.Repr(p.source), 200)
	if names != nil {
		shown += ", " + strings.Join(names, "|")
	}
	return "re.compile(" + shown + ")"
}

func truncated(text string, limit int) string {
	str := py.NewStr(text)
	return str.Slice(0, min(limit, str.Len())).S
}

func definePattern(t *py.Type) {
	for mode, name := range []string{regex.Search: "search", regex.Prefix: "match", regex.Whole: "fullmatch"} {
		t.Def(name+"(string, pos=, endpos=)", func(a []py.V) py.V {
			p := a[0].(*pattern)
			s := p.subject(a[1], a[2], a[3])
			if m := p.find(s, s.pos, regex.Mode(mode), false); m != nil {
				return m
			}
			return py.None
		})
	}
	defineCursor(t)
	t.Def("findall(string, pos=, endpos=)", findAll)
	t.Def("finditer(string, pos=, endpos=)", func(a []py.V) py.V {
		p := a[0].(*pattern)
		next := p.scanner(p.subject(a[1], a[2], a[3]), 0)
		return py.NewIterator(scannerType, func() py.V {
			if m := next(); m != nil {
				return m
			}
			return nil
		})
	})
	t.Def("split(string, maxsplit=)", split)
	t.Def("sub(repl, string, count=)", func(a []py.V) py.V {
		text, _ := substitute(a)
		return text
	})
	t.Def("subn(repl, string, count=)", func(a []py.V) py.V {
		text, count := substitute(a)
		return py.NewTuple(text, py.NewInt(count))
	})
	t.Def("__repr__()", func(a []py.V) py.V { return py.NewStr(a[0].(*pattern).repr()) })
	t.Def("__hash__()", func(a []py.V) py.V { return py.NewInt(py.Hash(a[0].(*pattern).source)) })
	t.Def("__eq__(other, /)", func(a []py.V) py.V {
		p := a[0].(*pattern)
		other, ok := a[1].(*pattern)
		return py.Bool(ok && p.program.Flags == other.program.Flags && py.Equal(p.source, other.source))
	})
	t.Getter("pattern", func(self py.V) py.V { return self.(*pattern).source })
	t.Getter("flags", func(self py.V) py.V { return py.NewInt(self.(*pattern).program.Flags) })
	t.Getter("groups", func(self py.V) py.V { return py.NewInt(len(self.(*pattern).program.Names)) })
	t.Getter("groupindex", func(self py.V) py.V { return self.(*pattern).byName(py.NewInt) })
}

func (p *pattern) byName(value func(number int) py.V) py.V {
	named := py.NewDict()
	for i, name := range p.program.Names {
		if name != "" {
			named.SetStr(name, value(i+1))
		}
	}
	return named
}

func (m *match) repr() string {
	span := strconv.Itoa(m.spans[0]) + ", " + strconv.Itoa(m.spans[1])
	return "<re.Match object; span=(" + span + "), match=" + truncated(py.Repr(m.group(0, nil)), 50) + ">"
}

func init() {
	py.Register("_sre", func(m *py.Module) {
		definePattern(patternType)
		defineMatch(matchType)
		for _, t := range []*py.Type{patternType, matchType} {
			t.Generic()
			t.Def("__copy__()", func(a []py.V) py.V { return a[0] })
			t.Def("__deepcopy__(memo, /)", func(a []py.V) py.V { return a[0] })
		}
		m.Set("Pattern", patternType)
		m.Set("Match", matchType)
		m.Def("compile(pattern, flags, /)", compile)
	})
}
