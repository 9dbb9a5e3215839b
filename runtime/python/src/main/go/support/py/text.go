package py

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A textKind lets str, bytes and bytearray share their methods. The methods work on a *Str, and bytes pose as one
// whose Extra is 0, so that each byte counts as a character.
type textKind struct {
	read     func(V) *Str
	make     func(string) V
	isBinary bool
}

var strText = &textKind{read: AsStr, make: func(s string) V { return NewStr(s) }}

func (k *textKind) list(parts []string) V {
	items := make([]V, len(parts))
	for i, part := range parts {
		items[i] = k.make(part)
	}
	return &List{items}
}

func (k *textKind) first(s string) (rune, int) {
	if k.isBinary || s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	return DecodeRune(s)
}

func (k *textKind) last(s string) (rune, int) {
	at := len(s) - 1
	for !k.isBinary && at > 0 && s[at]&0xc0 == 0x80 {
		at--
	}
	return k.first(s[at:])
}

func (k *textKind) isSpace(r rune) bool {
	return r == ' ' || r >= '\t' && r <= '\r' || !k.isBinary && (r < ' ' || r > '~') && isSpace(r)
}

func (k *textKind) trimLeft(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := k.first(s)
		if !drop(r) {
			break
		}
		s = s[size:]
	}
	return s
}

func (k *textKind) trimRight(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := k.last(s)
		if !drop(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

func (k *textKind) strip(a []V, left, right bool) V {
	s, drop := k.read(a[0]).S, k.isSpace
	if Given(a[1]) {
		if !k.isBinary && !IsInstance(a[1], StrType) {
			name := map[[2]bool]string{{true, true}: "strip", {true, false}: "lstrip", {false, true}: "rstrip"}
			panic(Errorf(TypeError, "%s arg must be None or str", name[[2]bool{left, right}]))
		}
		chars := k.read(a[1]).S
		drop = func(r rune) bool {
			if k.isBinary || r < utf8.RuneSelf {
				return strings.IndexByte(chars, byte(r)) >= 0
			}
			return strings.Contains(chars, charStr(r).S)
		}
	}
	if left {
		s = k.trimLeft(s, drop)
	}
	if right {
		s = k.trimRight(s, drop)
	}
	if whole, ok := a[0].(*Str); ok && len(s) == len(whole.S) {
		return whole
	} else if ok {
		return whole.part(s)
	}
	return k.make(s)
}

func (k *textKind) separator(v V) string {
	sep := k.read(v).S
	if sep == "" {
		panic(Errorf(ValueError, "empty separator"))
	}
	return sep
}

func (k *textKind) split(a []V) V {
	s, limit := k.read(a[0]).S, IntOr(a[2], -1)
	text, isStr := a[0].(*Str)
	if Given(a[1]) && isStr {
		return splitAt(text, k.separator(a[1]), limit)
	} else if Given(a[1]) {
		return k.list(strings.SplitN(s, k.separator(a[1]), limit+boolToInt(limit >= 0)))
	}
	if isStr && limit < 0 && text.IsASCII() {
		return splitASCII(s)
	}
	var parts []string
	for s = k.trimLeft(s, k.isSpace); s != ""; limit-- {
		rest := ""
		if limit != 0 {
			rest = k.trimLeft(s, func(r rune) bool { return !k.isSpace(r) })
		}
		parts, s = append(parts, s[:len(s)-len(rest)]), k.trimLeft(rest, k.isSpace)
	}
	return k.list(parts)
}

func splitAt(text *Str, sep string, limit int) V {
	rest, c := text.S, cutter{isASCII: text.IsASCII()}
	if uint(limit) > 8 {
		limit = int(min(uint(limit), uint(strings.Count(rest, sep))))
	}
	pieces := &List{make([]V, 0, limit+1)}
	for ; limit > 0; limit-- {
		at := strings.Index(rest, sep)
		if at < 0 {
			break
		}
		pieces.Items, rest = append(pieces.Items, c.piece(rest[:at])), rest[at+len(sep):]
	}
	pieces.Items = append(pieces.Items, c.piece(rest))
	return pieces
}

func splitASCII(s string) V {
	c := cutter{isASCII: true}
	const spaces = 1<<' ' | 0xf<<0x1c | 0x1f<<'\t'
	words, start := make([]V, 0, len(s)/8+1), 0
	for i := 0; i <= len(s); i++ {
		if i == len(s) || uint64(spaces)>>s[i]&1 != 0 {
			if i > start {
				words = append(words, c.piece(s[start:i]))
			}
			start = i + 1
		}
	}
	return &List{words}
}

func (k *textKind) splitFromRight(a []V) V {
	s, limit := k.read(a[0]).S, IntOr(a[2], -1)
	var parts []string
	if Given(a[1]) {
		sep := k.separator(a[1])
		for at := strings.LastIndex(s, sep); at >= 0 && limit != 0; at, limit = strings.LastIndex(s, sep), limit-1 {
			parts, s = append(parts, s[at+len(sep):]), s[:at]
		}
		parts = append(parts, s)
	} else {
		for s = k.trimRight(s, k.isSpace); s != ""; limit-- {
			rest := ""
			if limit != 0 {
				rest = k.trimRight(s, func(r rune) bool { return !k.isSpace(r) })
			}
			parts, s = append(parts, s[len(rest):]), k.trimRight(rest, k.isSpace)
		}
	}
	slices.Reverse(parts)
	return k.list(parts)
}

func (k *textKind) splitLines(a []V) V {
	inLine := func(r rune) bool {
		return r != '\n' && r != '\r' && (k.isBinary || r >= ' ' && r <= '~' || !strings.ContainsRune("\v\f\x1c\x1d\x1e\u0085\u2028\u2029", r))
	}
	var lines []string
	for s := k.read(a[0]).S; s != ""; {
		rest, size := k.trimLeft(s, inLine), 0
		if strings.HasPrefix(rest, "\r\n") {
			size = 2
		} else if rest != "" {
			_, size = k.first(rest)
		}
		lines, s = append(lines, s[:len(s)-len(rest)+size*boolToInt(flag(a[1]))]), rest[size:]
	}
	return k.list(lines)
}

func (k *textKind) join(a []V) V {
	sep := k.read(a[0]).S
	items, ok := itemsOf(a[1])
	if !ok {
		if !isIterable(a[1]) {
			panic(Errorf(TypeError, "can only join an iterable"))
		}
		items = Collect(a[1])
	}
	if s, ok := a[0].(*Str); ok {
		if joined := s.joinExact(items); joined != nil {
			return joined
		}
	}
	size := len(sep) * len(items)
	for _, item := range items {
		if s, ok := item.(*Str); ok {
			size += len(s.S)
		}
	}
	out := make([]byte, 0, size)
	for i, item := range items {
		if i > 0 {
			out = append(out, sep...)
		}
		if s, ok := Unwrap(item).(*Str); ok && !k.isBinary {
			out = append(out, s.S...)
		} else if !k.isBinary {
			panic(Errorf(TypeError, "sequence item %d: expected str instance, %s found", i, TypeName(item)))
		} else if b, ok := tryBytes(item); ok {
			out = append(out, b...)
		} else {
			panic(Errorf(TypeError, "sequence item %d: expected a bytes-like object, %s found", i, TypeName(item)))
		}
	}
	return k.make(frozen(out))
}

// window reads the arguments (self, x, start, end). It gives nil if start lies beyond end.
func (k *textKind) window(a []V) (s *Str, start int) {
	s = k.read(a[0])
	if a[2] == nil && a[3] == nil {
		return s, 0
	}
	start, end := sliceBound(a[2], 0), sliceBound(a[3], s.Len())
	if start < 0 {
		start = max(start+s.Len(), 0)
	}
	if end < 0 {
		end = max(end+s.Len(), 0)
	}
	if end = min(end, s.Len()); start > end {
		return nil, 0
	}
	from, to := s.Offset(start), s.Offset(end)
	return &Str{S: s.S[from:to], Extra: int32(to - from - (end - start))}, start
}

func (k *textKind) needle(v V) string {
	if k.isBinary && tryIndex(v) != nil {
		return string([]byte{asByte(v)})
	}
	return k.read(v).S
}

func (k *textKind) find(a []V, search func(s, sub string) int) int {
	needle := k.needle(a[1])
	s, start := k.window(a)
	if s == nil {
		return -1
	}
	at := search(s.S, needle)
	if at < 0 {
		return -1
	} else if s.Extra != 0 {
		at -= int(extraBytes(s.S[:at]))
	}
	return start + at
}

func (k *textKind) index(a []V, search func(s, sub string) int) V {
	at := k.find(a, search)
	if at < 0 && k.isBinary {
		panic(Errorf(ValueError, "subsection not found"))
	} else if at < 0 {
		panic(Errorf(ValueError, "substring not found"))
	}
	return I(at)
}

func (k *textKind) hasAffix(a []V, name string, test func(s, affix string) bool) V {
	s, _ := k.window(a)
	matches := func(affix V) bool { return s != nil && test(s.S, k.read(affix).S) }
	if tuple, ok := Unwrap(a[1]).(*Tuple); ok {
		return Bool(slices.ContainsFunc(tuple.Items, matches))
	}
	if !k.isBinary && !IsInstance(a[1], StrType) {
		panic(Errorf(TypeError, "%s first arg must be str or a tuple of str, not %s", name, TypeName(a[1])))
	}
	return Bool(matches(a[1]))
}

// pad reads the arguments (self, width, fill). before says how much of the margin goes on the left.
func (k *textKind) pad(a []V, before func(margin, width int) int) V {
	s, width, fill := k.read(a[0]), AsInt(a[1]), NewStr(" ")
	if a[2] != nil {
		if fill = k.read(a[2]); fill.Len() != 1 {
			panic(Errorf(TypeError, "The fill character must be exactly one character long"))
		}
	}
	margin := max(width-s.Len(), 0)
	left := before(margin, width)
	return k.make(fill.repeat(left).S + s.S + fill.repeat(margin-left).S)
}

func (k *textKind) expandTabs(a []V) V {
	var out []byte
	size, column := IntOr(a[1], 8), 0
	for _, c := range []byte(k.read(a[0]).S) {
		switch {
		case c == '\t' && size > 0:
			out, column = append(out, strings.Repeat(" ", size-column%size)...), 0
		case c == '\n' || c == '\r':
			out, column = append(out, c), 0
		case c != '\t':
			out, column = append(out, c), column+boolToInt(k.isBinary || c&0xc0 != 0x80)
		}
	}
	return k.make(frozen(out))
}

func defineTextMethods(t *Type, k *textKind) {
	t.Def("strip(chars=, /)", func(a []V) V { return k.strip(a, true, true) })
	t.Def("lstrip(chars=, /)", func(a []V) V { return k.strip(a, true, false) })
	t.Def("rstrip(chars=, /)", func(a []V) V { return k.strip(a, false, true) })
	t.Def("split(sep=, maxsplit=)", k.split)
	t.Def("rsplit(sep=, maxsplit=)", k.splitFromRight)
	t.Def("splitlines(keepends=)", k.splitLines)
	t.Def("join(iterable, /)", k.join)
	t.Def("expandtabs(tabsize=)", k.expandTabs)
	t.Def("find(sub, start=, end=, /)", func(a []V) V { return I(k.find(a, strings.Index)) })
	t.Def("rfind(sub, start=, end=, /)", func(a []V) V { return I(k.find(a, strings.LastIndex)) })
	t.Def("index(sub, start=, end=, /)", func(a []V) V { return k.index(a, strings.Index) })
	t.Def("rindex(sub, start=, end=, /)", func(a []V) V { return k.index(a, strings.LastIndex) })
	t.Def("count(sub, start=, end=, /)", func(a []V) V {
		needle := k.needle(a[1])
		if s, _ := k.window(a); s == nil {
			return I(0)
		} else if needle == "" {
			return I(s.Len() + 1)
		} else {
			return I(strings.Count(s.S, needle))
		}
	})
	t.Def("startswith(prefix, start=, end=, /)", func(a []V) V { return k.hasAffix(a, "startswith", strings.HasPrefix) })
	t.Def("endswith(suffix, start=, end=, /)", func(a []V) V { return k.hasAffix(a, "endswith", strings.HasSuffix) })
	t.Def("removeprefix(prefix, /)", func(a []V) V { return k.make(strings.TrimPrefix(k.read(a[0]).S, k.read(a[1]).S)) })
	t.Def("removesuffix(suffix, /)", func(a []V) V { return k.make(strings.TrimSuffix(k.read(a[0]).S, k.read(a[1]).S)) })
	t.Def("replace(old, new, count=, /)", func(a []V) V {
		for i := 1; i <= 2 && !k.isBinary; i++ {
			if _, ok := Unwrap(a[i]).(*Str); !ok {
				panic(Errorf(TypeError, "replace() argument %d must be str, not %s", i, strings.Replace(TypeName(a[i]), "NoneType", "None", 1)))
			}
		}
		return k.make(strings.Replace(k.read(a[0]).S, k.read(a[1]).S, k.read(a[2]).S, IntOr(a[3], -1)))
	})
	t.Def("partition(sep, /)", func(a []V) V {
		s := k.read(a[0]).S
		before, after, _ := strings.Cut(s, k.separator(a[1]))
		return NewTuple(k.make(before), k.make(s[len(before):len(s)-len(after)]), k.make(after))
	})
	t.Def("rpartition(sep, /)", func(a []V) V {
		s, sep := k.read(a[0]).S, k.separator(a[1])
		at := strings.LastIndex(s, sep)
		if at < 0 {
			at, sep = 0, ""
		}
		return NewTuple(k.make(s[:at]), k.make(sep), k.make(s[at+len(sep):]))
	})
	t.Def("ljust(width, fillchar=, /)", func(a []V) V { return k.pad(a, func(_, _ int) int { return 0 }) })
	t.Def("rjust(width, fillchar=, /)", func(a []V) V { return k.pad(a, func(margin, _ int) int { return margin }) })
	t.Def("center(width, fillchar=, /)", func(a []V) V {
		return k.pad(a, func(margin, width int) int { return margin/2 + margin&width&1 })
	})
	t.Def("zfill(width, /)", func(a []V) V {
		s := k.read(a[0])
		sign := boolToInt(strings.HasPrefix(s.S, "+") || strings.HasPrefix(s.S, "-"))
		return k.make(s.S[:sign] + NewStr("0").repeat(AsInt(a[1])-s.Len()).S + s.S[sign:])
	})
	defineCaseMethods(t, k)
}
