package sre

import (
	"slices"
	"strconv"
	"strings"

	"joulebox/python/py"
)

var matchType = py.NewType("re.Match")

type match struct {
	pattern *pattern
	subject *subject
	spans   []int // as regex.Matcher.Find returns them
}

func (*match) Type() *py.Type { return matchType }

// number resolves a group's name or number. No key means group 0.
func (m *match) number(key py.V) int {
	names := m.pattern.program.Names
	if key == nil {
		return 0
	}
	if name, ok := py.Unwrap(key).(*py.Str); ok {
		if i := slices.Index(names, name.S); i >= 0 && name.S != "" {
			return i + 1
		}
	} else if n := py.AsInt(key); 0 <= n && n <= len(names) {
		return n
	}
	panic(py.Errorf(py.IndexError, "no such group"))
}

func (m *match) group(number int, absent py.V) py.V {
	if m.spans[2*number] >= 0 {
		return m.subject.slice(m.spans[2*number], m.spans[2*number+1])
	}
	if absent == nil {
		return py.None
	}
	return absent
}

func (m *match) groups(absent py.V) []py.V {
	texts := make([]py.V, len(m.pattern.program.Names))
	for i := range texts {
		texts[i] = m.group(i+1, absent)
	}
	return texts
}

func (m *match) lastGroup() int { return m.spans[len(m.spans)-1] }

func defineMatch(t *py.Type) {
	def := func(signature string, method func(m *match, argument py.V) py.V) {
		t.Def(signature, func(a []py.V) py.V { return method(a[0].(*match), a[len(a)-1]) })
	}
	get := func(name string, getter func(m *match) py.V) {
		t.Getter(name, func(self py.V) py.V { return getter(self.(*match)) })
	}
	def("group(*groups)", func(m *match, keys py.V) py.V {
		switch keys := keys.(*py.Tuple).Items; len(keys) {
		case 0:
			return m.group(0, nil)
		case 1:
			return m.group(m.number(keys[0]), nil)
		default:
			texts := make([]py.V, len(keys))
			for i, key := range keys {
				texts[i] = m.group(m.number(key), nil)
			}
			return &py.Tuple{Items: texts}
		}
	})
	def("__getitem__(group, /)", func(m *match, key py.V) py.V { return m.group(m.number(key), nil) })
	def("groups(default=)", func(m *match, absent py.V) py.V { return &py.Tuple{Items: m.groups(absent)} })
	def("groupdict(default=)", func(m *match, absent py.V) py.V {
		return m.pattern.byName(func(number int) py.V { return m.group(number, absent) })
	})
	def("start(group=, /)", func(m *match, key py.V) py.V { return py.NewInt(m.spans[2*m.number(key)]) })
	def("end(group=, /)", func(m *match, key py.V) py.V { return py.NewInt(m.spans[2*m.number(key)+1]) })
	def("span(group=, /)", func(m *match, key py.V) py.V {
		n := m.number(key)
		return py.NewTuple(py.NewInt(m.spans[2*n]), py.NewInt(m.spans[2*n+1]))
	})
	def("expand(template)", func(m *match, text py.V) py.V {
		var out strings.Builder
		m.pattern.template(text).expand(m, &out)
		return m.subject.wrap(out.String())
	})
	def("__repr__()", func(m *match, _ py.V) py.V { return py.NewStr(m.repr()) })
	get("re", func(m *match) py.V { return m.pattern })
	get("string", func(m *match) py.V { return m.subject.value })
	get("pos", func(m *match) py.V { return py.NewInt(m.subject.pos) })
	get("endpos", func(m *match) py.V { return py.NewInt(m.subject.endpos) })
	get("regs", func(m *match) py.V {
		spans := make([]py.V, len(m.pattern.program.Names)+1)
		for n := range spans {
			spans[n] = py.NewTuple(py.NewInt(m.spans[2*n]), py.NewInt(m.spans[2*n+1]))
		}
		return &py.Tuple{Items: spans}
	})
	get("lastindex", func(m *match) py.V {
		if m.lastGroup() < 0 {
			return py.None
		}
		return py.NewInt(m.lastGroup())
	})
	get("lastgroup", func(m *match) py.V {
		if m.lastGroup() < 0 || m.pattern.program.Names[m.lastGroup()-1] == "" {
			return py.None
		}
		return py.NewStr(m.pattern.program.Names[m.lastGroup()-1])
	})
}

// A template is a parsed replacement: texts, each followed by a group unless that is -1.
type template []templatePart

type templatePart struct {
	text  string
	group int
}

func (t template) expand(m *match, out *strings.Builder) {
	for _, part := range t {
		out.WriteString(part.text)
		if part.group >= 0 && m.spans[2*part.group] >= 0 {
			out.WriteString(m.subject.encoded(m.spans[2*part.group], m.spans[2*part.group+1]))
		}
	}
}

func leading(text, allowed string, limit int) string {
	return text[:min(limit, len(text)-len(strings.TrimLeft(text, allowed)))]
}

func (p *pattern) template(source py.V) (parts template) {
	whole := p.encoded(source)
	for text := whole; ; {
		plain, rest, escaped := strings.Cut(text, `\`)
		if !escaped {
			return append(parts, templatePart{plain, -1})
		}
		part, length := p.templateEscape(rest, source, len(whole)-len(rest))
		part.text = plain + part.text
		parts, text = append(parts, part), rest[length:]
	}
}

// templateEscape reads what follows a backslash, which is at position in source, and says how long that is.
func (p *pattern) templateEscape(text string, source py.V, position int) (templatePart, int) {
	numbered := func(digits string, position int) templatePart {
		number, err := strconv.Atoi(digits)
		if err != nil || number > len(p.program.Names) {
			fail("invalid group reference "+digits, source, position)
		}
		return templatePart{group: number}
	}
	if text == "" {
		fail("bad escape (end of pattern)", source, position-1)
	}
	if digits := leading(text, "01234567", 3); len(digits) == 3 || text[0] == '0' {
		value, _ := strconv.ParseUint(digits, 8, 16)
		if p.forBytes {
			return templatePart{string([]byte{byte(value)}), -1}, len(digits)
		}
		return templatePart{string(rune(value)), -1}, len(digits)
	}
	if digits := leading(text, "0123456789", 2); digits != "" {
		return numbered(digits, position), len(digits)
	}
	if text[0] == 'g' {
		name, _, closed := strings.Cut(text[1:], ">")
		name, opened := strings.CutPrefix(name, "<")
		switch {
		case !opened:
			fail("missing <", source, position+1)
		case !closed:
			fail("missing >, unterminated name", source, position+2)
		case name == "":
			fail("missing group name", source, position+2)
		case leading(name, "0123456789", len(name)) == name:
			return numbered(name, position+2), len(name) + 3
		case !slices.Contains(p.program.Names, name):
			panic(py.Errorf(py.IndexError, "unknown group name '%s'", name))
		}
		return templatePart{group: slices.Index(p.program.Names, name) + 1}, len(name) + 3
	}
	if i := strings.IndexByte(`abfnrtv\`, text[0]); i >= 0 {
		return templatePart{"\a\b\f\n\r\t\v\\"[i : i+1], -1}, 1
	}
	if letter := text[0] | 0x20; 'a' <= letter && letter <= 'z' {
		fail(`bad escape \`+text[:1], source, position-1)
	}
	return templatePart{`\`, -1}, 0
}
