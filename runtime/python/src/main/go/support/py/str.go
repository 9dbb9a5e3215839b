package py

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Str is UTF-8, in which a lone surrogate takes three bytes like its neighbours.
type Str struct {
	S string
	// Extra is the number of bytes beyond one for each code point, so it is 0 for ASCII.
	Extra int32
	// IsName marks a literal that could be an identifier. Those that are equal are one object, in whatever module.
	IsName bool
	aux    *strAux
}

type strAux struct {
	// offsets has the place of every offsetStride-th code point, once text that is not ASCII has been indexed.
	offsets []int32
	// buffer starts with the string's own bytes. The longest string in it may append, which makes += in a loop linear.
	buffer *[]byte
	hash   int // of a long string, or 0
}

const (
	offsetStride = 16
	// Hashing so many bytes again costs less than finding room for the hash.
	longestUncached = 64
)

var (
	StrType    = NewType("str")
	emptyStr   = &Str{}
	asciiChars = func() (chars [utf8.RuneSelf]Str) {
		all := make([]byte, len(chars))
		for c := range chars {
			all[c] = byte(c)
			chars[c].S = frozen(all[c : c+1])
		}
		return chars
	}()
)

func (*Str) Type() *Type { return StrType }

// frozen views bytes that will never change again.
func frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func extraBytes(s string) (n int32) {
	for len(s) >= 8 && (s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7]) < utf8.RuneSelf {
		s = s[8:]
	}
	for i := range len(s) {
		if s[i]&0xc0 == 0x80 {
			n++
		}
	}
	return n
}

func NewStr(s string) *Str {
	if len(s) == 1 && s[0] < utf8.RuneSelf {
		return &asciiChars[s[0]]
	}
	return &Str{S: s, Extra: extraBytes(s)}
}

// part is NewStr for a piece of s, which needs no counting if s is ASCII.
func (s *Str) part(piece string) *Str {
	if s.Extra != 0 || len(piece) == 1 {
		return NewStr(piece)
	}
	return &Str{S: piece}
}

// blankStr makes a string whose bytes the caller must fill in. A short one is a single block with them.
func blankStr(size int, extra int32) (*Str, []byte) {
	var s *Str
	var room []byte
	switch {
	case size <= 16:
		block := &struct {
			Str
			room [16]byte
		}{}
		s, room = &block.Str, block.room[:size]
	case size <= 48:
		block := &struct {
			Str
			room [48]byte
		}{}
		s, room = &block.Str, block.room[:size]
	default:
		s, room = &Str{}, make([]byte, size)
	}
	s.S, s.Extra = frozen(room), extra
	return s, room
}

// asciiStr copies its text.
func asciiStr(text []byte) *Str {
	if len(text) == 1 {
		return &asciiChars[text[0]]
	}
	s, room := blankStr(len(text), 0)
	copy(room, text)
	return s
}

// A cutter makes the pieces of one string, a few in each allocation. A piece keeps the whole text alive in any case.
type cutter struct {
	isASCII bool
	spare   []Str
}

func (c *cutter) piece(text string) *Str {
	if len(text) == 1 || !c.isASCII {
		return NewStr(text)
	}
	if len(c.spare) == 0 {
		c.spare = new([4]Str)[:]
	}
	s := &c.spare[0]
	s.S, c.spare = text, c.spare[1:]
	return s
}

func StrFromRunes(runes []rune) *Str {
	out := make([]byte, 0, len(runes))
	for _, r := range runes {
		out = AppendRune(out, r)
	}
	return NewStr(frozen(out))
}

func isSurrogate(r rune) bool { return r >= 0xd800 && r <= 0xdfff }

// AppendRune is utf8.AppendRune that keeps surrogates.
func AppendRune(out []byte, r rune) []byte {
	if isSurrogate(r) {
		return append(out, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(out, r)
}

// DecodeRune is utf8.DecodeRuneInString that accepts surrogates.
func DecodeRune(s string) (rune, int) {
	if len(s) >= 3 && s[0] == 0xed && s[1] >= 0xa0 {
		return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(s)
}

func charStr(r rune) *Str {
	if r < utf8.RuneSelf {
		return &asciiChars[r]
	}
	return NewStr(frozen(AppendRune(nil, r)))
}

func AsStr(v V) *Str {
	s, ok := Unwrap(v).(*Str)
	if !ok {
		panic(Errorf(TypeError, "must be str, not %s", TypeName(v)))
	}
	return s
}

func AsString(v V) string { return AsStr(v).S }

func (s *Str) Len() int      { return len(s.S) - int(s.Extra) }
func (s *Str) IsASCII() bool { return s.Extra == 0 }

func (s *Str) hashCode() int {
	if len(s.S) <= longestUncached && !isSeeded {
		return hashText(s.S)
	}
	if s.aux == nil {
		s.aux = &strAux{}
	}
	if s.aux.hash == 0 && isSeeded {
		s.aux.hash = hashText(fixedWidth(s))
	} else if s.aux.hash == 0 {
		s.aux.hash = hashText(s.S)
	}
	return s.aux.hash
}

// canonical gives the one object that stands for a string of which CPython has only one, and any other as it is.
func (s *Str) canonical() *Str {
	if s.IsName || s.Len() <= 1 && s.S < "\u0100" {
		return Intern(s.S)
	}
	return s
}

func (s *Str) Runes() []rune {
	runes := make([]rune, 0, s.Len())
	for rest := s.S; rest != ""; {
		r, size := DecodeRune(rest)
		runes, rest = append(runes, r), rest[size:]
	}
	return runes
}

// skip gives the byte offset that lies n code points after at.
func (s *Str) skip(at, n int) int {
	for ; n > 0; n-- {
		for at++; at < len(s.S) && s.S[at]&0xc0 == 0x80; {
			at++
		}
	}
	return at
}

// Offset gives the byte offset of a code point, or of the end.
func (s *Str) Offset(i int) int {
	switch {
	case s.Extra == 0:
		return i
	case i >= s.Len():
		return len(s.S)
	case i < 2*offsetStride:
		return s.skip(0, i)
	case s.aux == nil:
		s.aux = &strAux{}
	}
	if s.aux.offsets == nil {
		for at := 0; at < len(s.S); at = s.skip(at, offsetStride) {
			s.aux.offsets = append(s.aux.offsets, int32(at))
		}
	}
	return s.skip(int(s.aux.offsets[i/offsetStride]), i%offsetStride)
}

// Slice takes code points i to j, which must be in range.
func (s *Str) Slice(i, j int) *Str { return s.part(s.S[s.Offset(i):s.Offset(j)]) }

func (s *Str) at(i int) *Str {
	if s.Extra == 0 {
		return &asciiChars[s.S[i]&0x7f]
	}
	r, _ := DecodeRune(s.S[s.Offset(i):])
	return charStr(r)
}

func (s *Str) concat(t *Str) *Str {
	if len(s.S)+len(t.S) > 48 {
		return &Str{S: s.S + t.S, Extra: s.Extra + t.Extra}
	}
	joined, room := blankStr(len(s.S)+len(t.S), s.Extra+t.Extra)
	copy(room[copy(room, s.S):], t.S)
	return joined
}

// joinExact gives nil unless each item is a *Str.
func (s *Str) joinExact(items []V) *Str {
	gaps := max(len(items)-1, 0)
	size, extra := gaps*len(s.S), int32(gaps)*s.Extra
	for _, item := range items {
		part, ok := item.(*Str)
		if !ok {
			return nil
		}
		size, extra = size+len(part.S), extra+part.Extra
	}
	joined, room := blankStr(size, extra)
	at := 0
	put := func(text string) {
		if len(text) == 1 {
			room[at] = text[0]
		} else if text != "" {
			copy(room[at:], text)
		}
		at += len(text)
	}
	for i, item := range items {
		if i > 0 {
			put(s.S)
		}
		put(item.(*Str).S)
	}
	return joined
}

// shiftCase changes the case of the 26 letters from first on, in ASCII text.
func (s *Str) shiftCase(first byte) *Str {
	if len(s.S) == 1 {
		return &asciiChars[s.S[0]^byte(boolToInt(s.S[0]-first < 26))<<5]
	}
	shifted, room := blankStr(len(s.S), 0)
	copy(room, s.S)
	const ones = 0x0101010101010101
	for ; len(room) >= 8; room = room[8:] {
		word := binary.LittleEndian.Uint64(room)
		letters := (word + ones*uint64(0x80-first)) &^ (word + ones*uint64(0x80-first-26)) & (ones * 0x80)
		binary.LittleEndian.PutUint64(room, word^letters>>2)
	}
	for i, c := range room {
		room[i] = c ^ byte(boolToInt(c-first < 26))<<5
	}
	return shifted
}

// grow is concat for +=.
func (s *Str) grow(t *Str) *Str {
	if len(s.S) < 256 {
		return s.concat(t)
	}
	var buffer *[]byte
	if s.aux != nil && s.aux.buffer != nil && len(*s.aux.buffer) == len(s.S) {
		buffer = s.aux.buffer
	} else {
		buffer = new([]byte)
		*buffer = append(make([]byte, 0, len(s.S)+len(s.S)/8+len(t.S)), s.S...)
	}
	*buffer = append(*buffer, t.S...)
	block := &struct {
		Str
		strAux
	}{Str{S: frozen(*buffer), Extra: s.Extra + t.Extra}, strAux{buffer: buffer}}
	block.aux = &block.strAux
	return &block.Str
}

func (s *Str) repeat(n int) *Str {
	n = repeatCount(n, len(s.S))
	return &Str{S: strings.Repeat(s.S, n), Extra: s.Extra * int32(n)}
}

func (s *Str) subscript(key V) V {
	slice, ok := key.(*Slice)
	if !ok {
		index := tryIndex(key)
		if index == nil {
			panic(Errorf(TypeError, "string indices must be integers, not '%s'", TypeName(key)))
		}
		return s.at(position(index, s.Len(), "string", "string index"))
	}
	span := slice.span(s.Len())
	switch {
	case span.step == 1:
		return s.Slice(span.start, span.start+span.count)
	case s.Extra == 0:
		picked, room := blankStr(span.count, 0)
		for i := range room {
			room[i] = s.S[span.start+i*span.step]
		}
		return picked
	}
	return StrFromRunes(pick(s.Runes(), span))
}

type strIterator struct{ rest string }

var strIteratorType = NewIteratorType("str_iterator")

func (*strIterator) Type() *Type { return strIteratorType }

func (it *strIterator) Left() V { return I(NewStr(it.rest).Len()) }

func (it *strIterator) Next() V {
	if it.rest == "" {
		return nil
	}
	if c := it.rest[0]; c < utf8.RuneSelf {
		it.rest = it.rest[1:]
		return &asciiChars[c]
	}
	r, size := DecodeRune(it.rest)
	it.rest = it.rest[size:]
	return charStr(r)
}

func stringList(parts []string) *List {
	items := make([]V, len(parts))
	for i, part := range parts {
		items[i] = NewStr(part)
	}
	return &List{items}
}

func translate(s *Str, table V) V {
	var out []byte
	d, isDict := table.(*Dict)
	for _, r := range s.Runes() {
		var to V
		if isDict {
			to = d.Get(I(int(r)))
		} else {
			catching(LookupError, func() { to = GetItem(table, I(int(r))) })
		}
		if text, ok := to.(*Str); ok {
			out = append(out, text.S...)
		} else if to == nil {
			out = AppendRune(out, r)
		} else if to != None {
			out = append(out, chr(to).S...)
		}
	}
	return NewStr(frozen(out))
}

func makeTranslation(a []V) V {
	table := NewDict()
	if a[1] == nil {
		eachItem(a[0], func(key, v V) {
			if _, isText := key.(*Str); isText {
				key = ord(key)
			}
			table.Set(key, v)
		})
		return table
	}
	from, to := AsStr(a[0]).Runes(), AsStr(a[1]).Runes()
	if len(from) != len(to) {
		panic(Errorf(ValueError, "the first two maketrans arguments must have equal length"))
	}
	for i, r := range from {
		table.Set(I(int(r)), I(int(to[i])))
	}
	if a[2] != nil {
		for _, r := range AsStr(a[2]).Runes() {
			table.Set(I(int(r)), None)
		}
	}
	return table
}

func init() {
	t := StrType
	t.New("(object=, encoding=, errors=)", func(a []V) V {
		if a[0] == nil {
			return emptyStr
		} else if a[1] != nil || a[2] != nil {
			return Decode(AsBytes(a[0]), stringOr(a[1], "utf-8"), stringOr(a[2], "strict"))
		}
		return ToStr(a[0])
	})
	defineSequence(t, func(v V, n int) V { return v.(*Str).repeat(n) })
	defineTextMethods(t, strText)
	t.Def("__add__(other, /)", func(a []V) V {
		if other, ok := Unwrap(a[1]).(*Str); ok {
			return a[0].(*Str).concat(other)
		}
		return NotImplemented
	})
	t.Def("__str__()", func(a []V) V { return a[0] })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(a[0])) })
	t.Def("__mod__(values, /)", func(a []V) V { return NewStr(percentFormat(a[0].(*Str).S, a[1], false)) })
	t.DefRaw("__format__(spec, /)", func(a []V) V {
		if AsString(a[1]) == "" {
			return ToStr(a[0])
		}
		return NewStr(Format(Unwrap(a[0]), AsString(a[1])))
	})
	t.Def("format(*args, **kw)", func(a []V) V {
		return NewStr((&template{args: a[1].(*Tuple).Items, mapping: a[2]}).expand(a[0].(*Str).S, 2))
	})
	t.Def("format_map(mapping, /)", func(a []V) V { return NewStr((&template{mapping: a[1]}).expand(a[0].(*Str).S, 2)) })
	t.Def("encode(encoding=, errors=)", func(a []V) V {
		return NewBytes(Encode(a[0].(*Str), stringOr(a[1], "utf-8"), stringOr(a[2], "strict")))
	})
	t.Def("translate(table, /)", func(a []V) V { return translate(a[0].(*Str), a[1]) })
	t.StaticMethod("maketrans(x, y=, z=, /)", makeTranslation)
	defineUnicodeMethods(t)
}

func stringOr(v V, otherwise string) string {
	if Given(v) {
		return AsString(v)
	}
	return otherwise
}
