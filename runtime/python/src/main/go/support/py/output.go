package py

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

// stream is sys.stdout or sys.stderr, and binaryStream is its buffer attribute.
type stream struct {
	name, encoding, errors string
	descriptor             int
	closed                 bool
	// lineBuffering flushes after each line, and writeThrough after each write.
	lineBuffering, writeThrough bool
}

type binaryStream struct{ *stream }

const outputBufferSize = 8192

var (
	streamType       = NewType("_io.TextIOWrapper")
	binaryStreamType = NewType("_io.BufferedWriter")

	stdout = &stream{name: "<stdout>", encoding: "utf-8", errors: "surrogateescape", descriptor: 1}
	stderr = &stream{name: "<stderr>", encoding: "utf-8", errors: "backslashreplace", descriptor: 2}
	// pending is what stdout has not written yet. It goes out before anything on stderr, so the two stay in order.
	pending []byte
	// buffered is how much of that has passed from the text stream to its buffer. Bytes overtake the rest, as in CPython.
	buffered int
	// Blocking does a write, which may have to wait for the reader. The clock of processor time replaces it.
	Blocking = func(write func()) { write() }
)

func (*stream) Type() *Type      { return streamType }
func (binaryStream) Type() *Type { return binaryStreamType }

// FlushOutput writes what stdout holds. A closed pipe ends the guest with SIGPIPE, so there is no error to report.
func FlushOutput() {
	buffered = len(pending)
	flushBuffer()
}

func flushBuffer() {
	if buffered > 0 {
		Blocking(func() { os.Stdout.Write(pending[:buffered]) })
		pending, buffered = slices.Delete(pending, 0, buffered), 0
	}
}

// writesAtOnce does so if the stream is stderr.
func (s *stream) writesAtOnce(data string) bool {
	if s.closed {
		panic(Errorf(ValueError, "I/O operation on closed file."))
	} else if s == stderr {
		FlushOutput()
		Blocking(func() { os.Stderr.WriteString(data) })
	}
	return s == stderr
}

func (s *stream) write(data string) {
	if s.writesAtOnce(data) {
		return
	} else if len(pending)-buffered+len(data) > outputBufferSize {
		FlushOutput()
	}
	if pending = append(pending, data...); len(pending)-buffered >= outputBufferSize || s.writeThrough ||
		s.lineBuffering && strings.ContainsAny(data, "\n\r") {
		FlushOutput()
	}
}

func (s binaryStream) write(data []byte) {
	if !s.writesAtOnce(frozen(data)) {
		pending, buffered = slices.Insert(pending, buffered, data...), buffered+len(data)
		if buffered >= outputBufferSize || s.writeThrough {
			flushBuffer()
		}
	}
}

func (s *stream) writeText(text *Str) {
	if text.IsASCII() || s.encoding == "utf-8" && !strings.Contains(text.S, "\xed") {
		s.write(text.S)
	} else {
		s.write(frozen(Encode(text, s.encoding, s.errors)))
	}
}

// recode takes the encodings of the core that leave ASCII as it is.
func (s *stream) recode(encoding, errors string) {
	if c := findCodec(encoding, nil); c == nil || !c.runs || c.mark != "" {
		panic(Errorf(ValueError, "the standard streams can be UTF-8, ASCII, Latin-1 or cp1252, and not %s; wrap the "+
			"stream's buffer in an io.TextIOWrapper", encoding))
	}
	s.encoding, s.errors = encoding, errors
}

// followIOEncoding applies PYTHONIOENCODING. Standard input copies what it finds in sys._stdio.
func followIOEncoding(setting string) {
	encoding, errors, _ := strings.Cut(setting, ":")
	if setting != "" {
		stdout.recode(cmp.Or(encoding, "utf-8"), cmp.Or(errors, "strict"))
		name := findCodec(stdout.encoding, nil).name
		stdout.encoding = cmp.Or(map[string]string{"latin-1": "iso8859-1", "charmap": "cp1252"}[name], name)
		stderr.encoding = stdout.encoding
	}
	sys.Set("_stdio", NewTuple(NewStr(stdout.encoding), NewStr(stdout.errors)))
}

var sStdout, defaultSep, defaultEnd = Intern("stdout"), Intern(" "), Intern("\n")

// printValues has the arguments (args, sep, end, file, flush).
func printValues(a []V) V {
	if alertness > 0 {
		settleWith(a[0]) // The arguments' own temporaries go first.
	}
	file := a[3]
	if !Given(file) {
		if file = sys.Dict.Get(sStdout); !Given(file) {
			return None
		}
	}
	option := func(v V, name string, otherwise *Str) *Str {
		if !Given(v) {
			return otherwise
		} else if !IsInstance(v, StrType) {
			panic(Errorf(TypeError, "%s must be None or a string, not %s", name, TypeName(v)))
		}
		return AsStr(v)
	}
	write := func(text *Str) {
		if s, ok := file.(*stream); ok {
			s.writeText(text)
		} else {
			CallMethod(file, "write", text)
		}
	}
	sep, end := option(a[1], "sep", defaultSep), option(a[2], "end", defaultEnd)
	for i, v := range a[0].(*Tuple).Items {
		if i > 0 {
			write(sep)
		}
		write(ToStr(v))
	}
	if write(end); flag(a[4]) {
		CallMethod(file, "flush")
	}
	return None
}

func defineStream(t *Type, of func(V) *stream, flush func()) {
	t.Def("flush()", func([]V) V { flush(); return nil })
	t.Def("close()", func(a []V) V { of(a[0]).closed = true; return nil })
	t.Def("fileno()", func(a []V) V { return I(of(a[0]).descriptor) })
	t.Def("writable()", func([]V) V { return True })
	for _, name := range []string{"isatty()", "readable()", "seekable()"} {
		t.Def(name, func([]V) V { return False })
	}
	t.Def("writelines(lines, /)", func(a []V) V {
		for line := range Each(a[1]) {
			CallMethod(a[0], "write", line)
		}
		return None
	})
	t.Def("__enter__()", func(a []V) V { return a[0] })
	t.Def("__exit__(*args)", func(a []V) V { return CallMethod(a[0], "close") })
	t.Getter("name", func(v V) V { return NewStr(of(v).name) })
	t.Getter("closed", func(v V) V { return Bool(of(v).closed) })
}

func init() {
	defineStream(binaryStreamType, func(v V) *stream { return v.(binaryStream).stream }, flushBuffer)
	binaryStreamType.Def("write(data, /)", func(a []V) V {
		data := AsBytes(a[1])
		a[0].(binaryStream).write(data)
		return I(len(data))
	})
	t := streamType
	defineStream(t, func(v V) *stream { return v.(*stream) }, FlushOutput)
	t.Def("write(text, /)", func(a []V) V {
		if !IsInstance(a[1], StrType) {
			panic(Errorf(TypeError, "write() argument must be str, not %s", TypeName(a[1])))
		}
		a[0].(*stream).writeText(AsStr(a[1]))
		return I(AsStr(a[1]).Len())
	})
	t.Def("reconfigure(*, encoding=, errors=, newline=, line_buffering=, write_through=)", func(a []V) V {
		s := a[0].(*stream)
		if strings.Contains(stringOr(a[3], ""), "\r") {
			panic(Errorf(ValueError, "the standard streams never translate newlines"))
		} else if Given(a[1]) {
			s.recode(AsString(a[1]), "strict")
		}
		s.errors = stringOr(a[2], s.errors)
		if Given(a[4]) {
			s.lineBuffering = Truth(a[4])
		}
		if Given(a[5]) {
			s.writeThrough = Truth(a[5])
		}
		FlushOutput()
		return None
	})
	t.Def("__repr__()", func(a []V) V {
		return NewStr("<_io.TextIOWrapper name='" + a[0].(*stream).name + "' mode='w' encoding='" + a[0].(*stream).encoding + "'>")
	})
	t.Getter("buffer", func(v V) V { return binaryStream{v.(*stream)} })
	t.Def("detach()", func(a []V) V { FlushOutput(); return binaryStream{a[0].(*stream)} })
	t.Getter("line_buffering", func(v V) V { return Bool(v.(*stream).lineBuffering) })
	t.Getter("write_through", func(v V) V { return Bool(v.(*stream).writeThrough) })
	t.Getter("errors", func(v V) V { return NewStr(v.(*stream).errors) })
	t.Getter("encoding", func(v V) V { return NewStr(v.(*stream).encoding) })
	t.Set("mode", NewStr("w"))
}
