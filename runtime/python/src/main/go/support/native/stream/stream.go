// Package stream is the module _stream: the parts of io's classes that must be fast. The module _io completes them.
package stream

import (
	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func unsupported(what string) *py.Exception {
	return py.NewError(py.GetAttr(py.Import("_io"), "UnsupportedOperation").(*py.Type), py.NewStr(what))
}

func closedError() *py.Exception { return py.Errorf(py.ValueError, "I/O operation on closed file.") }

// A usable stream raises from check if it is closed, detached or not yet initialised.
type usable interface {
	py.V
	check()
}

// def defines a method of an open stream.
func def[S usable](t *py.Type, signature string, method func(s S, a []py.V) py.V) {
	t.Def(signature, func(a []py.V) py.V {
		s := a[0].(S)
		s.check()
		return method(s, a)
	})
}

// defineLines defines readline and iteration, which goes through the readline of a subclass that has its own.
func defineLines[S usable](t *py.Type, readLine func(s S, limit int) py.V) {
	def(t, "readline(size=, /)", func(s S, a []py.V) py.V { return readLine(s, py.IntOr(a[1], -1)) })
	name := py.Intern("readline")
	own := t.Lookup(name)
	t.DefRaw("__next__()", func(a []py.V) (line py.V) {
		if s := py.Unwrap(a[0]).(S); a[0].Type().Lookup(name) == own {
			s.check()
			line = readLine(s, -1)
		} else {
			line = py.CallMethod(a[0], "readline")
		}
		goesOn := py.Truth(line)
		if t, ok := py.Unwrap(a[0]).(*text); ok {
			t.iterating = goesOn
		}
		if !goesOn {
			panic(py.NewError(py.StopIteration))
		}
		return line
	})
}

// upTo applies a size argument, of which a negative one means everything.
func upTo(limit, available int) int {
	if limit < 0 {
		return available
	}
	return min(limit, available)
}

func init() {
	py.Register("_stream", func(m *py.Module) {
		defineBuffered()
		defineText()
		defineBytesIO()
		defineStringIO()
		for _, t := range []*py.Type{bufferedType, textType, bytesType, stringType} {
			m.Set(t.Name, t)
		}
		m.Def("fill(buffer, read, /)", func(a []py.V) py.V {
			place := py.AsWritable(a[0])
			data := py.Call(a[1], py.NewInt(len(place)))
			if data == py.None {
				return data
			}
			return py.NewInt(copy(place, py.AsBytes(data)))
		})
		py.AtLast(system.FlushAll)
	})
}
