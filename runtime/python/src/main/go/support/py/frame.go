package py

import (
	"runtime"
	"runtime/debug"
	"strings"
	"unsafe"
)

// Frame is one level of the Python stack. Frames are made once and reused. A panic does not pop them, so whoever
// catches it finds the traceback still in place.
//
// A function that has a try statement or a yield is a state machine: its body starts with a jump to the label At.
type Frame struct {
	fn         *Function // nil for recursion inside a builtin
	Line       int
	back, next *Frame
	depth      int
	// handling is the exception that this frame, or the nearest below it, is handling.
	handling *Exception

	At      int
	Caught  *Exception // what made the body restart at a handler
	handler int        // the label of the innermost handler, or 0
	own     *Exception // the exception that this frame itself is handling
	gen     *generator

	claims *generator
	// The first few of variables are bound to the call, if it keeps them here. An origin may hold a ward.
	variables []V
	bound     int
	isOrigin  bool

	// The program has seen an observed frame. One of a traceback is made afterwards, and does not know its caller.
	isObserved, isOfTraceback bool
}

var (
	top            = &Frame{}
	recursionLimit = 1000
)

func push(fn *Function) *Frame {
	if top.next == nil {
		return grow(fn)
	}
	return top.reuseNext(fn)
}

// reuseNext is push for when f is the top frame, and has a next one.
func (f *Frame) reuseNext(fn *Function) *Frame {
	next := f.next
	next.fn, next.handling, top = fn, f.handling, next
	return next
}

// enter and leave count recursion that passes through no Python function, such as the repr of a nested list.
func enter() { push(nil) }
func leave() { top = top.back }

// grow is push for when the top frame has no next one. One frame in 2,048 never keeps its next, so that Go's stack is
// checked on every way down: another function can need more of it for the same depth.
func grow(fn *Function) *Frame {
	below, checks := top, top.depth%2048 == 2047
	if below.depth >= recursionLimit || checks && stackIsFull() {
		panic(Errorf(RecursionError, "maximum recursion depth exceeded"))
	}
	below.next = &Frame{back: below, depth: below.depth + 1}
	next := below.reuseNext(fn)
	if checks {
		below.next = nil
	}
	return next
}

// lastChecked is a place in Go's stack at which there was room.
var lastChecked uintptr

// stackIsFull tells whether Go's stack, which grows by doubling, could not do so again. Overflowing it is fatal.
func stackIsFull() bool {
	var mark byte
	here := uintptr(unsafe.Pointer(&mark))
	if max(here, lastChecked)-min(here, lastChecked) < 16<<10 {
		return false
	}
	limit := debug.SetMaxStack(1 << 30)
	debug.SetMaxStack(limit)
	isLarge := func() bool {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.StackInuse > uint64(limit)*3/4
	}
	if isLarge() {
		runtime.GC() // which shrinks a stack that an earlier recursion left large
		if isLarge() {
			return true
		}
	}
	lastChecked = here
	return false
}

func setRecursionLimit(limit int) {
	if limit <= top.depth {
		panic(Errorf(RecursionError, "cannot set the recursion limit to %d at the recursion depth %d: the limit is too low",
			limit, top.depth))
	}
	recursionLimit, top.next = limit, nil
}

// Cell gives a variable of an enclosing function.
func (f *Frame) Cell(i int) *Cell { return f.fn.cells[i] }

// Within says which handler protects the code that follows, and which exception that code is handling.
//
//go:noinline
func (f *Frame) Within(handler int, handling *Exception) {
	f.handler, f.own, f.handling = handler, handling, handling
	if handling == nil {
		f.handling = f.back.handling
	}
}

// Guard runs a body that has handlers, and restarts it at the current one when it panics.
//
//go:noinline
func (f *Frame) Guard(body func() V) V {
	f.At, f.handler = 0, 0
	for {
		if r := f.attempt(body); r != nil {
			return r
		}
	}
}

func (f *Frame) attempt(body func() V) V {
	defer func() {
		if f.handler == 0 {
			return
		}
		if p := recover(); p != nil {
			e := unwind(p, f.back)
			retreat(f, e)
			f.Release(f.handler)
			f.Caught, f.At = e, f.handler
		}
	}()
	return body()
}

// Try runs body, and gives the exception that it raised, or nil.
func Try(body func()) (raised *Exception) {
	f := top
	defer func() {
		if p := recover(); p != nil {
			raised = unwind(p, f)
			retreat(f, raised)
		}
	}()
	body()
	return nil
}

// catching is Try for one class of exceptions.
func catching(class *Type, body func()) *Exception {
	e := Try(body)
	if e != nil && !e.Is(class) {
		panic(e)
	}
	return e
}

// unwind adds the frames above base to the traceback of what was panicked.
func unwind(p any, base *Frame) *Exception {
	e, ok := p.(*Exception)
	if !ok {
		e = fromGoPanic(p)
	}
	for f := top; f != base && f != nil; f = f.back {
		if f.fn != nil && f != e.reraisedIn {
			e.traceback = &traceback{fn: f.fn, line: f.Line, next: e.traceback}
		}
	}
	e.reraisedIn = nil
	return e
}

// fromGoPanic words the failure of a builtin that was given what it did not expect.
func fromGoPanic(p any) *Exception {
	if _, ok := p.(*runtime.TypeAssertionError); ok {
		return Errorf(TypeError, "bad argument type for built-in operation")
	}
	if err, ok := p.(error); ok && strings.Contains(err.Error(), "len out of range") {
		return NewError(MemoryError)
	}
	return Errorf(SystemError, "a built-in operation failed; this is a fault in Joulebox: %v", p)
}

func callerGlobals() *Dict {
	for f := top; f != nil; f = f.back {
		if f.fn != nil {
			return f.fn.globals
		}
	}
	return nil
}

var frameType = NewType("frame").final()

func (*Frame) Type() *Type { return frameType }

// observe gives a program the nearest frame of a function, or None. Neither it nor those below it are reused.
func observe(f *Frame) (nearest V) {
	for nearest = None; f != nil; f = f.back {
		if f.fn != nil && nearest == None {
			nearest = f
		}
		if f.isObserved {
			if nearest != None {
				break
			}
		} else if f.isObserved = true; f.back != nil {
			f.back.next = nil
		}
	}
	return nearest
}

func init() {
	frameType.Getter("f_code", func(v V) V { return v.(*Frame).fn.code })
	frameType.Getter("f_lineno", func(v V) V { return I(v.(*Frame).Line) })
	frameType.Getter("f_back", func(v V) V {
		if v.(*Frame).isOfTraceback {
			panic(Errorf(AttributeError, "the frame of a traceback has no f_back; follow tb_next from the start of the traceback"))
		}
		return observe(v.(*Frame).back)
	})
	frameType.Getter("f_globals", func(v V) V { return v.(*Frame).fn.globals })
	frameType.Getter("f_builtins", func(V) V { return builtins.Dict })
	frameType.Getter("f_lasti", func(V) V { return I(-1) })
	frameType.Getter("f_locals", func(v V) V {
		if fn := v.(*Frame).fn; fn.code == fn.code.Unit.body {
			return fn.globals
		}
		panic(Errorf(AttributeError, "the frame of a translated function has no f_locals"))
	})
	frameType.Def("clear()", func(a []V) V {
		if f := a[0].(*Frame); f.isOfTraceback {
			clear(f.variables)
			alert(briefly)
		}
		return None
	})
}
