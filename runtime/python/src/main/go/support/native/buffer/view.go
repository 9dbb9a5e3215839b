package buffer

import (
	"fmt"
	"slices"
	"strings"

	"joulebox/python/py"
)

var viewType, viewIteratorType = py.NewType("memoryview"), py.NewIteratorType("memory_iterator")

// A view asks its object for the bytes at each use. No reference count says when a view is gone, so the object may be
// resized, where CPython raises. The view then raises instead.
type view struct {
	object         py.V // nil once released
	code           code
	offset, stride int // in bytes, along the first dimension; the others are contiguous
	shape          []int
	readOnly       bool
	objectSize     int
}

func (*view) Type() *py.Type { return viewType }

func viewOf(v py.V) *view {
	switch source := py.Unwrap(v).(type) {
	case *view:
		twin := *source.live()
		return &twin
	case *array:
		return &view{v, source.code, 0, source.size, []int{source.length()}, false, len(py.AsBytes(v))}
	case *py.Bytes, *py.ByteArray:
		return &view{v, 'B', 0, 1, []int{len(py.AsBytes(v))}, py.IsInstance(v, py.BytesType), len(py.AsBytes(v))}
	}
	if v.Type().Lookup(py.Intern("__buffer__")) == nil {
		return nil
	}
	return viewOf(py.CallMethod(v, "__buffer__", py.I(0)))
}

func mustView(v py.V) *view {
	made := viewOf(v)
	if made == nil {
		panic(py.Errorf(py.TypeError, "memoryview: a bytes-like object is required, not '%s'", py.TypeName(v)))
	}
	return made
}

func (m *view) live() *view {
	if m.object == nil {
		panic(py.Errorf(py.ValueError, "operation forbidden on released memoryview object"))
	} else if len(py.AsBytes(m.object)) != m.objectSize {
		panic(py.Errorf(py.BufferError, "the object was resized while this memoryview was in use"))
	}
	return m
}

// extent is the bytes that one step covers in the dimension before the given one.
func (m *view) extent(dimension int) int {
	size := m.code.size()
	for _, length := range m.shape[dimension:] {
		size *= length
	}
	return size
}

func (m *view) length() int { return m.live().shape[0] }

func (m *view) isContiguous() bool { return m.length() <= 1 || m.stride == m.extent(1) }

// HasGaps tells the core that a function which wants plain bytes must refuse this view.
func (m *view) HasGaps() bool { return !m.isContiguous() }

func (m *view) part(offset, size int) []byte {
	data := py.AsBytes(m.live().object)
	if size == 0 {
		return nil
	}
	return data[offset : offset+size : offset+size]
}

func (m *view) row(i int) []byte { return m.part(m.offset+i*m.stride, m.extent(1)) }

func (m *view) Bytes(writable bool) (data []byte) {
	if writable && (m.readOnly || !m.isContiguous()) {
		panic(py.Errorf(py.TypeError, "argument must be read-write bytes-like object, not memoryview"))
	} else if m.isContiguous() {
		return m.part(m.offset, m.extent(0))
	}
	for i := range m.length() {
		data = append(data, m.row(i)...)
	}
	return data
}

func (m *view) place(key py.V) []byte {
	keys := []py.V{key}
	if tuple, ok := key.(*py.Tuple); ok {
		keys = tuple.Items
	}
	if len(keys) > len(m.shape) {
		panic(py.Errorf(py.TypeError, "cannot index %d-dimension view with %d-element tuple", len(m.shape), len(keys)))
	} else if len(keys) < len(m.shape) {
		panic(py.Errorf(py.NotImplementedError, "multi-dimensional sub-views are not implemented"))
	}
	place := m.row(position(keys[0], m.length(), "index out of bounds on dimension 1"))
	for i := 1; i < len(keys); i++ {
		place = place[m.extent(i+1)*position(keys[i], m.shape[i], fmt.Sprint("index out of bounds on dimension ", i+1)):]
	}
	return place
}

func (m *view) slice(slice *py.Slice) *view {
	start, step, count := span(slice, m.length())
	if count <= 1 {
		step = 1
	}
	return &view{m.object, m.code, m.offset + start*m.stride, m.stride * step, append([]int{count}, m.shape[1:]...), m.readOnly, m.objectSize}
}

func (m *view) list(data []byte, dimension int) py.V {
	if dimension == len(m.shape) {
		return m.code.load(data)
	}
	items := make([]py.V, m.shape[dimension])
	for i := range items {
		items[i] = m.list(data[i*m.extent(dimension+1):], dimension+1)
	}
	return &py.List{Items: items}
}

func (m *view) assign(key, value py.V) {
	if m.readOnly {
		panic(py.Errorf(py.TypeError, "cannot modify read-only memory"))
	}
	slice, ok := key.(*py.Slice)
	if !ok {
		bits, fits := m.code.bits(value)
		if !fits {
			panic(py.Errorf(py.ValueError, "memoryview: invalid value for format '%c'", m.code))
		}
		m.code.store(m.place(key), bits)
		return
	}
	target, source := m.slice(slice), mustView(value)
	if target.code != source.code || !slices.Equal(target.shape, source.shape) {
		panic(py.Errorf(py.ValueError, "memoryview assignment: lvalue and rvalue have different structures"))
	} else if target.isContiguous() {
		copy(target.Bytes(true), source.Bytes(false))
		return
	}
	data := slices.Clone(source.Bytes(false))
	for i := range target.length() {
		copy(target.row(i), data[i*target.extent(1):])
	}
}

func (m *view) cast(format string, shape py.V) py.V {
	format = strings.TrimPrefix(format, "@")
	if len(format) != 1 || code(format[0]).size() == 0 || code(format[0]).isOneOf("uw") {
		panic(py.Errorf(py.ValueError, "memoryview: destination format must be a native single character format prefixed with an optional '@'"))
	}
	c, size := code(format[0]), m.extent(0)
	cast := &view{m.object, c, m.offset, 0, []int{size / c.size()}, m.readOnly, m.objectSize}
	if shape != nil {
		cast.shape = nil
		for length := range py.Each(shape) {
			cast.shape = append(cast.shape, py.AsInt(length))
		}
	}
	switch {
	case !m.isContiguous():
		panic(py.Errorf(py.TypeError, "memoryview: casts are restricted to C-contiguous views"))
	case !c.isOneOf("bBc") && !m.code.isOneOf("bBc"):
		panic(py.Errorf(py.TypeError, "memoryview: cannot cast between two non-byte formats"))
	case size%c.size() != 0:
		panic(py.Errorf(py.TypeError, "memoryview: length is not a multiple of itemsize"))
	case len(cast.shape) == 0 || shape != nil && slices.Min(cast.shape) <= 0:
		panic(py.Errorf(py.ValueError, "memoryview.cast(): elements of shape must be integers > 0"))
	case cast.extent(0) != size:
		panic(py.Errorf(py.TypeError, "memoryview: product(shape) * itemsize != buffer size"))
	}
	cast.stride = cast.extent(1)
	return cast
}

func (m *view) equal(v py.V) py.V {
	if other, ok := v.(*view); m.object == nil || ok && other.object == nil {
		return py.Bool(m == other)
	}
	other := viewOf(v)
	if other == nil {
		return py.NotImplemented
	} else if m.code == other.code && !m.code.isOneOf("fd?") {
		return py.Bool(slices.Equal(m.shape, other.shape) && slices.Equal(m.Bytes(false), other.Bytes(false)))
	}
	return py.Bool(py.Equal(m.list(m.Bytes(false), 0), other.list(other.Bytes(false), 0)))
}

func (m *view) bytes() py.V { return py.NewBytes(slices.Clone(m.Bytes(false))) }

func (m *view) dimensions(of func(int) int) py.V {
	items := make([]py.V, len(m.shape))
	for i := range items {
		items[i] = py.I(of(i))
	}
	return &py.Tuple{Items: items}
}

func defineViewAttributes() {
	for name, get := range map[string]func(*view) py.V{
		"obj":          func(m *view) py.V { return m.object },
		"format":       func(m *view) py.V { return m.code.text() },
		"itemsize":     func(m *view) py.V { return py.I(m.code.size()) },
		"ndim":         func(m *view) py.V { return py.I(len(m.shape)) },
		"nbytes":       func(m *view) py.V { return py.I(m.extent(0)) },
		"readonly":     func(m *view) py.V { return py.Bool(m.readOnly) },
		"suboffsets":   func(*view) py.V { return py.NewTuple() },
		"contiguous":   func(m *view) py.V { return py.Bool(m.isContiguous()) },
		"c_contiguous": func(m *view) py.V { return py.Bool(m.isContiguous()) },
		"f_contiguous": func(m *view) py.V { return py.Bool(m.isContiguous() && len(m.shape) == 1) },
		"shape":        func(m *view) py.V { return m.dimensions(func(i int) int { return m.shape[i] }) },
		"strides": func(m *view) py.V {
			return m.dimensions(func(i int) int { return []int{m.stride, m.extent(i + 1)}[min(i, 1)] })
		},
	} {
		viewType.Getter(name, func(v py.V) py.V { return get(v.(*view).live()) })
	}
}

func defineView() {
	t := viewType
	t.New("(object)", func(a []py.V) py.V { return mustView(a[0]) })
	def := func(signature string, body func(m *view, a []py.V) py.V) {
		t.Def(signature, func(a []py.V) py.V { return body(a[0].(*view).live(), a) })
	}
	def("__len__()", func(m *view, _ []py.V) py.V { return py.I(m.length()) })
	def("__getitem__(key, /)", func(m *view, a []py.V) py.V {
		if slice, ok := a[1].(*py.Slice); ok {
			return m.slice(slice)
		}
		return m.code.load(m.place(a[1]))
	})
	def("__setitem__(key, value, /)", func(m *view, a []py.V) py.V { m.assign(a[1], a[2]); return nil })
	def("__iter__()", func(m *view, _ []py.V) py.V {
		return itemIterator(viewIteratorType, m.length, func(i int) py.V { return m.code.load(m.place(py.I(i))) })
	})
	def("__hash__()", func(m *view, _ []py.V) py.V {
		if !m.readOnly {
			panic(py.Errorf(py.ValueError, "cannot hash writable memoryview object"))
		}
		return py.NewInt(py.Hash(m.bytes()))
	})
	def("__enter__()", func(m *view, _ []py.V) py.V { return m })
	t.Exports()
	def("tobytes(order=)", func(m *view, _ []py.V) py.V { return m.bytes() })
	def("tolist()", func(m *view, _ []py.V) py.V { return m.list(m.Bytes(false), 0) })
	def("hex(*args, **kw)", func(m *view, a []py.V) py.V {
		keywords, _ := a[2].(*py.Dict)
		return py.Apply(py.GetAttr(m.bytes(), "hex"), py.Collect(a[1]), keywords)
	})
	def("toreadonly()", func(m *view, _ []py.V) py.V { twin := *m; twin.readOnly = true; return &twin })
	def("cast(format, shape=)", func(m *view, a []py.V) py.V { return m.cast(py.AsString(a[1]), a[2]) })
	for _, signature := range []string{"release()", "__exit__(*details)"} {
		t.Def(signature, func(a []py.V) py.V { a[0].(*view).object = nil; return nil })
	}
	t.Def("__eq__(other, /)", func(a []py.V) py.V { return a[0].(*view).equal(a[1]) })
	t.Def("__repr__()", func(a []py.V) py.V {
		return py.NewStr(fmt.Sprintf("<%smemory at %p>", map[bool]string{true: "released "}[a[0].(*view).object == nil], a[0]))
	})
	defineViewAttributes()
}

func init() {
	py.Register("_memoryview", func(m *py.Module) {
		defineView()
		m.Set("memoryview", viewType)
	})
}
