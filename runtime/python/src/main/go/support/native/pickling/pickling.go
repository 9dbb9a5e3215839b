// Package pickling is the module _pickling: the loops of pickle.dumps and pickle.loads, for the builtin types. The rest
// goes to pickle's own classes, which read and write through these.
package pickling

import "joulebox/python/py"

// The opcodes, under the names that pickletools gives them.
const (
	opMark, opStop, opPop, opPopMark               = '(', '.', '0', '1'
	opNone, opNewTrue, opNewFalse, opBinFloat      = 'N', 0x88, 0x89, 'G'
	opBinInt, opBinInt1, opBinInt2, opLong1        = 'J', 'K', 'M', 0x8a
	opShortBinUnicode, opBinUnicode, opBinUnicode8 = 0x8c, 'X', 0x8d
	opShortBinBytes, opBinBytes, opBinBytes8       = 'C', 'B', 0x8e
	opEmptyTuple, opTuple, opTuple1, opTuple2      = ')', 't', 0x85, 0x86
	opTuple3, opEmptyList, opAppend, opAppends     = 0x87, ']', 'a', 'e'
	opEmptyDict, opSetItem, opSetItems             = '}', 's', 'u'
	opEmptySet, opAddItems, opFrozenSet            = 0x8f, 0x90, 0x91
	opMemoize, opBinGet, opLongBinGet              = 0x94, 'h', 'j'
	opBinPut, opLongBinPut, opProto, opFrame       = 'q', 'r', 0x80, 0x95
)

func init() {
	py.Register("_pickling", func(m *py.Module) {
		defineWriter()
		defineReader()
		m.Set("Writer", writerType)
		m.Set("Reader", readerType)
	})
}
