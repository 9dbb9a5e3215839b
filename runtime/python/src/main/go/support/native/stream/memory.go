package stream

import (
	"io"
	"slices"
	"unicode/utf8"

	"joulebox/python/py"
)

var bytesType, stringType = py.NewType("_stream.Bytes"), py.NewType("_stream.String")

// maxPosition bounds the gap that a write past the end fills with zeros.
const maxPosition = 1 << 36

type bytesIO struct {
	data   py.ByteArray
	at     int
	closed bool
}

func (*bytesIO) Type() *py.Type { return bytesType }

func (s *bytesIO) check() {
	if s.closed {
		panic(closedError())
	}
}

func (s *bytesIO) rest() []byte { return s.data.B[min(s.at, len(s.data.B)):] }

func (s *bytesIO) take(limit int) py.V {
	taken := slices.Clone(s.rest()[:upTo(limit, len(s.rest()))])
	s.at += len(taken)
	return py.NewBytes(taken)
}

func padded(data []byte, count int) []byte {
	if count > maxPosition {
		panic(py.NewError(py.MemoryError))
	}
	return append(data, make([]byte, max(count, 0))...)
}

func truncation(size py.V, at int) int {
	n := py.IntOr(size, at)
	if n < 0 {
		panic(py.Errorf(py.ValueError, "negative size value %d", n))
	}
	return n
}

func checkSeek(offset, whence int) {
	if whence < 0 || whence > io.SeekEnd {
		panic(py.Errorf(py.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence))
	} else if offset < 0 && whence == io.SeekStart {
		panic(py.Errorf(py.ValueError, "negative seek value %d", offset))
	}
}

func defineBytesIO() {
	t := bytesType
	t.New("(*args, **kw)", func([]py.V) py.V { return &bytesIO{} })
	t.Def("__init__(initial_bytes=)", func(a []py.V) py.V {
		s := a[0].(*bytesIO)
		if *s = (bytesIO{}); py.Given(a[1]) {
			s.data.B = slices.Clone(py.AsBytes(a[1]))
		}
		return nil
	})
	t.Def("close()", func(a []py.V) py.V { a[0].(*bytesIO).closed = true; return nil })
	t.Getter("closed", func(v py.V) py.V { return py.Bool(v.(*bytesIO).closed) })
	defineLines(t, func(s *bytesIO, limit int) py.V {
		return s.take(upTo(limit, upTo(after(s.rest(), lineFeed, 1), len(s.rest()))))
	})
	for _, name := range []string{"read", "read1"} {
		def(t, name+"(size=, /)", func(s *bytesIO, a []py.V) py.V { return s.take(py.IntOr(a[1], -1)) })
	}
	def(t, "write(data, /)", func(s *bytesIO, a []py.V) py.V {
		data := py.AsBytes(a[1])
		if len(data) > 0 {
			s.data.B = padded(s.data.B, s.at-len(s.data.B))
			s.data.B = append(s.data.B, data[copy(s.rest(), data):]...)
			s.at += len(data)
		}
		return py.NewInt(len(data))
	})
	def(t, "getvalue()", func(s *bytesIO, _ []py.V) py.V { return py.NewBytes(slices.Clone(s.data.B)) })
	def(t, "_contents()", func(s *bytesIO, _ []py.V) py.V { return &s.data })
	def(t, "tell()", func(s *bytesIO, _ []py.V) py.V { return py.NewInt(s.at) })
	def(t, "seek(offset, whence=, /)", func(s *bytesIO, a []py.V) py.V {
		offset, whence := py.AsInt(a[1]), py.IntOr(a[2], 0)
		checkSeek(offset, whence)
		s.at = max(offset+[]int{0, s.at, len(s.data.B)}[whence], 0)
		return py.NewInt(s.at)
	})
	def(t, "truncate(size=, /)", func(s *bytesIO, a []py.V) py.V {
		size := truncation(a[1], s.at)
		s.data.B = s.data.B[:min(size, len(s.data.B))]
		return py.NewInt(size)
	})
}

var carriageReturn, lineFeed = []byte{'\r'}, []byte{'\n'}

// stringIO holds UTF-8. The position is at in characters, and offset in bytes unless it lies past the end.
type stringIO struct {
	newlines
	data               []byte
	at, offset, length int
	closed             bool
}

func (*stringIO) Type() *py.Type { return stringType }

func (s *stringIO) check() {
	if s.closed {
		panic(py.Errorf(py.ValueError, "I/O operation on closed file"))
	}
}

// skip gives the offset that is count characters after another, or the end.
func (s *stringIO) skip(offset, count int) int {
	if s.length == len(s.data) || count >= len(s.data)-offset {
		return offset + min(count, len(s.data)-offset)
	}
	for ; count > 0 && offset < len(s.data); count-- {
		for offset++; offset < len(s.data) && !utf8.RuneStart(s.data[offset]); {
			offset++
		}
	}
	return offset
}

func (s *stringIO) take(limit, end int) py.V {
	if limit >= 0 {
		end = min(end, s.skip(s.offset, limit))
	}
	taken := py.NewStr(string(s.data[s.offset:end]))
	s.at, s.offset = s.at+taken.Len(), end
	return taken
}

func (s *stringIO) write(text *py.Str) {
	if text = s.outgoing(s.incoming(text)); text.S == "" {
		return
	} else if s.at >= s.length {
		s.data = append(padded(s.data, s.at-s.length), text.S...)
		s.offset = len(s.data)
	} else {
		s.data = slices.Replace(s.data, s.offset, s.skip(s.offset, text.Len()), []byte(text.S)...)
		s.offset += len(text.S)
	}
	s.at += text.Len()
	s.length = max(s.length, s.at)
}

func defineStringIO() {
	t := stringType
	t.New("(*args, **kw)", func([]py.V) py.V { return &stringIO{newlines: newlines{ending: "\n"}} })
	t.Def("__init__(initial_value=, newline=)", func(a []py.V) py.V {
		s := a[0].(*stringIO)
		if *s = (stringIO{newlines: newlines{ending: "\n"}}); a[2] != nil {
			s.newlines = newlinesOf(a[2])
		}
		if py.Given(a[1]) && !py.IsInstance(a[1], py.StrType) {
			panic(py.Errorf(py.TypeError, "initial_value must be str or None, not %s", py.TypeName(a[1])))
		} else if py.Given(a[1]) {
			s.write(py.AsStr(a[1]))
		}
		s.at, s.offset = 0, 0
		return nil
	})
	t.Def("close()", func(a []py.V) py.V { *a[0].(*stringIO) = stringIO{closed: true}; return nil })
	t.Getter("closed", func(v py.V) py.V { return py.Bool(v.(*stringIO).closed) })
	t.Getter("newlines", func(v py.V) py.V { return v.(*stringIO).kinds() })
	defineLines(t, func(s *stringIO, limit int) py.V {
		rest := s.data[s.offset:]
		return s.take(limit, s.offset+upTo(s.lineEnd(rest, carriageReturn, lineFeed), len(rest)))
	})
	def(t, "read(size=, /)", func(s *stringIO, a []py.V) py.V { return s.take(py.IntOr(a[1], -1), len(s.data)) })
	def(t, "write(text, /)", func(s *stringIO, a []py.V) py.V {
		text, ok := py.Unwrap(a[1]).(*py.Str)
		if !ok {
			panic(py.Errorf(py.TypeError, "string argument expected, got '%s'", py.TypeName(a[1])))
		}
		s.write(text)
		return py.NewInt(text.Len())
	})
	def(t, "getvalue()", func(s *stringIO, _ []py.V) py.V { return py.NewStr(string(s.data)) })
	def(t, "tell()", func(s *stringIO, _ []py.V) py.V { return py.NewInt(s.at) })
	def(t, "seek(offset, whence=, /)", func(s *stringIO, a []py.V) py.V {
		offset, whence := py.AsInt(a[1]), py.IntOr(a[2], 0)
		if checkSeek(offset, whence); whence != io.SeekStart && offset != 0 {
			panic(py.Errorf(py.OSError, "Can't do nonzero cur-relative seeks"))
		}
		s.at = []int{offset, s.at, s.length}[whence]
		s.offset = s.skip(0, s.at)
		return py.NewInt(s.at)
	})
	def(t, "truncate(size=, /)", func(s *stringIO, a []py.V) py.V {
		size := truncation(a[1], s.at)
		s.data = s.data[:s.skip(0, size)]
		s.length, s.offset = min(s.length, size), min(s.offset, len(s.data))
		return py.NewInt(size)
	})
	def(t, "_newline()", func(s *stringIO, _ []py.V) py.V {
		if s.translates {
			return py.None
		}
		return py.NewStr(s.ending)
	})
	def(t, "_translate(newline, /)", func(s *stringIO, a []py.V) py.V { s.newlines = newlinesOf(a[1]); return nil })
}
