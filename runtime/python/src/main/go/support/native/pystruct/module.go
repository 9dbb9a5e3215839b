package pystruct

import (
	"joulebox/python/py"
)

var structType, iteratorType = py.NewType("_struct.Struct"), py.NewIteratorType("_struct.unpack_iterator")

// layouts remembers the formats that the module's functions were given.
var layouts = map[string]*layout{}

func (*layout) Type() *py.Type { return structType }

func layoutOf(source py.V) *layout {
	var format string
	switch text := py.Unwrap(source).(type) {
	case *py.Str:
		format = text.S
	case *py.Bytes:
		format = string(text.B)
	default:
		panic(py.Errorf(py.TypeError, "Struct() argument 1 must be a str or bytes object, not %s", py.TypeName(source)))
	}
	if layouts[format] == nil {
		if len(layouts) >= 100 {
			clear(layouts)
		}
		layouts[format] = parse(format)
	}
	return layouts[format]
}

// window is the part of a buffer at an offset, which may count from the end.
func (l *layout) window(data []byte, offset int, function, verb string) []byte {
	switch {
	case offset < 0 && offset+l.size > 0 && verb == "pack":
		panic(py.Errorf(structError, "no space to pack %d bytes at offset %d", l.size, offset))
	case offset < 0 && offset+l.size > 0:
		panic(py.Errorf(structError, "not enough data to unpack %d bytes at offset %d", l.size, offset))
	case offset < -len(data):
		panic(py.Errorf(structError, "offset %d out of range for %d-byte buffer", offset, len(data)))
	case offset < 0:
		offset += len(data)
	case len(data)-offset < l.size:
		panic(py.Errorf(structError, "%s requires a buffer of at least %d bytes for %sing %d bytes at offset %d (actual buffer size is %d)",
			function, uint(offset)+uint(l.size), verb, l.size, offset, len(data)))
	}
	return data[offset:][:l.size]
}

func (l *layout) iterate(buffer py.V) py.V {
	if l.size == 0 {
		panic(py.Errorf(structError, "cannot iteratively unpack with a struct of length 0"))
	} else if len(py.AsBytes(buffer))%l.size != 0 {
		panic(py.Errorf(structError, "iterative unpacking requires a buffer of a multiple of %d bytes", l.size))
	}
	end := 0
	return py.NewSizedIterator(iteratorType, func() py.V {
		data := py.AsBytes(buffer)
		if end += l.size; end > len(data) {
			return nil
		}
		return l.unpack(data[end-l.size : end])
	}, func() py.V { return py.I(max(len(py.AsBytes(buffer))-end, 0) / l.size) })
}

func init() {
	py.Register("_struct", func(m *py.Module) {
		m.Set("error", structError)
		iteratorType.Sized()
		m.Set("Struct", structType)
		// Each is a method, and a function that takes the format first.
		def := func(name, parameters string, body func(l *layout, a []py.V) py.V) {
			structType.Def(name+"("+parameters+")", func(a []py.V) py.V { return body(a[0].(*layout), a) })
			m.Def(name+"(format, /, "+parameters+")", func(a []py.V) py.V { return body(layoutOf(a[0]), a) })
		}
		def("pack", "*values", func(l *layout, a []py.V) py.V { return py.NewBytes(l.pack(a[1].(*py.Tuple).Items)) })
		def("pack_into", "buffer, offset, /, *values", func(l *layout, a []py.V) py.V {
			packed := l.pack(a[3].(*py.Tuple).Items)
			copy(l.window(py.AsWritable(a[1]), py.AsInt(a[2]), "pack_into", "pack"), packed)
			return nil
		})
		def("unpack", "buffer, /", func(l *layout, a []py.V) py.V { return l.unpack(py.AsBytes(a[1])) })
		def("unpack_from", "buffer, offset=", func(l *layout, a []py.V) py.V {
			return l.unpack(l.window(py.AsBytes(a[1]), py.IntOr(a[2], 0), "unpack_from", "unpack"))
		})
		def("iter_unpack", "buffer, /", func(l *layout, a []py.V) py.V { return l.iterate(a[1]) })
		m.Def("calcsize(format, /)", func(a []py.V) py.V { return py.NewInt(layoutOf(a[0]).size) })
		m.Def("_clearcache()", func([]py.V) py.V { clear(layouts); return nil })
		structType.New("(*args, **kw)", func([]py.V) py.V { return &layout{} })
		structType.Def("__init__(format)", func(a []py.V) py.V { *a[0].(*layout) = *layoutOf(a[1]); return nil })
		structType.Getter("format", func(v py.V) py.V { return py.NewStr(v.(*layout).format) })
		structType.Getter("size", func(v py.V) py.V { return py.NewInt(v.(*layout).size) })
	})
}
