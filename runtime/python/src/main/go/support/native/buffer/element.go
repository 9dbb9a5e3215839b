// Package buffer is the modules array and _memoryview, whose items are C's scalars in a little-endian machine's layout.
package buffer

import (
	"encoding/binary"
	"math"
	"strings"

	"joulebox/python/py"
)

// A code is an item's format character.
type code byte

// size is 0 for a character that is no format.
func (c code) size() int {
	switch c {
	case 'b', 'B', 'c', '?':
		return 1
	case 'h', 'H':
		return 2
	case 'i', 'I', 'f', 'u', 'w':
		return 4
	case 'l', 'L', 'q', 'Q', 'n', 'N', 'P', 'd':
		return 8
	}
	return 0
}

func (c code) isOneOf(codes string) bool { return strings.IndexByte(codes, byte(c)) >= 0 }

func (c code) text() *py.Str { return py.NewStr(string(rune(c))) }

func (c code) load(place []byte) py.V {
	order := binary.LittleEndian
	switch c {
	case 'B':
		return py.I(int(place[0]))
	case 'b':
		return py.I(int(int8(place[0])))
	case 'H':
		return py.I(int(order.Uint16(place)))
	case 'h':
		return py.I(int(int16(order.Uint16(place))))
	case 'I':
		return py.I(int(order.Uint32(place)))
	case 'i':
		return py.I(int(int32(order.Uint32(place))))
	case 'l', 'q', 'n':
		return py.NewInt64(int64(order.Uint64(place)))
	case 'f':
		return py.NewFloat(float64(math.Float32frombits(order.Uint32(place))))
	case 'd':
		return py.NewFloat(math.Float64frombits(order.Uint64(place)))
	case 'c':
		return py.NewBytes([]byte{place[0]})
	case '?':
		return py.Bool(place[0] != 0)
	case 'u', 'w':
		point := order.Uint32(place)
		if point > 0x10ffff {
			panic(py.Errorf(py.ValueError, "character U+%x is not in range [U+0000; U+10ffff]", point))
		}
		return py.StrFromRunes([]rune{rune(point)})
	}
	return py.NewUint64(order.Uint64(place))
}

// bits converts a value, and reports whether it is in range.
func (c code) bits(v py.V) (uint64, bool) {
	switch c {
	case 'f':
		return uint64(math.Float32bits(float32(py.AsFloat(v)))), true
	case 'd':
		return math.Float64bits(py.AsFloat(v)), true
	case '?':
		if py.Truth(v) {
			return 1, true
		}
		return 0, true
	case 'c':
		data := py.Unwrap(v).(*py.Bytes).B
		return uint64(append(data[:len(data):len(data)], 0)[0]), len(data) == 1
	case 'u', 'w':
		if s, ok := py.Unwrap(v).(*py.Str); ok && s.Len() == 1 {
			return uint64(s.Runes()[0]), true
		}
		panic(py.Errorf(py.TypeError, "array item must be unicode character"))
	}
	unused, signed := 64-8*c.size(), c >= 'a'
	small, ok := v.(py.Int)
	if n := small.Value(); ok && signed {
		return uint64(n), n<<unused>>unused == n
	} else if ok {
		return uint64(n), n >= 0 && uint(n)<<unused>>unused == uint(n)
	}
	n := py.AsBig(py.Index(v))
	if signed {
		return uint64(n.Int64()), n.IsInt64() && n.Int64()<<unused>>unused == n.Int64()
	}
	return n.Uint64(), n.IsUint64() && n.Uint64()<<unused>>unused == n.Uint64()
}

func (c code) store(place []byte, bits uint64) {
	for i := range c.size() {
		place[i] = byte(bits >> (8 * i))
	}
}

// span gives the first index, the step and the count that a slice takes of length items.
func span(slice *py.Slice, length int) (start, step, count int) {
	bounds := py.Unpack(py.CallMethod(slice, "indices", py.I(length)), 3)
	if count = py.Len(py.Call(py.RangeType, bounds...)); count > 1 || py.Equal(bounds[2], py.I(1)) {
		return py.AsInt(bounds[0]), py.AsInt(bounds[2]), count
	}
	return max(py.AsInt(bounds[0]), 0), 2, count
}

// position checks an index, which may count from the end.
func position(key py.V, length int, problem string) int {
	small, ok := key.(py.Int)
	if !ok {
		small, ok = py.Index(key).(py.Int)
	}
	i := small.Value()
	if i < 0 {
		i += length
	}
	if !ok || uint(i) >= uint(length) {
		panic(py.Errorf(py.IndexError, "%s", problem))
	}
	return i
}

func itemIterator(class *py.Type, length func() int, item func(int) py.V) py.V {
	i := 0
	return py.NewIterator(class, func() py.V {
		if i >= length() {
			i = math.MaxInt
			return nil
		}
		i++
		return item(i - 1)
	})
}
