// Package stream is the module _stream: the buffer behind binary files and standard input.
package stream

import (
	"bytes"
	"io"
	"slices"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

const bufferSize = 32 << 10

var streamType = py.NewType("_stream.Stream")

// At most one of unread and unwritten holds anything.
type stream struct {
	device            *system.Device
	unread, unwritten []byte
	closed            bool
}

func (*stream) Type() *py.Type { return streamType }

func (s *stream) Flush() {
	delete(system.Unflushed, s)
	if pending := s.unwritten; len(pending) > 0 {
		s.unwritten = pending[:0]
		_, err := s.device.Write(pending)
		system.Check(err)
	}
}

func unsupported(what string) *py.Exception {
	return py.NewError(py.GetAttr(py.Import("_streams"), "UnsupportedOperation").(*py.Type), py.NewStr(what))
}

// fill reads more, and reports whether there was any.
func (s *stream) fill() bool {
	if s.device.Reader == nil {
		panic(unsupported("read"))
	}
	s.Flush()
	if cap(s.unread)-len(s.unread) < 512 {
		s.unread = slices.Grow(s.unread, bufferSize)
	}
	count, err := s.device.Read(s.unread[len(s.unread):cap(s.unread)])
	if err != io.EOF {
		system.Check(err)
	}
	s.unread = s.unread[:len(s.unread)+count]
	return count > 0
}

// take gives away a part of the buffer, which is never written again.
func (s *stream) take(limit int) py.V {
	if limit < 0 || limit > len(s.unread) {
		limit = len(s.unread)
	}
	taken := s.unread[:limit:limit]
	s.unread = s.unread[limit:]
	return py.NewBytes(taken)
}

func (s *stream) readLine(limit int) py.V {
	for searched := 0; ; {
		if i := bytes.IndexByte(s.unread[searched:], '\n'); i >= 0 && (limit < 0 || searched+i < limit) {
			return s.take(searched + i + 1)
		}
		if searched = len(s.unread); 0 <= limit && limit <= searched || !s.fill() {
			return s.take(limit)
		}
	}
}

func (s *stream) seek(offset, whence int) int {
	if s.device.Seek == nil {
		panic(unsupported("underlying stream is not seekable"))
	}
	if s.Flush(); whence == io.SeekCurrent {
		offset -= len(s.unread)
	}
	position, err := s.device.Seek(int64(offset), whence)
	system.Check(err)
	s.unread = nil
	return int(position)
}

func (s *stream) write(data []byte) {
	if s.device.Writer == nil {
		panic(unsupported("write"))
	}
	if len(s.unread) > 0 {
		s.seek(0, io.SeekCurrent)
	}
	if len(s.unwritten) == 0 {
		system.Unflushed[s] = true
	}
	if s.unwritten = append(s.unwritten, data...); len(s.unwritten) >= bufferSize {
		s.Flush()
	}
}

func def(signature string, method func(s *stream, a []py.V) py.V) {
	streamType.Def(signature, func(a []py.V) py.V {
		s := a[0].(*stream)
		if s.closed {
			panic(py.Errorf(py.ValueError, "I/O operation on closed file."))
		}
		return method(s, a)
	})
}

func defineReading() {
	def("read(size=, /)", func(s *stream, a []py.V) py.V {
		size := py.IntOr(a[1], -1)
		for (size < 0 || len(s.unread) < size) && s.fill() {
		}
		return s.take(size)
	})
	def("read1(size=, /)", func(s *stream, a []py.V) py.V {
		_ = len(s.unread) > 0 || s.fill()
		return s.take(py.IntOr(a[1], -1))
	})
	def("peek(size=, /)", func(s *stream, _ []py.V) py.V {
		_ = len(s.unread) > 0 || s.fill()
		return py.NewBytes(slices.Clone(s.unread))
	})
	def("readline(size=, /)", func(s *stream, a []py.V) py.V { return s.readLine(py.IntOr(a[1], -1)) })
}

func init() {
	py.Register("_stream", func(m *py.Module) {
		streamType.New("(device, /, *args)", func(a []py.V) py.V { return &stream{device: a[0].(*system.Device)} })
		defineReading()
		def("write(data, /)", func(s *stream, a []py.V) py.V {
			data := py.AsBytes(a[1])
			s.write(data)
			return py.NewInt(len(data))
		})
		def("flush()", func(s *stream, _ []py.V) py.V { s.Flush(); return nil })
		def("seek(offset, whence=, /)", func(s *stream, a []py.V) py.V { return py.NewInt(s.seek(py.AsInt(a[1]), py.IntOr(a[2], 0))) })
		def("tell()", func(s *stream, _ []py.V) py.V { return py.NewInt(s.seek(0, io.SeekCurrent)) })
		def("truncate(size=, /)", func(s *stream, a []py.V) py.V {
			if s.device.Writer == nil {
				panic(unsupported("truncate"))
			}
			size := py.IntOr(a[1], s.seek(0, io.SeekCurrent))
			system.Check(s.device.Truncate(int64(size)))
			return py.NewInt(size)
		})
		def("readable()", func(s *stream, _ []py.V) py.V { return py.Bool(s.device.Reader != nil) })
		def("writable()", func(s *stream, _ []py.V) py.V { return py.Bool(s.device.Writer != nil) })
		def("seekable()", func(s *stream, _ []py.V) py.V { return py.Bool(s.device.Seek != nil) })
		streamType.Def("close()", func(a []py.V) py.V {
			if s := a[0].(*stream); !s.closed {
				s.closed = true
				if s.device.Close != nil {
					defer s.device.Close()
				}
				s.Flush()
			}
			return nil
		})
		streamType.Getter("closed", func(self py.V) py.V { return py.Bool(self.(*stream).closed) })
		py.AtExit(system.FlushAll)
		m.Set("Stream", streamType)
	})
}
