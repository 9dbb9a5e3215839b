package py

import (
	"fmt"
	"strings"
)

// NewErrorType makes an exception class. Its name may start with its module's.
func NewErrorType(name string, base *Type) *Type {
	t := newType(name, base)
	t.hasDict = true
	if base != ObjectType {
		t.layout = base.layout
	}
	return t
}

var (
	BaseException       = NewErrorType("BaseException", ObjectType)
	GeneratorExit       = NewErrorType("GeneratorExit", BaseException)
	KeyboardInterrupt   = NewErrorType("KeyboardInterrupt", BaseException)
	SystemExit          = NewErrorType("SystemExit", BaseException)
	ExceptionType       = NewErrorType("Exception", BaseException)
	ArithmeticError     = NewErrorType("ArithmeticError", ExceptionType)
	FloatingPointError  = NewErrorType("FloatingPointError", ArithmeticError)
	OverflowError       = NewErrorType("OverflowError", ArithmeticError)
	ZeroDivisionError   = NewErrorType("ZeroDivisionError", ArithmeticError)
	AssertionError      = NewErrorType("AssertionError", ExceptionType)
	AttributeError      = NewErrorType("AttributeError", ExceptionType)
	BufferError         = NewErrorType("BufferError", ExceptionType)
	EOFError            = NewErrorType("EOFError", ExceptionType)
	ImportError         = NewErrorType("ImportError", ExceptionType)
	ModuleNotFoundError = NewErrorType("ModuleNotFoundError", ImportError)
	LookupError         = NewErrorType("LookupError", ExceptionType)
	IndexError          = NewErrorType("IndexError", LookupError)
	KeyError            = NewErrorType("KeyError", LookupError)
	MemoryError         = NewErrorType("MemoryError", ExceptionType)
	NameError           = NewErrorType("NameError", ExceptionType)
	UnboundLocalError   = NewErrorType("UnboundLocalError", NameError)
	ReferenceError      = NewErrorType("ReferenceError", ExceptionType)
	RuntimeError        = NewErrorType("RuntimeError", ExceptionType)
	NotImplementedError = NewErrorType("NotImplementedError", RuntimeError)
	RecursionError      = NewErrorType("RecursionError", RuntimeError)
	StopAsyncIteration  = NewErrorType("StopAsyncIteration", ExceptionType)
	StopIteration       = NewErrorType("StopIteration", ExceptionType)
	SyntaxError         = NewErrorType("SyntaxError", ExceptionType)
	IndentationError    = NewErrorType("IndentationError", SyntaxError)
	TabError            = NewErrorType("TabError", IndentationError)
	SystemError         = NewErrorType("SystemError", ExceptionType)
	TypeError           = NewErrorType("TypeError", ExceptionType)
	ValueError          = NewErrorType("ValueError", ExceptionType)
	UnicodeError        = NewErrorType("UnicodeError", ValueError)
	UnicodeDecodeError  = NewErrorType("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError  = NewErrorType("UnicodeEncodeError", UnicodeError)

	OSError                = NewErrorType("OSError", ExceptionType)
	BlockingIOError        = NewErrorType("BlockingIOError", OSError)
	ChildProcessError      = NewErrorType("ChildProcessError", OSError)
	ConnectionError        = NewErrorType("ConnectionError", OSError)
	BrokenPipeError        = NewErrorType("BrokenPipeError", ConnectionError)
	ConnectionAbortedError = NewErrorType("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError = NewErrorType("ConnectionRefusedError", ConnectionError)
	ConnectionResetError   = NewErrorType("ConnectionResetError", ConnectionError)
	FileExistsError        = NewErrorType("FileExistsError", OSError)
	FileNotFoundError      = NewErrorType("FileNotFoundError", OSError)
	InterruptedError       = NewErrorType("InterruptedError", OSError)
	IsADirectoryError      = NewErrorType("IsADirectoryError", OSError)
	NotADirectoryError     = NewErrorType("NotADirectoryError", OSError)
	PermissionError        = NewErrorType("PermissionError", OSError)
	ProcessLookupError     = NewErrorType("ProcessLookupError", OSError)
	TimeoutError           = NewErrorType("TimeoutError", OSError)

	Warning = NewErrorType("Warning", ExceptionType)
)

var errnoClasses = map[int]*Type{
	1: PermissionError, 2: FileNotFoundError, 3: ProcessLookupError, 4: InterruptedError, 10: ChildProcessError,
	11: BlockingIOError, 13: PermissionError, 17: FileExistsError, 20: NotADirectoryError, 21: IsADirectoryError,
	32: BrokenPipeError, 103: ConnectionAbortedError, 104: ConnectionResetError, 108: BrokenPipeError,
	110: TimeoutError, 111: ConnectionRefusedError, 114: BlockingIOError, 115: BlockingIOError,
}

// defineFields gives a class attributes that are None until set, and an __init__ that lets fill set them.
func defineFields(t *Type, names string, fill func(e *Exception)) {
	for name := range strings.FieldsSeq(names) {
		t.Property(name, func(v V) V { return v.(*Exception).field(name) }, func(v, x V) { v.(*Exception).with(name, x) })
	}
	t.Def("__init__(*args, **kw)", func(a []V) V {
		e := a[0].(*Exception)
		e.Args = a[1].(*Tuple).Items
		if kw := keywords(a[2]); kw != nil {
			for key, v := range kw.All() {
				if fill != nil || !strings.Contains(" "+names+" ", " "+AsString(key)+" ") {
					panic(Errorf(TypeError, "%s() takes no keyword arguments", TypeName(e)))
				}
				e.with(AsString(key), v)
			}
		}
		if fill != nil {
			fill(e)
		} else if t == ImportError && len(e.Args) == 1 {
			e.with("msg", e.Args[0])
		}
		return None
	})
}

func (e *Exception) fill(names string, values []V) {
	for i, name := range strings.Fields(names) {
		if i < len(values) {
			e.with(name, values[i])
		}
	}
}

func init() {
	for name := range strings.FieldsSeq("Bytes Deprecation Encoding Future Import PendingDeprecation Resource Runtime Syntax Unicode User") {
		NewErrorType(name+"Warning", Warning)
	}
	translateError := NewErrorType("UnicodeTranslateError", UnicodeError)
	defineFields(AttributeError, "name obj", nil)
	defineFields(NameError, "name", nil)
	defineFields(ImportError, "name path msg name_from", nil)
	defineFields(StopIteration, "value", func(e *Exception) { e.fill("value", e.Args) })
	defineFields(SystemExit, "code", func(e *Exception) {
		if e.fill("code", e.Args); len(e.Args) > 1 {
			e.with("code", &Tuple{e.Args})
		}
	})
	defineFields(SyntaxError, "msg filename lineno offset text end_lineno end_offset print_file_and_line", func(e *Exception) {
		if e.fill("msg", e.Args); len(e.Args) == 2 {
			e.fill("filename lineno offset text end_lineno end_offset", Collect(e.Args[1]))
		}
	})
	SyntaxError.Def("__str__()", func(a []V) V {
		e := a[0].(*Exception)
		var place []string
		if file, ok := e.field("filename").(*Str); ok {
			place = append(place, file.S[strings.LastIndexByte(file.S, '/')+1:])
		}
		if Given(e.field("lineno")) {
			place = append(place, "line "+ToStr(e.field("lineno")).S)
		}
		text := ToStr(orNone(e.field("msg")))
		if place == nil {
			return text
		}
		return NewStr(text.S + " (" + strings.Join(place, ", ") + ")")
	})
	KeyError.Def("__str__()", func(a []V) V {
		if e := a[0].(*Exception); len(e.Args) == 1 {
			return NewStr(Repr(e.Args[0]))
		}
		return a[0].(*Exception).message()
	})
	for _, t := range []*Type{UnicodeDecodeError, UnicodeEncodeError, translateError} {
		names, count := "encoding object start end reason", 5
		if t == translateError {
			names, count = "object start end reason", 4
		}
		defineFields(t, "encoding object start end reason", func(e *Exception) {
			if len(e.Args) != count {
				panic(Errorf(TypeError, "function takes exactly %d arguments (%d given)", count, len(e.Args)))
			}
			e.fill(names, e.Args)
		})
		t.Def("__str__()", func(a []V) V { return NewStr(unicodeMessage(a[0].(*Exception))) })
	}
	defineOSError(OSError)
}

func unicodeMessage(e *Exception) string {
	start, end := AsInt(e.field("start")), AsInt(e.field("end"))
	var what string
	switch decoding, single := e.Is(UnicodeDecodeError), end == start+1 && start >= 0 && start < Len(e.field("object")); {
	case decoding && single:
		what = fmt.Sprintf("decode byte 0x%02x in position %d", AsInt(GetItem(e.field("object"), I(start))), start)
	case decoding:
		what = fmt.Sprintf("decode bytes in position %d-%d", start, end-1)
	case single:
		what = fmt.Sprintf("encode character '%s' in position %d", escapeRune(AsStr(e.field("object")).Runes()[start]), start)
	default:
		what = fmt.Sprintf("encode characters in position %d-%d", start, end-1)
	}
	if !e.Is(UnicodeDecodeError) && !e.Is(UnicodeEncodeError) {
		return fmt.Sprintf("can't translate%s: %s", what[len("encode"):], ToStr(e.field("reason")).S)
	}
	return fmt.Sprintf("'%s' codec can't %s: %s", ToStr(e.field("encoding")).S, what, ToStr(e.field("reason")).S)
}

func defineOSError(t *Type) {
	t.StaticMethod("__new__(cls, /, *args, **kw)", func(a []V) V {
		class, args := asType(a[0]), a[1].(*Tuple).Items
		if class == OSError && len(args) >= 2 {
			if errno, ok := args[0].(Int); ok && errnoClasses[errno.Value()] != nil {
				class = errnoClasses[errno.Value()]
			}
		}
		return newException(class, args)
	})
	defineFields(t, "errno strerror filename filename2", func(e *Exception) {
		if len(e.Args) >= 2 && len(e.Args) <= 5 {
			if e.fill("errno strerror filename winerror filename2", e.Args); Given(e.field("filename")) {
				e.Args = e.Args[:2]
			}
		}
	})
	t.Def("__str__()", func(a []V) V {
		e := a[0].(*Exception)
		if e.field("errno") == nil || e.field("strerror") == nil {
			return e.message()
		}
		text := "[Errno " + ToStr(e.field("errno")).S + "] " + ToStr(e.field("strerror")).S
		if Given(e.field("filename")) {
			text += ": " + Repr(e.field("filename"))
		}
		if Given(e.field("filename2")) {
			text += " -> " + Repr(e.field("filename2"))
		}
		return NewStr(text)
	})
}
