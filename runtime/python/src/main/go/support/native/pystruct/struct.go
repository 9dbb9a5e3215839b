// Package pystruct is the module _struct. Both architectures are little-endian with 64-bit longs.
package pystruct

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"joulebox/python/py"
)

var structError = py.NewErrorType("struct.error", py.ExceptionType)

// A field is one value, or padding.
type field struct {
	code         byte
	offset, size int
}

type layout struct {
	format    string
	fields    []field
	size      int
	bigEndian bool
}

// maxSize bounds what a format may ask to be allocated.
const maxSize = 1 << 31

func sizeOf(code byte, native bool) int {
	for i, codes := range []string{"xcbB?sp", "hHe", "iIf", "qQd"} {
		if strings.IndexByte(codes, code) >= 0 {
			return 1 << i
		}
	}
	switch {
	case native && strings.IndexByte("lLnNP", code) >= 0:
		return 8
	case code == 'l' || code == 'L':
		return 4
	}
	panic(py.Errorf(structError, "bad char in struct format"))
}

func parse(format string) *layout {
	l := &layout{format: format}
	native := true
	if format != "" && strings.IndexByte("@=<>!", format[0]) >= 0 {
		native, l.bigEndian, format = format[0] == '@', format[0] == '>' || format[0] == '!', format[1:]
	}
	count := -1
	for _, code := range []byte(format) {
		if '0' <= code && code <= '9' {
			count = min(10*max(count, 0)+int(code-'0'), maxSize)
			continue
		}
		if count < 0 {
			if count = 1; code == ' ' || '\t' <= code && code <= '\r' {
				count = -1
				continue
			}
		}
		size := sizeOf(code, native)
		if native {
			l.size += -l.size & (size - 1)
		}
		if l.size+count*size >= maxSize {
			panic(py.Errorf(structError, "total struct size too long"))
		}
		if code == 's' || code == 'p' {
			l.fields = append(l.fields, field{code, l.size, count})
		} else if code != 'x' {
			for i := range count {
				l.fields = append(l.fields, field{code, l.size + i*size, size})
			}
		}
		l.size, count = l.size+count*size, -1
	}
	if count >= 0 {
		panic(py.Errorf(structError, "repeat count given without format specifier"))
	}
	return l
}

func (f field) signed() bool { return f.code >= 'a' }

func (f field) integerBits(v py.V) uint64 {
	if _, small := v.(py.Int); !small && py.LookupAttr(v, "__index__") == nil {
		panic(py.Errorf(structError, "required argument is not an integer"))
	}
	unused := 64 - 8*f.size
	if n, ok := v.(py.Int); ok && n.Value() >= 0 && n.Value()<<unused>>unused == n.Value() {
		return uint64(n.Value())
	}
	n := py.AsBig(py.Index(v))
	low, high := int64(0), uint64(math.MaxUint64)>>unused
	if f.signed() {
		low, high = math.MinInt64>>unused, high>>1
	}
	switch {
	case n.IsUint64() && n.Uint64() <= high:
		return n.Uint64()
	case n.IsInt64() && low <= n.Int64() && n.Int64() < 0:
		return uint64(n.Int64())
	}
	panic(py.Errorf(structError, "'%c' format requires %d <= number <= %d", f.code, low, high))
}

func (f field) floatBits(v py.V) uint64 {
	if py.LookupAttr(v, "__float__") == nil {
		panic(py.Errorf(structError, "required argument is not a float"))
	}
	x := py.AsFloat(v)
	sign, size := math.Float64bits(x)>>63, math.Abs(x)
	switch {
	case f.code == 'd':
		return math.Float64bits(x)
	case x-x == 0 && (math.IsInf(float64(float32(x)), 0) || f.code == 'e' && size >= 65520):
		panic(py.Errorf(py.OverflowError, "float too large to pack with %c format", f.code))
	case f.code == 'f':
		return uint64(math.Float32bits(float32(x)))
	case x != x:
		return sign<<15 | 0x7e00
	case x-x != 0:
		return sign<<15 | 0x7c00
	}
	_, exponent := math.Frexp(max(size, 0x1p-14))
	return sign<<15 | (uint64(exponent+13)<<10 + uint64(math.RoundToEven(math.Ldexp(size, 11-exponent))))
}

func half(bits uint64) float64 {
	exponent, fraction, sign := int(bits>>10&31), float64(bits&1023), 1-2*float64(bits>>15)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

func (f field) storeBytes(v py.V, place []byte) {
	if !py.IsInstance(v, py.BytesType) && !py.IsInstance(v, py.ByteArrayType) {
		panic(py.Errorf(structError, "argument for '%c' must be a bytes object", f.code))
	}
	switch data := py.AsBytes(v); {
	case f.code == 'c' && len(data) != 1:
		panic(py.Errorf(structError, "char format requires a bytes object of length 1"))
	case f.code == 'p' && f.size > 0:
		place[0] = byte(min(copy(place[1:], data), 255))
	default:
		copy(place, data)
	}
}

func (l *layout) pack(values []py.V) []byte {
	if len(values) != len(l.fields) {
		panic(py.Errorf(structError, "pack expected %d items for packing (got %d)", len(l.fields), len(values)))
	}
	packed := make([]byte, l.size)
	for i, f := range l.fields {
		place := packed[f.offset : f.offset+f.size]
		var bits uint64
		switch f.code {
		case 'c', 's', 'p':
			f.storeBytes(values[i], place)
			continue
		case '?':
			if py.Truth(values[i]) {
				bits = 1
			}
		case 'e', 'f', 'd':
			bits = f.floatBits(values[i])
		default:
			bits = f.integerBits(values[i])
		}
		if copy(place, binary.LittleEndian.AppendUint64(make([]byte, 0, 8), bits)); l.bigEndian {
			slices.Reverse(place)
		}
	}
	return packed
}

func (f field) load(place []byte, bigEndian bool) py.V {
	if f.code == 'p' && f.size > 0 {
		return py.NewBytes(slices.Clone(place[1:min(1+int(place[0]), f.size)]))
	}
	if f.code == 'c' || f.code == 's' || f.code == 'p' {
		return py.NewBytes(slices.Clone(place))
	}
	var word [8]byte
	if copy(word[:], place); bigEndian {
		slices.Reverse(word[:f.size])
	}
	switch bits, unused := binary.LittleEndian.Uint64(word[:]), 64-8*f.size; {
	case f.code == '?':
		return py.Bool(bits != 0)
	case f.code == 'e':
		return py.NewFloat(half(bits))
	case f.code == 'f':
		return py.NewFloat(float64(math.Float32frombits(uint32(bits))))
	case f.code == 'd':
		return py.NewFloat(math.Float64frombits(bits))
	case f.signed():
		return py.NewInt64(int64(bits) << unused >> unused)
	default:
		return py.NewUint64(bits)
	}
}

func (l *layout) unpack(data []byte) py.V {
	if len(data) != l.size {
		panic(py.Errorf(structError, "unpack requires a buffer of %d bytes", l.size))
	}
	values := make([]py.V, len(l.fields))
	for i, f := range l.fields {
		values[i] = f.load(data[f.offset:f.offset+f.size], l.bigEndian)
	}
	return &py.Tuple{Items: values}
}
