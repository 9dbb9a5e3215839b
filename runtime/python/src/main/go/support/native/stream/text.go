package stream

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"joulebox/python/py"
)

const chunkSize = 8192

var textType = py.NewType("_stream.Text")

// newlines is the argument newline of a text stream, and the kinds of line ending that the stream has read.
type newlines struct {
	ending                string // the one ending, unless universal
	universal, translates bool
	seen                  int
}

func newlinesOf(v py.V) newlines {
	if !py.Given(v) {
		return newlines{universal: true, translates: true}
	} else if !py.IsInstance(v, py.StrType) {
		panic(py.Errorf(py.TypeError, "newline must be str or None, not %s", py.TypeName(v)))
	}
	ending := py.AsString(v)
	if ending != "" && ending != "\n" && ending != "\r" && ending != "\r\n" {
		panic(py.Errorf(py.ValueError, "illegal newline value: %s", ending))
	}
	return newlines{ending: ending, universal: ending == ""}
}

// incoming notes the endings in text that splits no "\r\n", and translates them.
func (n *newlines) incoming(text *py.Str) *py.Str {
	if !n.universal {
		return text
	} else if strings.IndexByte(text.S, '\r') < 0 {
		if n.seen&2 == 0 && strings.IndexByte(text.S, '\n') >= 0 {
			n.seen |= 2
		}
		return text
	}
	pairs := strings.Count(text.S, "\r\n")
	n.seen |= min(strings.Count(text.S, "\r")-pairs, 1) | min(strings.Count(text.S, "\n")-pairs, 1)<<1 | min(pairs, 1)<<2
	if n.translates {
		return py.NewStr(strings.ReplaceAll(strings.ReplaceAll(text.S, "\r\n", "\n"), "\r", "\n"))
	}
	return text
}

func (n *newlines) outgoing(text *py.Str) *py.Str {
	if n.ending == "" || n.ending == "\n" {
		return text
	}
	return py.NewStr(strings.ReplaceAll(text.S, "\n", n.ending))
}

func (n *newlines) kinds() py.V {
	var kinds []py.V
	for i, ending := range []string{"\r", "\n", "\r\n"} {
		if n.seen>>i&1 != 0 {
			kinds = append(kinds, py.NewStr(ending))
		}
	}
	if len(kinds) > 1 {
		return &py.Tuple{Items: kinds}
	}
	return append(kinds, py.None)[0]
}

// lineEnd gives the end of the first line in encoded text, or -1. cr and lf are those characters in its encoding.
func (n *newlines) lineEnd(data, cr, lf []byte) int {
	switch n.ending {
	case "\n":
		return after(data, lf, len(lf))
	case "\r":
		return after(data, cr, len(lf))
	case "\r\n":
		return after(data, append(cr[:len(cr):len(cr)], lf...), len(lf))
	}
	// The search goes by windows, so that text with only one kind of ending is not searched to its end for the other.
	for start := 0; start < len(data); start += 512 {
		window := data[start:min(start+512, len(data))]
		feed := after(window, lf, len(lf))
		if end := after(window[:upTo(feed, len(window))], cr, len(lf)); end >= 0 && bytes.HasPrefix(data[start+end:], lf) {
			return start + end + len(lf)
		} else if end >= 0 {
			return start + end
		} else if feed >= 0 {
			return start + feed
		}
	}
	return -1
}

// after gives the end of the first match that starts at a multiple of width, or -1.
func after(data, wanted []byte, width int) int {
	for from := 0; ; from++ {
		i := bytes.Index(data[from:], wanted)
		if i < 0 {
			return -1
		} else if from += i; width == 1 || from%width == 0 {
			return from + len(wanted)
		}
	}
}

// text decodes only what it hands out, so its position is always a byte offset in the buffer. It keeps nothing that
// is written.
type text struct {
	buffer py.V
	native *buffered // the buffer, if it is one of this package
	newlines
	codec
	errors        string
	unread        []byte
	spill         *py.Str // what an error handler, or a codec with shifts, gave beyond the size asked for
	reads, writes bool
	lineBuffering bool
	writeThrough  bool
	iterating     bool // CPython then refuses to tell
	atStart       bool // the mark is still to be read or written
	checked       int  // unread holds no undecodable bytes before this
	readMethod    string
	// These are set for a codec with shifts, escapes or characters of several lengths, which may last beyond a line.
	encoder, decoder py.V
}

// A codec is what a text stream learns of an encoding by trying it.
type codec struct {
	name               string // of the encoding that follows the mark
	mark, cr, lf       []byte
	keepsASCII, shifts bool
}

func probe(encoding string) codec {
	mark := py.Encode(py.NewStr(""), encoding, "strict")
	encode := func(text, errors string) []byte { return py.Encode(py.NewStr(text), encoding, errors)[len(mark):] }
	c := codec{name: encoding, mark: mark, cr: encode("\r", "strict"), lf: encode("\n", "strict")}
	if sample := encode("\u20ac\u4e00", "replace"); string(sample) == "\u20ac\u4e00" {
		c.name = "utf-8"
	} else if len(mark) > 0 {
		c.name = map[int]string{2: "utf-16-le", 4: "utf-32-le"}[len(mark)]
	} else {
		c.shifts = len(sample) != 2*len(c.lf)
	}
	c.keepsASCII = !c.shifts && string(encode("\n%Az~", "replace")) == "\n%Az~"
	return c
}

func (t *text) useCoders() {
	t.encoder, t.decoder = nil, nil
	if coders := py.Coders(t.name, t.errors); coders != py.None {
		pair := py.Unpack(coders, 2)
		t.encoder, t.decoder, t.shifts, t.keepsASCII = pair[0], pair[1], true, false
	}
}

func (*text) Type() *py.Type { return textType }

func (t *text) attached() py.V {
	if t.buffer == nil {
		panic(py.Errorf(py.ValueError, "I/O operation on uninitialized object"))
	} else if t.buffer == py.None {
		panic(py.Errorf(py.ValueError, "underlying buffer has been detached"))
	}
	return t.buffer
}

var closedAttribute = py.Attr{Name: "closed"}

func (t *text) check() {
	if t.attached(); t.native != nil && t.native.closed || t.native == nil && py.Truth(closedAttribute.Get(t.buffer)) {
		panic(closedError())
	}
}

// skipMark reads the byte order mark, once enough is there to tell.
func (t *text) skipMark(atEnd bool) {
	if !t.atStart || len(t.unread) < len(t.mark) && !atEnd {
		return
	}
	t.atStart = false
	if rest, found := bytes.CutPrefix(t.unread, t.mark); found {
		t.unread = rest
	} else if width := len(t.lf); width > 1 && strings.HasPrefix(string(t.unread), "\x00\x00\xfe\xff"[4-width:]) {
		mark := t.unread[:width:width]
		t.codec, t.unread = probe(t.name[:len("utf-16")]+"-be"), t.unread[width:]
		t.mark = mark
		t.useCoders()
	} else if width == 1 && bytes.HasPrefix(t.mark, t.unread) {
		t.unread = nil
	} else if width > 1 && len(t.unread) >= width {
		panic(py.Errorf(py.UnicodeError, "UTF-%d stream does not start with BOM", 8*width))
	}
}

// fill reads a chunk or everything, and reports whether there was any.
func (t *text) fill(everything bool) bool {
	if !t.reads {
		panic(unsupported("not readable"))
	}
	var chunk py.V
	if everything {
		chunk = py.CallMethod(t.buffer, "read")
	} else {
		chunk = py.CallMethod(t.buffer, t.readMethod, py.I(chunkSize))
	}
	data := py.AsBytes(chunk)
	if frozen, ok := chunk.(*py.Bytes); ok && len(t.unread) == 0 {
		t.unread = frozen.B[:len(data):len(data)]
	} else {
		t.unread = append(t.unread, data...)
	}
	t.skipMark(len(data) == 0 || everything)
	if t.errors == "strict" && t.name == "utf-8" && !everything && !t.atStart {
		// As in CPython, a chunk that cannot be decoded gives none of its lines.
		fresh := t.unread[t.checked:t.whole(len(t.unread))]
		if !utf8.Valid(fresh) {
			py.Decode(fresh, t.name, t.errors)
		}
		t.checked += len(fresh)
	}
	return len(data) > 0
}

// whole moves an offset in unread back to the end of a character.
func (t *text) whole(end int) int {
	if width := len(t.lf); t.name == "utf-8" {
		for start := end - 1; start >= max(end-3, 0); start-- {
			// A surrogate, which a handler may let pass, starts with 0xed.
			if lead := t.unread[start]; utf8.RuneStart(lead) && !utf8.FullRune(t.unread[start:end]) || lead == 0xed && start == end-2 {
				return start
			}
		}
	} else if end -= end % width; width == 2 && end > 0 && t.unread[end-2+bytes.IndexByte(t.lf, 0)&1]&0xfc == 0xd8 {
		return end - 2
	}
	return end
}

func isASCII(data []byte) bool {
	var all byte
	for _, b := range data {
		all |= b
	}
	return all < utf8.RuneSelf
}

// take decodes the unread bytes up to end. With final, nothing follows them.
func (t *text) take(end int, final bool) (s *py.Str) {
	if t.errors == "ignore" && t.universal && bytes.HasSuffix(t.unread[:end], t.cr) && !final {
		end = t.pastIgnored(end)
	}
	if data := t.unread[:end]; t.decoder != nil {
		s = py.AsStr(py.CallMethod(t.decoder, "decode", py.NewBytes(data), py.Bool(final)))
	} else if end > 4*chunkSize && t.name == "utf-8" && utf8.Valid(data) {
		// Bytes that have been read never change, and so many are most of their array.
		s = py.NewStr(unsafe.String(&data[0], end))
	} else if end <= t.checked || t.keepsASCII && t.name != "utf-8" && isASCII(data) {
		s = py.NewStr(string(data))
	} else {
		s = py.Decode(data, t.name, t.errors)
	}
	t.unread, t.checked = t.unread[end:], max(t.checked-end, 0)
	return t.incoming(s)
}

// pastIgnored moves an offset behind a "\r" past the next "\n", if only undecodable bytes lie between the two.
func (t *text) pastIgnored(start int) int {
	const longestCharacter = 4
	for end := start + len(t.lf); ; end += len(t.lf) {
		for end > len(t.unread) {
			if !t.fill(false) {
				return start
			}
		}
		if bytes.HasSuffix(t.unread[:end], t.lf) {
			return end
		} else if py.Decode(t.unread[max(start, end-longestCharacter):end], t.name, t.errors).S != "" {
			return start
		}
	}
}

// splitsEnding tells whether the text up to end must wait for the next character, which may complete a "\r\n".
func (t *text) splitsEnding(end int) bool {
	return t.universal && len(t.unread) < end+len(t.lf) && bytes.HasSuffix(t.unread[:end], t.cr)
}

// nextLine may join lines of bytes, since a line's ending can be escaped. If it can be spelt with an escape too, the
// text holds several lines.
func (t *text) nextLine() *py.Str {
	line := t.nextEncodedLine()
	for goesOn := t.decoder != nil; goesOn && !t.endsLine(line.S); {
		goesOn = len(t.unread) > 0 || t.fill(false)
		line = py.NewStr(line.S + t.nextEncodedLine().S)
	}
	return line
}

func (t *text) nextEncodedLine() *py.Str {
	for searched := 0; ; {
		end := t.lineEnd(t.unread[searched:], t.cr, t.lf)
		if end >= 0 && !t.splitsEnding(searched+end) && !t.atStart {
			return t.take(searched+end, false)
		}
		if width := len(t.lf); !t.atStart {
			searched = max(len(t.unread)/width-1, 0) * width
		}
		if !t.fill(false) {
			end := upTo(t.lineEnd(t.unread, t.cr, t.lf), len(t.unread))
			return t.take(end, end == len(t.unread))
		}
	}
}

// nextCharacters gives at most about size characters, and nil at the end. With inLine, it stops after a line's ending.
func (t *text) nextCharacters(size int, inLine bool) *py.Str {
	if t.shifts {
		if line := t.nextLine(); line.S != "" {
			return line
		}
		return nil
	}
	for wanted := min(size, 1<<30) * len(t.lf); ; {
		end := t.whole(min(wanted, len(t.unread)))
		if line := t.lineEnd(t.unread[:end], t.cr, t.lf); inLine && line >= 0 {
			end = line
		}
		switch {
		case end == 0 && wanted < len(t.unread):
			wanted += len(t.lf)
		case end > 0 && !t.splitsEnding(end) && !t.atStart:
			if t.universal && bytes.HasSuffix(t.unread[:end], t.cr) && bytes.HasPrefix(t.unread[end:], t.lf) {
				end += len(t.lf)
			}
			return t.take(end, false)
		case t.fill(false):
		case len(t.unread) == 0:
			return nil
		default:
			return t.take(len(t.unread), true)
		}
	}
}

func (t *text) endsLine(s string) bool {
	if t.universal {
		return strings.HasSuffix(s, "\n") || strings.HasSuffix(s, "\r")
	}
	return strings.HasSuffix(s, t.ending)
}

func (t *text) read(size int, inLine bool) py.V {
	if !t.reads {
		panic(unsupported("not readable"))
	}
	var out strings.Builder
	for size != 0 && !(inLine && t.endsLine(out.String())) {
		part := t.spill
		if t.spill = nil; part == nil && size < 0 && !inLine {
			t.fill(true)
			if part = t.take(len(t.unread), true); out.Len() == 0 {
				return part
			}
			size = part.Len()
		} else if part == nil {
			if part = t.nextCharacters(upTo(size, 1<<30), inLine); part == nil {
				break
			}
		}
		end := upTo(size, part.Len())
		if inLine && t.decoder != nil {
			line := upTo(t.lineEnd([]byte(part.S), []byte{'\r'}, []byte{'\n'}), len(part.S))
			end = min(end, py.NewStr(part.S[:line]).Len())
		}
		if end < part.Len() {
			part, t.spill = part.Slice(0, end), part.Slice(end, part.Len())
		}
		out.WriteString(part.S)
		size -= part.Len()
	}
	return py.NewStr(out.String())
}

func (t *text) readLine(limit int) py.V {
	if limit < 0 && t.spill == nil && t.decoder == nil {
		return t.nextLine()
	}
	return t.read(limit, true)
}

func (t *text) forget() { t.unread, t.spill, t.checked = nil, nil, 0 }

func (t *text) write(s *py.Str) {
	if !t.writes {
		panic(unsupported("not writable"))
	}
	var data []byte
	if translated := t.outgoing(s); t.keepsASCII && translated.IsASCII() {
		data = []byte(translated.S)
	} else if t.encoder != nil {
		data = py.AsBytes(py.CallMethod(t.encoder, "encode", translated, py.True))
	} else {
		data = py.Encode(translated, t.name, t.errors)
	}
	// CPython writes UTF-16 and UTF-32 with no mark to a stream that cannot tell where it is.
	if t.atStart && (len(t.lf) == 1 || t.can("seekable")) {
		data = append(t.mark[:len(t.mark):len(t.mark)], data...)
	}
	t.atStart = false
	if t.forget(); t.native != nil {
		t.native.write(data, !t.writeThrough)
	} else {
		py.CallMethod(t.buffer, "write", py.NewBytes(data))
	}
	if t.lineBuffering && strings.ContainsAny(s.S, "\r\n") {
		py.CallMethod(t.buffer, "flush")
	}
}

func (t *text) tell() int {
	if t.iterating {
		panic(py.Errorf(py.OSError, "telling position disabled by next() call"))
	} else if t.native != nil {
		t.native.ofText = 0
	}
	ahead := len(t.unread)
	if t.spill != nil {
		ahead += len(py.Encode(t.spill, t.name, t.errors))
	}
	return py.AsInt(py.CallMethod(t.buffer, "tell")) - ahead
}

func (t *text) seek(offset, whence int) py.V {
	switch {
	case whence < 0 || whence > io.SeekEnd:
		panic(py.Errorf(py.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence))
	case whence != io.SeekStart && offset != 0:
		panic(unsupported("can't do nonzero " + []string{"cur", "end"}[whence-1] + "-relative seeks"))
	case offset < 0:
		panic(py.Errorf(py.ValueError, "negative seek position %d", offset))
	case whence == io.SeekCurrent:
		offset, whence = t.tell(), io.SeekStart
	}
	position := py.CallMethod(t.buffer, "seek", py.NewInt(offset), py.I(whence))
	if t.forget(); t.decoder != nil {
		py.CallMethod(t.decoder, "reset")
	}
	if t.encoder != nil && !py.Truth(position) {
		py.CallMethod(t.encoder, "__init__", py.NewStr(t.errors))
	}
	t.iterating, t.atStart = false, !py.Truth(position) && len(t.mark) > 0
	return position
}

func (t *text) can(what string) bool { return py.Truth(py.CallMethod(t.buffer, what)) }

func defineText() {
	class := textType
	class.New("(*args, **kw)", func([]py.V) py.V { return &text{} })
	class.Def("_attach(buffer, /)", func(a []py.V) py.V {
		t := a[0].(*text)
		if *t = (text{buffer: a[1], readMethod: "read1"}); a[1] == py.None {
			return nil
		}
		if py.LookupAttr(t.buffer, "read1") == nil {
			t.readMethod = "read"
		}
		if write := py.Intern("write"); t.buffer.Type().Lookup(write) == bufferedType.Lookup(write) {
			t.native = py.Unwrap(t.buffer).(*buffered)
		}
		t.reads, t.writes = t.can("readable"), t.can("writable")
		return nil
	})
	class.Def("_recode(encoding, errors, newline, line_buffering, write_through, /)", func(a []py.V) py.V {
		t := a[0].(*text)
		if a[1] != py.None {
			if len(t.unread) > 0 {
				panic(unsupported("It is not possible to set the encoding or newline of stream after the first read"))
			}
			t.newlines, t.codec, t.errors = newlinesOf(a[3]), probe(py.AsString(a[1])), py.AsString(a[2])
			t.useCoders()
			t.atStart = len(t.mark) > 0 && (!t.can("seekable") || t.tell() == 0)
		}
		t.lineBuffering, t.writeThrough = py.Truth(a[4]), py.Truth(a[5])
		return nil
	})
	class.Getter("buffer", func(v py.V) py.V { return v.(*text).attached() })
	class.Getter("newlines", func(v py.V) py.V { return v.(*text).kinds() })
	class.Getter("line_buffering", func(v py.V) py.V { return py.Bool(v.(*text).lineBuffering) })
	class.Getter("write_through", func(v py.V) py.V { return py.Bool(v.(*text).writeThrough) })
	defineLines(class, (*text).readLine)
	def(class, "flush()", func(t *text, _ []py.V) py.V { t.iterating = false; return py.CallMethod(t.buffer, "flush") })
	def(class, "read(size=, /)", func(t *text, a []py.V) py.V { return t.read(py.IntOr(a[1], -1), false) })
	def(class, "write(text, /)", func(t *text, a []py.V) py.V {
		s, ok := py.Unwrap(a[1]).(*py.Str)
		if !ok {
			panic(py.Errorf(py.TypeError, "write() argument must be str, not %s", py.TypeName(a[1])))
		}
		t.write(s)
		return py.NewInt(s.Len())
	})
	seekable := func(t *text) *text {
		if !t.can("seekable") {
			panic(unsupported("underlying stream is not seekable"))
		}
		return t
	}
	def(class, "tell()", func(t *text, _ []py.V) py.V { return py.NewInt(seekable(t).tell()) })
	def(class, "seek(cookie, whence=, /)", func(t *text, a []py.V) py.V {
		return seekable(t).seek(py.AsInt(a[1]), py.IntOr(a[2], 0))
	})
}
