package stream

import (
	"bytes"
	"io"
	"slices"
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

var bufferedType = py.NewType("_stream.Buffered")

// buffered is a buffer over any raw stream. At most one of unread and unwritten holds anything.
type buffered struct {
	raw                           py.V
	size                          int
	unread, unwritten             []byte
	scratch                       py.ByteArray
	reads, writes, isFile, closed bool
	starved                       bool // the last raw read would have blocked
	// CPython's text stream would still hold so many bytes at the end of unwritten, which other bytes then overtake.
	ofText int
}

func (*buffered) Type() *py.Type { return bufferedType }

func (s *buffered) attached() py.V {
	if s.raw == nil {
		panic(py.Errorf(py.ValueError, "I/O operation on uninitialized object"))
	} else if s.raw == py.None {
		panic(py.Errorf(py.ValueError, "raw stream has been detached"))
	}
	return s.raw
}

func (s *buffered) check() {
	if s.attached(); s.closed {
		panic(closedError())
	}
}

func (s *buffered) Flush() {
	system.Flushed(s)
	s.ofText = 0
	for len(s.unwritten) > 0 {
		result := py.CallMethod(s.raw, "write", py.NewBytes(slices.Clone(s.unwritten)))
		if result == py.None {
			panic(py.NewError(py.OSError, py.I(int(syscall.EAGAIN)), py.NewStr("write could not complete without blocking")))
		}
		s.unwritten = slices.Delete(s.unwritten, 0, rawCount("write", result, len(s.unwritten)))
	}
}

func rawCount(method string, result py.V, most int) int {
	count := py.AsInt(result)
	if count < 0 || count > most {
		panic(py.Errorf(py.OSError, "raw %s() returned invalid length %d (should have been between 0 and %d)", method, count, most))
	}
	return count
}

func (s *buffered) beginReading() {
	if !s.reads {
		panic(unsupported("read"))
	} else if len(s.unwritten) > 0 {
		s.Flush()
	}
}

// fill makes one raw read of at least the buffer's size, and reports whether it gave anything.
func (s *buffered) fill(wanted int) bool {
	s.beginReading()
	size := max(min(wanted, 1<<20), s.size)
	s.scratch.B = slices.Grow(s.scratch.B[:0], size)[:size]
	result := py.CallMethod(s.raw, "readinto", &s.scratch)
	if s.starved = result == py.None; s.starved {
		return false
	}
	count := rawCount("readinto", result, len(s.scratch.B))
	s.unread = append(s.unread, s.scratch.B[:count]...)
	return count > 0
}

// take copies a small part, which would otherwise keep the whole buffer alive. No part is ever written again.
func (s *buffered) take(limit int) py.V {
	limit = upTo(limit, len(s.unread))
	taken := s.unread[:limit:limit]
	if s.unread = s.unread[limit:]; limit < s.size/4 {
		taken = slices.Clone(taken)
	}
	return py.NewBytes(taken)
}

func (s *buffered) read(size int) py.V {
	if size < -1 {
		panic(py.Errorf(py.ValueError, "read length must be non-negative or -1"))
	}
	s.beginReading()
	if s.starved = false; size < 0 && py.LookupAttr(s.raw, "readall") != nil {
		rest := py.CallMethod(s.raw, "readall")
		if len(s.unread) == 0 {
			return rest
		} else if rest != py.None {
			s.unread = append(s.unread, py.AsBytes(rest)...)
		}
		return s.take(-1)
	}
	for (size < 0 || len(s.unread) < size) && s.fill(size-len(s.unread)) {
	}
	if s.starved && len(s.unread) == 0 {
		return py.None
	}
	return s.take(size)
}

func (s *buffered) readLine(limit int) py.V {
	for searched := 0; ; {
		if i := bytes.IndexByte(s.unread[searched:], '\n'); i >= 0 {
			return s.take(upTo(limit, searched+i+1))
		}
		if searched = len(s.unread); 0 <= limit && limit <= searched || !s.fill(0) {
			return s.take(limit)
		}
	}
}

func (s *buffered) seek(offset, whence int) py.V {
	if whence < 0 || whence > 4 {
		panic(py.Errorf(py.ValueError, "whence value %d unsupported", whence))
	} else if !py.Truth(py.CallMethod(s.raw, "seekable")) {
		panic(unsupported("File or stream is not seekable."))
	}
	if s.Flush(); len(s.unread) > 0 && whence <= io.SeekCurrent {
		// A step forward within the buffer must not rewind the raw stream, which may be a decompressor.
		here, step := s.tell(), offset
		if whence == io.SeekStart {
			step -= here
		}
		if 0 <= step && step <= len(s.unread) {
			s.unread = s.unread[step:]
			return py.NewInt(here + step)
		}
	}
	if whence == io.SeekCurrent {
		offset -= len(s.unread)
	}
	position := py.CallMethod(s.raw, "seek", py.NewInt(offset), py.I(whence))
	s.unread = nil
	return position
}

func (s *buffered) tell() int {
	position := py.AsInt(py.CallMethod(s.raw, "tell"))
	if position < 0 {
		panic(py.Errorf(py.OSError, "Raw stream returned invalid position %d", position))
	}
	return max(position-len(s.unread)+len(s.unwritten), 0)
}

// rewind gives back to the raw stream what was read ahead.
func (s *buffered) rewind() {
	if len(s.unread) > 0 && s.writes {
		py.CallMethod(s.raw, "seek", py.NewInt(-len(s.unread)), py.I(io.SeekCurrent))
		s.unread = nil
	}
}

func (s *buffered) write(data []byte, isText bool) {
	if !s.writes {
		panic(unsupported("write"))
	}
	if s.rewind(); len(s.unwritten)+len(data) > s.size {
		s.Flush()
	}
	if len(s.unwritten) == 0 && s.isFile {
		system.Holds(s)
	}
	if !isText {
		s.unwritten = slices.Insert(s.unwritten, len(s.unwritten)-s.ofText, data...)
	} else if s.unwritten, s.ofText = append(s.unwritten, data...), s.ofText+len(data); s.ofText >= chunkSize {
		// The text stream passes a full chunk on. It keeps what did not fit, unless that is a chunk too.
		if s.ofText == chunkSize || len(data) >= chunkSize {
			s.ofText = 0
		} else {
			s.ofText = len(data)
		}
	}
	if len(s.unwritten) > s.size {
		s.Flush()
	}
}

func defineBuffered() {
	t := bufferedType
	t.New("(*args, **kw)", func([]py.V) py.V { return &buffered{} })
	t.Def("_attach(raw, size, reads, writes, /)", func(a []py.V) py.V {
		*a[0].(*buffered) = buffered{raw: a[1], size: py.AsInt(a[2]), reads: py.Truth(a[3]), writes: py.Truth(a[4]),
			isFile: py.LookupAttr(a[1], "_is_file") != nil}
		return nil
	})
	t.Def("_abandon()", func(a []py.V) py.V {
		s := a[0].(*buffered)
		s.closed, s.unread, s.unwritten, s.scratch.B, s.ofText = true, nil, nil, nil, 0
		return nil
	})
	t.Getter("raw", func(v py.V) py.V { return v.(*buffered).attached() })
	defineLines(t, (*buffered).readLine)
	def(t, "read(size=, /)", func(s *buffered, a []py.V) py.V { return s.read(py.IntOr(a[1], -1)) })
	def(t, "read1(size=, /)", func(s *buffered, a []py.V) py.V {
		size := py.IntOr(a[1], -1)
		_ = len(s.unread) > 0 || size == 0 || s.fill(size)
		return s.take(size)
	})
	def(t, "peek(size=, /)", func(s *buffered, _ []py.V) py.V {
		_ = len(s.unread) > 0 || s.fill(0)
		return py.NewBytes(slices.Clip(s.unread))
	})
	def(t, "write(data, /)", func(s *buffered, a []py.V) py.V {
		data := py.AsBytes(a[1])
		s.write(data, false)
		return py.NewInt(len(data))
	})
	def(t, "flush()", func(s *buffered, _ []py.V) py.V { s.Flush(); s.rewind(); return nil })
	def(t, "seek(offset, whence=, /)", func(s *buffered, a []py.V) py.V { return s.seek(py.AsInt(a[1]), py.IntOr(a[2], 0)) })
	def(t, "tell()", func(s *buffered, _ []py.V) py.V { return py.NewInt(s.tell()) })
}
