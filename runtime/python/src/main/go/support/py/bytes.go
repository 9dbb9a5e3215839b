package py

import (
	"encoding/hex"
	"math"
	"slices"
	"strings"
)

// Bytes never changes B.
type Bytes struct{ B []byte }

type ByteArray struct{ B []byte }

// bytesIterator sees the changes to a bytearray.
type bytesIterator struct {
	data *[]byte
	next int
}

var (
	BytesType         = NewType("bytes")
	ByteArrayType     = NewType("bytearray")
	bytesIteratorType = NewIteratorType("bytes_iterator")
)

func (*bytesIterator) Type() *Type { return bytesIteratorType }
func (*Bytes) Type() *Type         { return BytesType }
func (*ByteArray) Type() *Type     { return ByteArrayType }

func (it *bytesIterator) Left() V { return I(max(len(*it.data)-it.next, 0)) }

func (it *bytesIterator) Next() V {
	if it.next >= len(*it.data) {
		it.next = math.MaxInt
		return nil
	}
	it.next++
	return I(int((*it.data)[it.next-1]))
}

// NewBytes adopts b.
func NewBytes(b []byte) *Bytes { return &Bytes{b} }

func bytesOf(v V) ([]byte, bool) {
	switch x := v.(type) {
	case *Bytes:
		return x.B, true
	case *ByteArray:
		return x.B, true
	}
	return nil, false
}

// A Buffer is a memoryview or an array. Bytes gives its memory itself, or a copy if it has gaps and is only to be read.
type Buffer interface{ Bytes(writable bool) []byte }

// tryBytes also reads a Buffer, and an object with the method __buffer__.
func tryBytes(v V) ([]byte, bool) {
	if b, ok := bytesOf(Unwrap(v)); ok {
		return b, true
	} else if buffer, ok := Unwrap(v).(Buffer); ok {
		return buffer.Bytes(false), true
	}
	if r := callSpecial(v, Intern("__buffer__"), I(0)); r != nil {
		return tryBytes(r)
	}
	return nil, false
}

const writableFlag = 1

// Exports gives the buffer protocol's methods to a class whose instances memoryview takes.
func (t *Type) Exports() {
	t.DefRaw("__buffer__(flags, /)", func(a []V) V {
		view := CallMethod(Import("_memoryview"), "memoryview", a[0])
		if AsInt(a[1])&writableFlag != 0 && Truth(GetAttr(view, "readonly")) {
			panic(Errorf(BufferError, "Object is not writable."))
		}
		return view
	})
	if t != BytesType {
		t.Def("__release_buffer__(buffer, /)", func(a []V) V { return CallMethod(a[1], "release") })
	}
}

// AsWritable gives memory that a function may fill.
func AsWritable(v V) []byte {
	switch x := Unwrap(v).(type) {
	case *ByteArray:
		return x.B
	case Buffer:
		return x.Bytes(true)
	case *Bytes:
	default:
		if r := callSpecial(v, Intern("__buffer__"), I(writableFlag)); r != nil {
			return AsWritable(r)
		}
	}
	panic(Errorf(TypeError, "argument must be read-write bytes-like object, not %s", TypeName(v)))
}

// AsBytes gives bytes that lie together in memory.
func AsBytes(v V) []byte {
	if b, ok := bytesOf(v); ok {
		return b
	} else if view, ok := v.(interface{ HasGaps() bool }); ok && view.HasGaps() {
		panic(Errorf(BufferError, "memoryview: underlying buffer is not C-contiguous"))
	}
	b, ok := tryBytes(v)
	if !ok {
		panic(Errorf(TypeError, "a bytes-like object is required, not '%s'", TypeName(v)))
	}
	return b
}

func asByte(v V) byte {
	n := sliceBound(Index(v), 0)
	if uint(n) > 255 {
		panic(Errorf(ValueError, "byte must be in range(0, 256)"))
	}
	return byte(n)
}

// collectBytes copies a buffer or an iterable of integers.
func collectBytes(v V) (out []byte) {
	if b, ok := tryBytes(v); ok {
		return slices.Clone(b)
	}
	if IsInstance(v, StrType) || !isIterable(v) {
		panic(Errorf(TypeError, "cannot convert '%s' object to bytes", TypeName(v)))
	}
	for item := range Each(v) {
		n := sliceBound(Index(item), 0)
		if uint(n) > 255 {
			panic(Errorf(ValueError, "bytes must be in range(0, 256)"))
		}
		out = append(out, byte(n))
	}
	return out
}

// constructBytes reads the arguments (source, encoding, errors).
func constructBytes(a []V) []byte {
	if a[0] == nil || !IsInstance(a[0], StrType) {
		if a[1] != nil {
			panic(Errorf(TypeError, "encoding without a string argument"))
		} else if a[2] != nil {
			panic(Errorf(TypeError, "errors without a string argument"))
		} else if a[0] == nil {
			return nil
		}
	}
	if r := callSpecial(a[0], Intern("__bytes__")); r != nil {
		return collectBytes(r)
	}
	if s, ok := Unwrap(a[0]).(*Str); ok {
		if a[1] == nil {
			panic(Errorf(TypeError, "string argument without an encoding"))
		}
		return Encode(s, AsString(a[1]), stringOr(a[2], "strict"))
	}
	if tryIndex(a[0]) == nil {
		return collectBytes(a[0])
	}
	if AsInt(a[0]) < 0 {
		panic(Errorf(ValueError, "negative count"))
	}
	return make([]byte, repeatCount(AsInt(a[0]), 1))
}

// sameKind makes bytes or a bytearray, as like is one.
func sameKind(like V, b []byte) V {
	if _, ok := like.(*ByteArray); ok {
		return &ByteArray{b}
	}
	return &Bytes{b}
}

func subscriptBytes(v, key V) V {
	key = Resolved(key)
	b := AsBytes(v)
	if slice, ok := key.(*Slice); ok {
		return sameKind(v, pick(b, slice.span(len(b))))
	}
	if _, ok := v.(*ByteArray); ok {
		return I(int(b[position(key, len(b), "bytearray", "bytearray index")]))
	}
	return I(int(b[position(key, len(b), "byte", "index")]))
}

func bytesToHex(a []V) V {
	b, group := AsBytes(a[0]), IntOr(a[2], 1)
	var out []byte
	for i := range b {
		if Given(a[1]) && i > 0 && (group > 0 && (len(b)-i)%group == 0 || group < 0 && i%group == 0) {
			sep, _ := textOf(a[1])
			out = append(out, sep...)
		}
		out = hex.AppendEncode(out, b[i:i+1])
	}
	return NewStr(frozen(out))
}

func bytesFromHex(a []V) V {
	var out []byte
	const digits = "0123456789abcdef"
	for s, i := strings.ToLower(AsString(a[1]))+"?", 0; i < len(s)-1; i++ {
		if !isSpace(rune(s[i])) {
			high, low := strings.IndexByte(digits, s[i]), strings.IndexByte(digits, s[i+1])
			if high < 0 || low < 0 {
				panic(Errorf(ValueError, "non-hexadecimal number found in fromhex() arg at position %d", i+boolToInt(high >= 0)))
			}
			out, i = append(out, byte(high<<4|low)), i+1
		}
	}
	return Call(a[0], NewBytes(out))
}

func translateBytes(a []V) V {
	if a[1] != None && len(AsBytes(a[1])) != 256 {
		panic(Errorf(ValueError, "translation table must be 256 characters long"))
	}
	var out []byte
	for _, c := range AsBytes(a[0]) {
		if a[2] == nil || !slices.Contains(AsBytes(a[2]), c) {
			if a[1] != None {
				c = AsBytes(a[1])[c]
			}
			out = append(out, c)
		}
	}
	return sameKind(a[0], out)
}

func defineBytes(t *Type, like V) {
	defineSequence(t, func(v V, n int) V { return sameKind(v, slices.Repeat(AsBytes(v), repeatCount(n, Len(v)))) })
	defineTextMethods(t, &textKind{
		read:     func(v V) *Str { return &Str{S: frozen(AsBytes(v))} },
		make:     func(s string) V { return sameKind(like, []byte(s)) },
		isBinary: true,
	})
	t.Exports()
	t.Def("__add__(other, /)", func(a []V) V {
		if other, ok := tryBytes(a[1]); ok {
			return sameKind(a[0], slices.Concat(AsBytes(a[0]), other))
		}
		return NotImplemented
	})
	t.Def("__mod__(values, /)", func(a []V) V {
		text := percentFormat(Decode(AsBytes(a[0]), "latin-1", "strict").S, a[1], true)
		return sameKind(a[0], Encode(NewStr(text), "latin-1", "strict"))
	})
	t.Def("decode(encoding=, errors=)", func(a []V) V {
		return Decode(AsBytes(a[0]), stringOr(a[1], "utf-8"), stringOr(a[2], "strict"))
	})
	t.Def("hex(sep=, bytes_per_sep=)", bytesToHex)
	t.ClassMethod("fromhex(string, /)", bytesFromHex)
	t.Def("translate(table, /, delete=)", translateBytes)
	t.StaticMethod("maketrans(frm, to, /)", func(a []V) V {
		table, from, to := make([]byte, 256), AsBytes(a[0]), AsBytes(a[1])
		if len(from) != len(to) {
			panic(Errorf(ValueError, "maketrans arguments must have same length"))
		}
		for i := range table {
			table[i] = byte(i)
		}
		for i, c := range from {
			table[c] = to[i]
		}
		return NewBytes(table)
	})
}

// store deletes if v is nil.
func (b *ByteArray) store(key, v V) {
	key = Resolved(key)
	slice, isSlice := key.(*Slice)
	switch {
	case isSlice && v == nil:
		b.B = remove(b.B, slice.span(len(b.B)))
	case isSlice:
		values := collectBytes(v)
		b.B = replace(b.B, slice.span(len(b.B)), values)
	case v == nil:
		i := position(key, len(b.B), "bytearray", "bytearray index")
		b.B = slices.Delete(b.B, i, i+1)
	default:
		item := asByte(v)
		b.B[position(key, len(b.B), "bytearray", "bytearray index")] = item
	}
}

func init() {
	defineBytes(BytesType, &Bytes{})
	BytesType.New("(source=, encoding=, errors=)", func(a []V) V { return NewBytes(constructBytes(a)) })
	BytesType.Def("__hash__()", func(a []V) V { return NewInt(hashText(frozen(AsBytes(a[0])))) })
	BytesType.Def("__bytes__()", func(a []V) V { return a[0] })

	t := ByteArrayType
	def := func(signature string, fn func(b *ByteArray, a []V)) {
		t.Def(signature, func(a []V) V { fn(a[0].(*ByteArray), a[1:]); return nil })
	}
	defineBytes(t, &ByteArray{})
	t.New("(*args, **kw)", func([]V) V { return &ByteArray{} })
	t.Set("__hash__", None)
	def("__init__(source=, encoding=, errors=)", func(b *ByteArray, a []V) { b.B = constructBytes(a) })
	def("__setitem__(key, value, /)", func(b *ByteArray, a []V) { b.store(a[0], a[1]) })
	def("__delitem__(key, /)", func(b *ByteArray, a []V) { b.store(a[0], nil) })
	def("append(item, /)", func(b *ByteArray, a []V) { b.B = append(b.B, asByte(a[0])) })
	def("extend(iterable, /)", func(b *ByteArray, a []V) { b.B = append(b.B, collectBytes(a[0])...) })
	def("insert(index, item, /)", func(b *ByteArray, a []V) {
		index, item := Index(a[0]), asByte(a[1])
		b.B = slices.Insert(b.B, clamp(index, 0, len(b.B)), item)
	})
	def("clear()", func(b *ByteArray, _ []V) { b.B = nil })
	def("reverse()", func(b *ByteArray, _ []V) { slices.Reverse(b.B) })
	def("remove(value, /)", func(b *ByteArray, a []V) {
		i := slices.Index(b.B, asByte(a[0]))
		if i < 0 {
			panic(Errorf(ValueError, "value not found in bytearray"))
		}
		b.store(I(i), nil)
	})
	t.Def("copy()", func(a []V) V { return &ByteArray{collectBytes(a[0])} })
	t.Def("pop(index=, /)", func(a []V) V {
		if Len(a[0]) == 0 {
			panic(Errorf(IndexError, "pop from empty bytearray"))
		}
		i := I(position(I(IntOr(a[1], -1)), Len(a[0]), "bytearray", "pop index"))
		v := GetItem(a[0], i)
		a[0].(*ByteArray).store(i, nil)
		return v
	})
	t.DefRaw("__iadd__(other, /)", func(a []V) V {
		b := Unwrap(a[0]).(*ByteArray)
		b.B = append(b.B, AsBytes(a[1])...)
		return a[0]
	})
}
