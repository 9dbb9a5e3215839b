package pickling

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"joulebox/python/py"
)

var (
	readerType = py.NewType("_pickling.Reader")

	stackOf, appendOf = py.Attr{Name: "stack"}, py.Attr{Name: "append"}
	listAppend        = py.Intern("append")
)

// A reader works on an Unpickler's own stacks and memo. It takes no more from a file than the pickle.
type reader struct {
	unread    []byte
	file      py.V // None if all is in unread
	fault     *py.Type
	stack     *py.List
	metastack *py.List
	memo      *py.Dict
}

func (*reader) Type() *py.Type { return readerType }

func (r *reader) truncated() *py.Exception { return py.Errorf(r.fault, "pickle data was truncated") }

func (r *reader) has(size int) bool {
	if len(r.unread) < size && r.file != py.None {
		r.unread = slices.Concat(r.unread, py.AsBytes(py.CallMethod(r.file, "read", py.NewInt(size-len(r.unread)))))
	}
	return size >= 0 && len(r.unread) >= size
}

func (r *reader) take(size int) []byte {
	if !r.has(size) {
		panic(r.truncated())
	}
	taken := r.unread[:size]
	r.unread = r.unread[size:]
	return taken
}

func (r *reader) line() []byte {
	if bytes.IndexByte(r.unread, '\n') < 0 && r.file != py.None {
		r.unread = slices.Concat(r.unread, py.AsBytes(py.CallMethod(r.file, "readline")))
	}
	end := bytes.IndexByte(r.unread, '\n')
	if end < 0 {
		panic(r.truncated())
	}
	return r.take(end + 1)
}

func (r *reader) number(width int) (n int) {
	for i, b := range r.take(width) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (r *reader) push(v py.V) { r.stack.Items = append(r.stack.Items, v) }

// last gives the top of the stack, which stays there.
func (r *reader) last(count int) []py.V {
	if len(r.stack.Items) < count {
		panic(py.Errorf(r.fault, "unpickling stack underflow"))
	}
	return r.stack.Items[len(r.stack.Items)-count:]
}

func (r *reader) pop(count int) []py.V {
	items := r.last(count)
	r.stack.Items = r.stack.Items[:len(r.stack.Items)-count]
	return items
}

func (r *reader) popMark() []py.V {
	items, depth := r.stack.Items, len(r.metastack.Items)-1
	if depth < 0 {
		panic(py.Errorf(r.fault, "could not find MARK"))
	}
	r.stack, r.metastack.Items = r.metastack.Items[depth].(*py.List), r.metastack.Items[:depth]
	return items
}

func (r *reader) pushText(width int) {
	if data := r.take(r.number(width)); utf8.Valid(data) {
		r.push(py.NewStr(string(data)))
	} else {
		r.push(py.Decode(data, "utf-8", "surrogatepass"))
	}
}

func (r *reader) pushMemo(width int) {
	index := r.number(width)
	v := r.memo.Get(py.I(index))
	if v == nil {
		panic(py.Errorf(r.fault, "Memo value not found at index %d", index))
	}
	r.push(v)
}

func (r *reader) setItems(items []py.V) {
	if len(items)%2 != 0 {
		panic(py.Errorf(r.fault, "odd number of items for SETITEMS"))
	}
	for target := r.last(1)[0]; len(items) > 0; items = items[2:] {
		py.SetItem(target, items[0], items[1])
	}
}

// extend handles APPENDS if that is to a list itself.
func (r *reader) extend() bool {
	if depth := len(r.metastack.Items); depth > 0 {
		if below := r.metastack.Items[depth-1].(*py.List).Items; len(below) > 0 {
			if list, ok := below[len(below)-1].(*py.List); ok {
				list.Items = append(list.Items, r.popMark()...)
				return true
			}
		}
	}
	return false
}

// step gives false, having read nothing, for an opcode that it leaves to the Unpickler.
func (r *reader) step(opcode byte) bool {
	switch opcode {
	case opFrame:
		if !r.has(r.number(8)) {
			panic(r.truncated())
		}
	case opNone:
		r.push(py.None)
	case opNewTrue, opNewFalse:
		r.push(py.Bool(opcode == opNewTrue))
	case opBinInt1:
		r.push(py.I(r.number(1)))
	case opBinInt2:
		r.push(py.I(r.number(2)))
	case opBinInt:
		r.push(py.I(int(int32(r.number(4)))))
	case opBinFloat:
		r.push(py.NewFloat(math.Float64frombits(binary.BigEndian.Uint64(r.take(8)))))
	case opShortBinUnicode:
		r.pushText(1)
	case opBinUnicode:
		r.pushText(4)
	case opShortBinBytes:
		r.push(py.NewBytes(bytes.Clone(r.take(r.number(1)))))
	case opEmptyTuple:
		r.push(py.NewTuple())
	case opEmptyList:
		r.push(py.NewList())
	case opEmptyDict:
		r.push(py.NewDict())
	case opMark:
		r.metastack.Items, r.stack = append(r.metastack.Items, r.stack), &py.List{Items: make([]py.V, 0, 8)}
	case opTuple1, opTuple2, opTuple3:
		r.push(py.NewTuple(r.pop(int(opcode-opTuple1) + 1)...))
	case opTuple:
		r.push(py.NewTuple(r.popMark()...))
	case opSetItem:
		r.setItems(r.pop(2))
	case opSetItems:
		r.setItems(r.popMark())
	case opAppends:
		return r.extend()
	case opMemoize:
		r.memo.Set(py.I(r.memo.Len()), r.last(1)[0])
	case opBinPut:
		r.memo.Set(py.I(r.number(1)), r.last(1)[0])
	case opLongBinPut:
		r.memo.Set(py.I(r.number(4)), r.last(1)[0])
	case opBinGet:
		r.pushMemo(1)
	case opLongBinGet:
		r.pushMemo(4)
	default:
		return false
	}
	return true
}

func (r *reader) run(unpickler py.V) py.V {
	r.stack, r.metastack, r.memo = py.NewList(), py.NewList(), py.GetAttr(unpickler, "memo").(*py.Dict)
	py.SetAttr(unpickler, "metastack", r.metastack)
	dispatch, appender := py.GetAttr(unpickler, "dispatch").(*py.Dict), py.ListType.Lookup(listAppend)
	for {
		if !r.has(1) {
			panic(py.Errorf(py.EOFError, "Ran out of input"))
		}
		opcode := r.take(1)[0]
		if opcode == opStop {
			return r.last(1)[0]
		} else if r.step(opcode) {
			continue
		}
		load := dispatch.Get(py.I(int(opcode)))
		if load == nil {
			panic(py.Errorf(r.fault, "invalid load key, %s.", py.Repr(py.NewBytes([]byte{opcode}))[1:]))
		}
		stackOf.Set(r.stack, unpickler)
		appendOf.Set(&py.Method{Fn: appender, Self: r.stack}, unpickler)
		py.Call(load, unpickler)
		r.stack = stackOf.Get(unpickler).(*py.List)
	}
}

func defineReader() {
	t := readerType
	t.New("(data, file, fault, /)", func(a []py.V) py.V { return &reader{unread: py.AsBytes(a[0]), file: a[1], fault: a[2].(*py.Type)} })
	t.Def("unpickled(unpickler, /)", func(a []py.V) py.V { return a[0].(*reader).run(a[1]) })
	t.Def("read(size, /)", func(a []py.V) py.V { return py.NewBytes(bytes.Clone(a[0].(*reader).take(py.AsInt(a[1])))) })
	t.Def("readline()", func(a []py.V) py.V { return py.NewBytes(bytes.Clone(a[0].(*reader).line())) })
	t.Def("readinto(buffer, /)", func(a []py.V) py.V {
		buffer := py.AsWritable(a[1])
		return py.I(copy(buffer, a[0].(*reader).take(len(buffer))))
	})
}
