package py

import (
	"fmt"
	"slices"
	"strings"
)

// Signature lists the parameters in the order written: positional ones, *args, keyword-only ones, **kw.
type Signature struct {
	Names                      []string
	PositionalOnly, Positional int
	VarArgs, VarKeywords       bool
}

// keywordOnly gives the range of those parameters.
func (s *Signature) keywordOnly() (from, to int) {
	return s.Positional + boolToInt(s.VarArgs), len(s.Names) - boolToInt(s.VarKeywords)
}

func (s *Signature) indexOf(name string) int {
	_, end := s.keywordOnly()
	for i := s.PositionalOnly; i < end; i++ {
		if s.Names[i] == name && (i != s.Positional || !s.VarArgs) {
			return i
		}
	}
	return -1
}

const unexpectedKeyword = "got an unexpected keyword argument "

// distribute fills a from a call's arguments and leaves the rest nil. It gives the number passed by position, which
// may be too many, and what is wrong with the keywords, if anything.
func (s *Signature) distribute(a []V, self V, names []*Str, args []V) (given int, problem string) {
	positional, values := args[:len(args)-len(names)], args[len(args)-len(names):]
	var rest []V
	if self != nil {
		if given = 1; s.Positional > 0 {
			a[0] = self
		} else {
			rest = append(rest, self)
		}
	}
	placed := copy(a[min(given, s.Positional):s.Positional], positional)
	given += len(positional)
	if s.VarArgs && rest == nil {
		a[s.Positional] = NewTuple(positional[placed:]...)
	} else if s.VarArgs {
		a[s.Positional] = &Tuple{append(rest, positional...)}
	}
	var extra *Dict
	for i, name := range names {
		switch at := s.indexOf(name.S); {
		case at >= 0 && a[at] != nil:
			return given, fmt.Sprintf("got multiple values for argument '%s'", name.S)
		case at >= 0:
			a[at] = values[i]
		case s.VarKeywords:
			if extra == nil {
				extra = NewDict()
				a[len(a)-1] = extra
			}
			extra.Set(name, values[i])
		case slices.Contains(s.Names[:s.PositionalOnly], name.S):
			return given, fmt.Sprintf("got some positional-only arguments passed as keyword arguments: '%s'", name.S)
		default:
			return given, unexpectedKeyword + "'" + name.S + "'"
		}
	}
	return given, ""
}

func (fn *Function) bind(a []V, self V, names []*Str, args []V) {
	s := &fn.code.Signature
	given, problem := s.distribute(a, self, names, args)
	if problem != "" {
		panic(Errorf(TypeError, "%s() %s", fn.qualname, problem))
	}
	firstDefault := s.Positional - len(fn.defaults)
	if given > s.Positional && !s.VarArgs {
		takes, verb := fmt.Sprintf("%d positional argument%s", s.Positional, plural(s.Positional)), "were"
		if len(fn.defaults) > 0 {
			takes = fmt.Sprintf("from %d to %d positional arguments", firstDefault, s.Positional)
		}
		if given == 1 {
			verb = "was"
		}
		panic(Errorf(TypeError, "%s() takes %s but %d %s given", fn.qualname, takes, given, verb))
	}
	for i := max(given, firstDefault); i < s.Positional; i++ {
		if a[i] == nil {
			a[i] = fn.defaults[i-firstDefault]
		}
	}
	fn.require(a, 0, s.Positional, "positional")
	from, to := s.keywordOnly()
	for i := from; i < to && fn.keywordDefaults != nil; i++ {
		if a[i] == nil {
			a[i] = fn.keywordDefaults.GetStr(s.Names[i])
		}
	}
	fn.require(a, from, to, "keyword-only")
	if s.VarKeywords && a[len(a)-1] == nil {
		a[len(a)-1] = NewDict()
	}
}

func (fn *Function) require(a []V, from, to int, kind string) {
	var missing []string
	for i := from; i < to; i++ {
		if a[i] == nil {
			missing = append(missing, "'"+fn.code.Names[i]+"'")
		}
	}
	n := len(missing)
	if n == 0 {
		return
	}
	list := strings.Join(missing, " and ")
	if n > 2 {
		list = strings.Join(missing[:n-1], ", ") + ", and " + missing[n-1]
	}
	panic(Errorf(TypeError, "%s() missing %d required %s argument%s: %s", fn.qualname, n, kind, plural(n), list))
}

// newBuiltin makes a function from a signature such as "name(a, b=, /, *rest, key=, **kw)". fn gets one argument for
// each parameter in that order: nil for one left out, and for **kw without keywords. It must not keep the slice.
func newBuiltin(signature string, fn func([]V) V) *Builtin {
	name, text, _ := strings.Cut(signature, "(")
	return &Builtin{name: name, text: text, fn: fn}
}

func (b *Builtin) parse() {
	s, positional := &Signature{}, true
	text := strings.TrimSuffix(b.text, ")")
	if b.kind != function {
		text = "self,/," + text
	}
	b.plain = true
	for part := range strings.SplitSeq(text, ",") {
		name, _, optional := strings.Cut(strings.TrimSpace(part), "=")
		switch {
		case name == "":
			continue
		case name == "/":
			s.PositionalOnly = s.Positional
			continue
		case name == "*":
			positional = false
			continue
		case strings.HasPrefix(name, "**"):
			s.VarKeywords, optional = true, true
		case name[0] == '*':
			s.VarArgs, positional = true, false
		case positional:
			s.Positional++
			b.required += boolToInt(!optional)
		case !optional:
			b.plain = false
		}
		s.Names, b.optional = append(s.Names, name), append(b.optional, optional)
	}
	b.signature = s
}

func (b *Builtin) bind(a []V, self V, names []*Str, args []V) {
	s, implicit := b.signature, boolToInt(b.kind != function)
	given, problem := s.distribute(a, self, names, args)
	most, least := s.Positional-implicit, b.required-implicit
	switch {
	case problem != "" && s.PositionalOnly == len(s.Names):
		panic(Errorf(TypeError, "%s() takes no keyword arguments", b.qualname()))
	case strings.HasPrefix(problem, unexpectedKeyword):
		panic(Errorf(TypeError, "%s is an invalid keyword argument for %s()", problem[len(unexpectedKeyword):], b.title()))
	case problem != "":
		panic(Errorf(TypeError, "%s() %s", b.name, problem))
	case given < implicit:
		panic(Errorf(TypeError, "unbound method %s() needs an argument", b.qualname()))
	}
	given -= implicit
	tooMany := given > most && !s.VarArgs
	missing := -1
	for i := len(a) - 1; i >= 0; i-- {
		if a[i] == nil && !b.optional[i] {
			missing = i
		}
	}
	switch {
	case !tooMany && missing < 0:
	case tooMany && most == 0 && len(s.Names) > s.Positional:
		panic(Errorf(TypeError, "%s() takes no positional arguments", b.title()))
	case tooMany && most == 0:
		panic(Errorf(TypeError, "%s() takes no arguments (%d given)", b.qualname(), given))
	case missing >= s.PositionalOnly:
		panic(Errorf(TypeError, "%s() missing required argument '%s' (pos %d)", b.name, s.Names[missing], missing+1-implicit))
	case most == 1 && least == 1 && len(s.Names) == s.Positional:
		panic(Errorf(TypeError, "%s() takes exactly one argument (%d given)", b.qualname(), given))
	case most == least && !s.VarArgs:
		panic(Errorf(TypeError, "%s expected %d argument%s, got %d", b.title(), most, plural(most), given))
	case tooMany:
		panic(Errorf(TypeError, "%s expected at most %d argument%s, got %d", b.title(), most, plural(most), given))
	default:
		panic(Errorf(TypeError, "%s expected at least %d argument%s, got %d", b.title(), least, plural(least), given))
	}
}

// title is what an error calls a builtin: a constructor goes by the name of its class.
func (b *Builtin) title() string {
	if b.owner != nil && (b.name == "__init__" || b.name == "__new__") {
		return b.owner.Name
	}
	return b.name
}
