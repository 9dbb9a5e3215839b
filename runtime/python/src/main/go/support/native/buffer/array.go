package buffer

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"joulebox/python/py"
)

const typeCodes = "bBuhHiIlLqQfd"

var arrayType, arrayIteratorType = py.NewType("array.array"), py.NewIteratorType("array.arrayiterator")

type array struct {
	code code
	size int
	data []byte
}

func (*array) Type() *py.Type { return arrayType }

func (r *array) Bytes(bool) []byte { return r.data }

func (r *array) length() int { return len(r.data) / r.size }

func (r *array) item(i int) py.V { return r.code.load(r.data[i*r.size:]) }

func (r *array) with(data []byte) *array { return &array{r.code, r.size, data} }

func (r *array) list() *py.List {
	items := make([]py.V, r.length())
	for i := range items {
		items[i] = r.item(i)
	}
	return &py.List{Items: items}
}

var cTypes = map[code]string{'b': "signed char", 'B': "unsigned byte integer", 'h': "signed short integer", 'H': "unsigned short",
	'i': "signed integer", 'I': "unsigned int"}

func (r *array) bits(v py.V) uint64 {
	bits, fits := r.code.bits(v)
	if fits {
		return bits
	} else if cTypes[r.code] == "" {
		panic(py.Errorf(py.OverflowError, "int too big to convert"))
	} else if py.Less(py.Index(v), py.I(0)) {
		panic(py.Errorf(py.OverflowError, "%s is less than minimum", cTypes[r.code]))
	}
	panic(py.Errorf(py.OverflowError, "%s is greater than maximum", cTypes[r.code]))
}

func (r *array) insert(i int, v py.V) {
	var item [8]byte
	r.code.store(item[:], r.bits(v))
	r.data = slices.Insert(r.data, min(i*r.size, len(r.data)), item[:r.size]...)
}

func (r *array) extend(source py.V) {
	for v := range py.Each(source) {
		r.insert(r.length(), v)
	}
}

func (r *array) fromBytes(data []byte) {
	if len(data)%r.size != 0 {
		panic(py.Errorf(py.ValueError, "bytes length not a multiple of item size"))
	}
	r.data = append(r.data, data...)
}

func (r *array) sameKind(v py.V, problem string) *array {
	other, ok := py.Unwrap(v).(*array)
	if !ok {
		panic(py.Errorf(py.TypeError, problem, py.TypeName(v)))
	} else if other.code != r.code {
		panic(py.Errorf(py.TypeError, "bad argument type for built-in operation"))
	}
	return other
}

func (r *array) remove(i int) { r.data = slices.Delete(r.data, i*r.size, (i+1)*r.size) }

func (r *array) find(v py.V, start, stop int) int {
	for i := start; i < min(stop, r.length()); i++ {
		if py.Equal(r.item(i), v) {
			return i
		}
	}
	return -1
}

func (r *array) repeated(times py.V) []byte {
	count := max(py.AsInt(times), 0)
	if len(r.data) > 0 && count > 1<<36/len(r.data) {
		panic(py.NewError(py.MemoryError))
	} else if len(r.data) == 0 {
		return nil
	}
	return slices.Repeat(r.data, count)
}

func (r *array) assign(slice *py.Slice, data []byte) {
	start, step, count := span(slice, r.length())
	switch {
	case step == 1:
		r.data = slices.Replace(r.data, start*r.size, (start+count)*r.size, data...)
	case len(data) == 0:
		kept := r.data[:0]
		for i := range r.length() {
			if steps := (i - start) / step; (i-start)%step != 0 || steps < 0 || steps >= count {
				kept = append(kept, r.data[i*r.size:][:r.size]...)
			}
		}
		r.data = kept
	case len(data) != count*r.size:
		panic(py.Errorf(py.ValueError, "attempt to assign array of size %d to extended slice of size %d", len(data)/r.size, count))
	default:
		for i := range count {
			copy(r.data[(start+i*step)*r.size:][:r.size], data[i*r.size:])
		}
	}
}

func newArray(a []py.V) py.V {
	name, ok := py.Unwrap(a[0]).(*py.Str)
	if !ok || name.Len() != 1 {
		panic(py.Errorf(py.TypeError, "array() argument 1 must be a unicode character, not %s", py.TypeName(a[0])))
	} else if !code(name.S[0]).isOneOf(typeCodes) {
		panic(py.Errorf(py.ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)"))
	}
	r := &array{code: code(name.S[0]), size: code(name.S[0]).size()}
	switch {
	case a[1] == nil:
	case py.IsInstance(a[1], py.BytesType) || py.IsInstance(a[1], py.ByteArrayType):
		r.fromBytes(py.AsBytes(a[1]))
	case py.IsInstance(a[1], py.StrType) && r.code != 'u':
		panic(py.Errorf(py.TypeError, "cannot use a str to initialize an array with typecode '%c'", r.code))
	case py.IsInstance(a[1], arrayType) && py.Unwrap(a[1]).(*array).code == 'u' && r.code != 'u':
		panic(py.Errorf(py.TypeError, "cannot use a unicode array to initialize an array with typecode '%c'", r.code))
	default:
		r.extend(a[1])
	}
	return r
}

func method(signature string, body func(r *array, a []py.V) py.V) {
	arrayType.Def(signature, func(a []py.V) py.V { return body(a[0].(*array), a) })
}

// bound is a slice's bound, or the position for insert.
func bound(v py.V, length, otherwise int) int {
	if v == nil {
		return otherwise
	}
	start, _, _ := span(&py.Slice{Start: py.Index(v), Stop: py.None, Step: py.None}, length)
	return start
}

func defineSubscripts() {
	method("__len__()", func(r *array, _ []py.V) py.V { return py.I(r.length()) })
	method("__iter__()", func(r *array, _ []py.V) py.V { return itemIterator(arrayIteratorType, r.length, r.item) })
	method("__contains__(value, /)", func(r *array, a []py.V) py.V { return py.Bool(r.find(a[1], 0, r.length()) >= 0) })
	method("__getitem__(key, /)", func(r *array, a []py.V) py.V {
		key := py.Resolved(a[1])
		slice, ok := key.(*py.Slice)
		if !ok {
			return r.item(position(key, r.length(), "array index out of range"))
		}
		start, step, count := span(slice, r.length())
		data := make([]byte, 0, count*r.size)
		for i := range count {
			data = append(data, r.data[(start+i*step)*r.size:][:r.size]...)
		}
		return r.with(data)
	})
	const outOfRange = "array assignment index out of range"
	method("__setitem__(key, value, /)", func(r *array, a []py.V) py.V {
		key := py.Resolved(a[1])
		if slice, ok := key.(*py.Slice); ok {
			r.assign(slice, slices.Clone(r.sameKind(a[2], `can only assign array (not "%s") to array slice`).data))
		} else {
			bits := r.bits(a[2])
			r.code.store(r.data[position(key, r.length(), outOfRange)*r.size:], bits)
		}
		return nil
	})
	method("__delitem__(key, /)", func(r *array, a []py.V) py.V {
		key := py.Resolved(a[1])
		if slice, ok := key.(*py.Slice); ok {
			r.assign(slice, nil)
		} else {
			r.remove(position(key, r.length(), outOfRange))
		}
		return nil
	})
}

func defineOperators() {
	for _, name := range []string{"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"} {
		method(name+"(other, /)", func(r *array, a []py.V) py.V {
			if other, ok := py.Unwrap(a[1]).(*array); ok {
				return py.CallMethod(r.list(), name, other.list())
			}
			return py.NotImplemented
		})
	}
	arrayType.Set("__hash__", py.None)
	method("__add__(other, /)", func(r *array, a []py.V) py.V {
		return r.with(slices.Concat(r.data, r.sameKind(a[1], `can only append array (not "%s") to array`).data))
	})
	for _, name := range []string{"__mul__", "__rmul__"} {
		method(name+"(count, /)", func(r *array, a []py.V) py.V { return r.with(r.repeated(a[1])) })
	}
	arrayType.DefRaw("__iadd__(other, /)", func(a []py.V) py.V {
		r := py.Unwrap(a[0]).(*array)
		r.fromBytes(r.sameKind(a[1], `can only extend array with array (not "%s")`).data)
		return a[0]
	})
	arrayType.DefRaw("__imul__(count, /)", func(a []py.V) py.V {
		r := py.Unwrap(a[0]).(*array)
		r.data = r.repeated(a[1])
		return a[0]
	})
	for _, signature := range []string{"__copy__()", "__deepcopy__(memo, /)"} {
		method(signature, func(r *array, _ []py.V) py.V { return r.with(slices.Clone(r.data)) })
	}
	arrayType.DefRaw("__reduce_ex__(protocol, /)", func(a []py.V) py.V {
		r, state := py.Unwrap(a[0]).(*array), py.LookupAttr(a[0], "__dict__")
		if state == nil {
			state = py.None
		}
		if py.AsInt(a[1]) < 3 {
			return py.NewTuple(a[0].Type(), py.NewTuple(r.code.text(), r.list()), state)
		}
		format := strings.Index(machineFormats, strings.NewReplacer("l", "q", "L", "Q").Replace(py.AsString(r.code.text())))
		arguments := py.NewTuple(a[0].Type(), r.code.text(), py.I(format), py.NewBytes(slices.Clone(r.data)))
		return py.NewTuple(py.GetAttr(py.Import("array"), "_array_reconstructor"), arguments, state)
	})
	arrayType.DefRaw("__repr__()", func(a []py.V) py.V {
		r, contents := py.Unwrap(a[0]).(*array), ""
		if len(r.data) > 0 && r.code == 'u' {
			contents = ", " + py.Repr(py.CallMethod(r, "tounicode"))
		} else if len(r.data) > 0 {
			contents = ", " + py.Repr(r.list())
		}
		return py.NewStr(a[0].Type().Name + "(" + py.Repr(r.code.text()) + contents + ")")
	})
}

func defineListMethods() {
	method("append(value, /)", func(r *array, a []py.V) py.V { r.insert(r.length(), a[1]); return nil })
	method("insert(index, value, /)", func(r *array, a []py.V) py.V { r.insert(bound(a[1], r.length(), 0), a[2]); return nil })
	method("extend(values, /)", func(r *array, a []py.V) py.V {
		if other, ok := py.Unwrap(a[1]).(*array); !ok {
			r.extend(a[1])
		} else if other.code != r.code {
			panic(py.Errorf(py.TypeError, "can only extend with array of same kind"))
		} else {
			r.fromBytes(other.data)
		}
		return nil
	})
	method("pop(index=, /)", func(r *array, a []py.V) py.V {
		if len(r.data) == 0 {
			panic(py.Errorf(py.IndexError, "pop from empty array"))
		}
		key := py.Resolved(cmp.Or(a[1], py.I(-1)))
		i := position(key, r.length(), "pop index out of range")
		defer r.remove(i)
		return r.item(i)
	})
	found := func(i int, method string) int {
		if i < 0 {
			panic(py.Errorf(py.ValueError, "array.%s(x): x not in array", method))
		}
		return i
	}
	method("index(value, start=, stop=, /)", func(r *array, a []py.V) py.V {
		return py.I(found(r.find(a[1], bound(a[2], r.length(), 0), bound(a[3], r.length(), r.length())), "index"))
	})
	method("remove(value, /)", func(r *array, a []py.V) py.V {
		// The comparison may have shortened the array.
		if i := found(r.find(a[1], 0, r.length()), "remove"); i < r.length() {
			r.remove(i)
		}
		return nil
	})
	method("count(value, /)", func(r *array, a []py.V) py.V { return py.CallMethod(r.list(), "count", a[1]) })
	swap := func(r *array) {
		for item := range slices.Chunk(r.data, r.size) {
			slices.Reverse(item)
		}
	}
	method("byteswap()", func(r *array, _ []py.V) py.V { swap(r); return nil })
	method("reverse()", func(r *array, _ []py.V) py.V { slices.Reverse(r.data); swap(r); return nil })
}

func defineConversions() {
	method("tolist()", func(r *array, _ []py.V) py.V { return r.list() })
	method("fromlist(list, /)", func(r *array, a []py.V) py.V {
		if !py.IsInstance(a[1], py.ListType) {
			panic(py.Errorf(py.TypeError, "arg must be list"))
		}
		more := r.with(nil)
		more.extend(a[1])
		r.fromBytes(more.data)
		return nil
	})
	method("tobytes()", func(r *array, _ []py.V) py.V { return py.NewBytes(slices.Clone(r.data)) })
	method("frombytes(buffer, /)", func(r *array, a []py.V) py.V { r.fromBytes(py.AsBytes(a[1])); return nil })
	method("tofile(file, /)", func(r *array, a []py.V) py.V {
		py.CallMethod(a[1], "write", py.NewBytes(slices.Clone(r.data)))
		return nil
	})
	method("fromfile(file, count, /)", func(r *array, a []py.V) py.V {
		size := py.AsInt(a[2]) * r.size
		if size < 0 {
			panic(py.Errorf(py.ValueError, "negative count"))
		}
		data := py.AsBytes(py.CallMethod(a[1], "read", py.NewInt(size)))
		if r.fromBytes(data); len(data) < size {
			panic(py.Errorf(py.EOFError, "read() didn't return enough bytes"))
		}
		return nil
	})
	textual := func(r *array, method string) *array {
		if r.code != 'u' {
			panic(py.Errorf(py.ValueError, "%s() may only be called on unicode type arrays", method))
		}
		return r
	}
	method("tounicode()", func(r *array, _ []py.V) py.V { return py.Join(textual(r, "tounicode").list().Items...) })
	method("fromunicode(text, /)", func(r *array, a []py.V) py.V { textual(r, "fromunicode").extend(py.AsStr(a[1])); return nil })
	method("buffer_info()", func(r *array, _ []py.V) py.V {
		return py.NewTuple(py.I(int(uintptr(unsafe.Pointer(unsafe.SliceData(r.data))))), py.I(r.length()))
	})
	method("__sizeof__()", func(r *array, _ []py.V) py.V { return py.I(64 + len(r.data)) })
}

// machineFormats has the kind of item of each format in which arrays are pickled. From 2 on, the odd ones are big-endian.
const machineFormats = "BbHHhhIIiiQQqqffddHHuu"

func reconstruct(a []py.V) py.V {
	format, kinds := py.AsInt(a[2]), machineFormats
	if format < 0 || format >= len(kinds) {
		panic(py.Errorf(py.ValueError, "third argument must be a valid machine format code."))
	}
	stored := &array{code: code(kinds[format]), size: code(kinds[format]).size()}
	if stored.fromBytes(py.AsBytes(a[3])); format%2 == 1 {
		py.CallMethod(stored, "byteswap")
	}
	var items py.V = stored.list()
	if kinds[format] == 'H' && format > 3 {
		items = py.Decode(stored.data, "utf-16-le", "strict")
	}
	return py.CallMethod(arrayType, "__new__", a[0], a[1], items)
}

func init() {
	py.Register("array", func(m *py.Module) {
		arrayType.New("(typecode, initializer=, /, **kw)", newArray)
		arrayType.Generic()
		arrayType.Exports()
		arrayType.Getter("typecode", func(v py.V) py.V { return v.(*array).code.text() })
		arrayType.Getter("itemsize", func(v py.V) py.V { return py.I(v.(*array).size) })
		defineSubscripts()
		defineOperators()
		defineListMethods()
		defineConversions()
		m.Set("array", arrayType)
		m.Set("ArrayType", arrayType)
		m.Set("typecodes", py.NewStr(typeCodes))
		m.Def("_array_reconstructor(kind, typecode, format, items, /)", reconstruct)
		py.CallMethod(py.GetAttr(py.Import("_collections_abc"), "MutableSequence"), "register", arrayType)
	})
}
