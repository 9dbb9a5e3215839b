package py

import (
	"fmt"
	"strings"
)

// Exception is an instance of BaseException.
type Exception struct {
	Object
	Args            []V
	cause, context  *Exception
	traceback       *traceback
	suppressContext bool
	// fields are the attributes that builtin subclasses define, such as errno.
	fields []field
	// reraisedIn is a frame that the traceback has already.
	reraisedIn *Frame
}

type field struct {
	name  string
	value V
}

func newException(class *Type, args []V) *Exception {
	return &Exception{Object: Object{shape: class.root}, Args: args}
}

func (e *Exception) Is(class *Type) bool { return e.Type().IsSubtype(class) }

func (e *Exception) field(name string) V {
	for _, f := range e.fields {
		if f.name == name {
			return f.value
		}
	}
	return nil
}

func (e *Exception) with(name string, v V) *Exception {
	for i := range e.fields {
		if e.fields[i].name == name {
			e.fields[i].value = v
			return e
		}
	}
	e.fields = append(e.fields, field{name, v})
	return e
}

// Errorf makes an exception with a message, ready to be panicked.
func Errorf(class *Type, format string, args ...any) *Exception {
	return NewError(class, NewStr(fmt.Sprintf(format, args...)))
}

// NewError calls an exception class, and gives the result ready to be panicked.
func NewError(class *Type, args ...V) *Exception { return asException(Call(class, args...)).chained() }

// chained records the exception being handled as the context, and breaks the cycle that this could make.
func (e *Exception) chained() *Exception {
	if handling := top.handling; handling != nil && handling != e {
		for link, steps := handling, 0; link != nil && steps < recursionLimit; link, steps = link.context, steps+1 {
			if link.context == e {
				link.context = nil
			}
		}
		e.context = handling
	}
	return e
}

func isExceptionClass(v V) bool {
	t, ok := v.(*Type)
	return ok && t.layout == BaseException
}

func asException(v V) *Exception {
	if isExceptionClass(v) {
		v = Call(v)
	}
	e, ok := v.(*Exception)
	if !ok {
		panic(Errorf(TypeError, "exceptions must derive from BaseException"))
	}
	return e
}

// Raise gives what a raise statement panics. cause is nil without "from".
func Raise(v, cause V) *Exception {
	e := asException(v)
	if cause != nil {
		if e.suppressContext, e.cause = true, nil; cause != None {
			e.cause = asException(cause)
		}
	}
	return e.chained()
}

// Reraise gives what a bare raise panics, or the end of a handler that did not match.
//
//go:noinline
func (f *Frame) Reraise() *Exception {
	if f.handling == nil {
		return Errorf(RuntimeError, "No active exception to reraise")
	}
	f.handling.reraisedIn = f
	return f.handling
}

// Matches is the test of an except clause.
func (e *Exception) Matches(class V) bool {
	if tuple, ok := Unwrap(class).(*Tuple); ok {
		matched := false
		for _, item := range tuple.Items {
			matched = e.Matches(item) || matched
		}
		return matched
	}
	if !isExceptionClass(class) {
		panic(Errorf(TypeError, "catching classes that do not inherit from BaseException is not allowed"))
	}
	return e.Is(class.(*Type))
}

func exceptionOrNone(e *Exception) V {
	if e == nil {
		return None
	}
	return e
}

func optionalException(v V) *Exception {
	e, ok := v.(*Exception)
	if !ok && v != None {
		panic(Errorf(TypeError, "exception cause must be None or derive from BaseException"))
	}
	return e
}

func (e *Exception) tracebackOrNone() V {
	if e.traceback == nil {
		return None
	}
	return e.traceback
}

func (e *Exception) setTraceback(v V) {
	tb, ok := v.(*traceback)
	if !ok && v != None {
		panic(Errorf(TypeError, "__traceback__ must be a traceback or None"))
	}
	e.traceback = tb
}

func (e *Exception) message() V {
	switch len(e.Args) {
	case 0:
		return emptyStr
	case 1:
		return ToStr(e.Args[0])
	}
	return ToStr(&Tuple{e.Args})
}

func joinReprs(items []V) string {
	var out strings.Builder
	for i := 0; i < len(items); i++ {
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(Repr(items[i]))
	}
	return out.String()
}

func init() {
	t := BaseException
	of := func(v V) *Exception { return v.(*Exception) }
	t.StaticMethod("__new__(cls, /, *args, **kw)", func(a []V) V { return newException(asType(a[0]), a[1].(*Tuple).Items) })
	t.Def("__init__(*args, **kw)", func(a []V) V {
		if a[2] != nil {
			panic(Errorf(TypeError, "%s() takes no keyword arguments", TypeName(a[0])))
		}
		of(a[0]).Args = a[1].(*Tuple).Items
		return None
	})
	t.Def("__str__()", func(a []V) V { return of(a[0]).message() })
	t.Def("__repr__()", func(a []V) V { return NewStr(a[0].Type().Name + "(" + joinReprs(of(a[0]).Args) + ")") })
	t.Def("with_traceback(tb, /)", func(a []V) V { of(a[0]).setTraceback(a[1]); return a[0] })
	t.Def("add_note(note, /)", func(a []V) V {
		if LookupAttr(a[0], "__notes__") == nil {
			SetAttr(a[0], "__notes__", NewList())
		}
		return CallMethod(GetAttr(a[0], "__notes__"), "append", AsStr(a[1]))
	})
	t.Set("__dict__", instanceDict)
	t.Property("args", func(v V) V { return &Tuple{of(v).Args} }, func(v, x V) { of(v).Args = Collect(orNone(x)) })
	t.Property("__traceback__", func(v V) V { return of(v).tracebackOrNone() }, func(v, x V) { of(v).setTraceback(x) })
	t.Property("__context__", func(v V) V { return exceptionOrNone(of(v).context) },
		func(v, x V) { of(v).context = optionalException(x) })
	t.Property("__cause__", func(v V) V { return exceptionOrNone(of(v).cause) },
		func(v, x V) { of(v).cause, of(v).suppressContext = optionalException(x), true })
	t.Property("__suppress_context__", func(v V) V { return Bool(of(v).suppressContext) },
		func(v, x V) { of(v).suppressContext = flag(x) })
}
