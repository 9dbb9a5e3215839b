package pickling

import (
	"encoding/binary"
	"math"
	"slices"

	"joulebox/python/py"
)

// With these, the bytes are those that CPython writes.
const (
	batchSize   = 1000
	frameTarget = 64 << 10
	frameHeader = 9
	leastFrame  = 4
	deepest     = 10_000
)

var writerType = py.NewType("_pickling.Writer")

// A writer makes one pickle of protocol 4 or 5.
type writer struct {
	out   []byte
	frame int // where the header of the open frame is
	memo  map[py.V]int
	other py.V // saves what is not of a builtin type
	depth int
}

func (*writer) Type() *py.Type { return writerType }

func (w *writer) put(bytes ...byte) { w.out = append(w.out, bytes...) }

func (w *writer) putNumber(opcode byte, n, width int) {
	w.out = binary.LittleEndian.AppendUint64(append(w.out, opcode), uint64(n))
	w.out = w.out[:len(w.out)-8+width]
}

func (w *writer) openFrame() {
	w.frame = len(w.out)
	w.putNumber(opFrame, 0, 8)
}

func (w *writer) closeFrame() {
	if size := len(w.out) - w.frame - frameHeader; size < leastFrame {
		w.out = slices.Delete(w.out, w.frame, w.frame+frameHeader)
	} else {
		binary.LittleEndian.PutUint64(w.out[w.frame+1:], uint64(size))
	}
}

func (w *writer) memoize(v py.V) int {
	index := len(w.memo)
	w.memo[v] = index
	w.put(opMemoize)
	return index
}

// recall refers to a value that was saved before, after dropping what stands in for it on the stack.
func (w *writer) recall(v py.V, drop ...byte) bool {
	index, known := w.memo[v]
	if !known {
		return false
	} else if w.put(drop...); index < 256 {
		w.putNumber(opBinGet, index, 1)
	} else {
		w.putNumber(opLongBinGet, index, 4)
	}
	return true
}

func (w *writer) saveInt(n int) {
	switch {
	case uint(n) < 1<<8:
		w.putNumber(opBinInt1, n, 1)
	case uint(n) < 1<<16:
		w.putNumber(opBinInt2, n, 2)
	case n == int(int32(n)):
		w.putNumber(opBinInt, n, 4)
	default:
		width := 5
		for n>>(8*width-1) != n>>63 {
			width++
		}
		w.put(opLong1)
		w.putNumber(byte(width), n, width)
	}
}

// saveData puts what is large between two frames. The opcodes are for a length of 1, 4 and 8 bytes.
func saveData[Data string | []byte](w *writer, data Data, opcodes [3]byte) {
	if len(data) >= frameTarget {
		w.closeFrame()
		defer w.openFrame()
	}
	if len(data) <= math.MaxUint8 {
		w.putNumber(opcodes[0], len(data), 1)
	} else if len(data) <= math.MaxUint32 {
		w.putNumber(opcodes[1], len(data), 4)
	} else {
		w.putNumber(opcodes[2], len(data), 8)
	}
	w.out = append(w.out, data...)
}

func (w *writer) saveAll(items []py.V) {
	for _, item := range items {
		w.save(item)
	}
}

// saveFrozen finds the value in the memo afterwards if it holds itself.
func (w *writer) saveFrozen(v py.V, items []py.V, opcode byte) {
	drop := []byte{opPopMark}
	if opcode == opTuple && len(items) <= 3 {
		opcode, drop = byte(opTuple1+len(items)-1), []byte{opPop, opPop, opPop}[:len(items)]
	} else {
		w.put(opMark)
	}
	if w.saveAll(items); !w.recall(v, drop...) {
		w.put(opcode)
		w.memoize(v)
	}
}

func (w *writer) saveBatch(items []py.V, opcode byte) {
	w.put(opMark)
	w.saveAll(items)
	w.put(opcode)
}

// saveBatches ends with a batch that is not full, even if that is empty.
func (w *writer) saveBatches(items []py.V, size int, opcode byte) {
	for start := 0; start <= len(items) && len(items) > 0; start += size {
		w.saveBatch(items[start:min(start+size, len(items))], opcode)
	}
}

func (w *writer) saveList(list *py.List) {
	w.put(opEmptyList)
	if w.memoize(list); len(list.Items) == 1 {
		w.save(list.Items[0])
		w.put(opAppend)
		return
	}
	for batch := range slices.Chunk(slices.Clone(list.Items), batchSize) {
		w.saveBatch(batch, opAppends)
	}
}

func (w *writer) saveDict(dict *py.Dict) {
	items := make([]py.V, 0, 2*dict.Len())
	for key, value := range dict.All() {
		items = append(items, key, value)
	}
	w.put(opEmptyDict)
	if w.memoize(dict); len(items) == 2 {
		w.saveAll(items)
		w.put(opSetItem)
	} else {
		w.saveBatches(items, 2*batchSize, opSetItems)
	}
	if 2*dict.Len() != len(items) {
		panic(py.Errorf(py.RuntimeError, "dictionary changed size during iteration"))
	}
}

func (w *writer) save(v py.V) {
	if len(w.out)-w.frame-frameHeader >= frameTarget {
		w.closeFrame()
		w.openFrame()
	}
	switch x := v.(type) {
	case py.Int:
		w.saveInt(x.Value())
	case py.Float:
		w.out = binary.BigEndian.AppendUint64(append(w.out, opBinFloat), floatBits(x.Value()))
	case py.Bool:
		if x {
			w.put(opNewTrue)
		} else {
			w.put(opNewFalse)
		}
	default:
		if v == py.None {
			w.put(opNone)
		} else if !w.recall(v) {
			if w.depth++; w.depth > deepest {
				panic(py.Errorf(py.RecursionError, "maximum recursion depth exceeded while pickling an object"))
			}
			w.saveObject(v)
			w.depth--
		}
	}
}

// floatBits drops the serial number that a NaN has here.
func floatBits(f float64) uint64 {
	if f != f {
		return math.Float64bits(f) & (0xfff8 << 48)
	}
	return math.Float64bits(f)
}

func (w *writer) saveObject(v py.V) {
	switch x := v.(type) {
	case *py.Str:
		saveData(w, x.S, [3]byte{opShortBinUnicode, opBinUnicode, opBinUnicode8})
		w.memoize(v)
	case *py.Bytes:
		saveData(w, x.B, [3]byte{opShortBinBytes, opBinBytes, opBinBytes8})
		w.memoize(v)
	case *py.Tuple:
		if len(x.Items) == 0 {
			w.put(opEmptyTuple)
		} else {
			w.saveFrozen(v, x.Items, opTuple)
		}
	case *py.List:
		w.saveList(x)
	case *py.Dict:
		w.saveDict(x)
	case *py.Set:
		if x.Type() == py.FrozenSetType {
			w.saveFrozen(v, py.Collect(v), opFrozenSet)
		} else {
			w.put(opEmptySet)
			w.memoize(v)
			w.saveBatches(py.Collect(v), batchSize, opAddItems)
		}
	default:
		py.Call(w.other, v)
	}
}

func defineWriter() {
	t := writerType
	t.New("(other, /)", func(a []py.V) py.V { return &writer{memo: map[py.V]int{}, other: a[0]} })
	t.Def("pickled(value, protocol, /)", func(a []py.V) py.V {
		w := a[0].(*writer)
		w.putNumber(opProto, py.AsInt(a[2]), 1)
		w.openFrame()
		w.save(a[1])
		w.put(opStop)
		w.closeFrame()
		return py.NewBytes(w.out)
	})
	t.Def("save(value, /)", func(a []py.V) py.V { a[0].(*writer).save(a[1]); return nil })
	t.Def("memoize(value, /)", func(a []py.V) py.V { return py.I(a[0].(*writer).memoize(a[1])) })
	t.Def("write(data, /)", func(a []py.V) py.V { a[0].(*writer).put(py.AsBytes(a[1])...); return nil })
	t.Def("write_large(header, data, /)", func(a []py.V) py.V {
		w := a[0].(*writer)
		w.closeFrame()
		w.put(py.AsBytes(a[1])...)
		w.put(py.AsBytes(a[2])...)
		w.openFrame()
		return nil
	})
}
