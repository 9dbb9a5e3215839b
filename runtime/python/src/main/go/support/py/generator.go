package py

import "fmt"

// generator is the suspended body of a generator, a coroutine or an asynchronous generator. It is a state machine
// and not a goroutine, so one that is dropped half way is collected like any value.
type generator struct {
	class             *Type
	fn                *Function
	body              func(*Frame) V // nil once finished
	at, handler, line int
	own               *Exception
	// delegate is what a "yield from" or an "await" is waiting for.
	delegate           V
	sent               V
	thrown             *Exception
	running, suspended bool
	isAttended         bool    // a claim or a with statement will finish it
	mortal             *mortal // once it has been suspended in a try or with statement
	variables          []V
	// claims are the body's own. label and nextClaim are of the claim on this generator, which maker handed over.
	claims, nextClaim *generator
	label             int
	maker             V
}

// plainGenerator is the one kind that is an Iterator.
type plainGenerator struct{ generator }

var (
	GeneratorType      = NewType("generator").final()
	CoroutineType      = NewType("coroutine").final()
	asyncGeneratorType = NewType("async_generator").final()
)

func (g *generator) Type() *Type { return g.class }

func generatorOf(v V) *generator {
	if plain, ok := v.(*plainGenerator); ok {
		return &plain.generator
	}
	g, _ := v.(*generator)
	return g
}

// Suspend ends the call of a generator function, with the body that its first resumption starts.
//
//go:noinline
func (f *Frame) Suspend(body func(*Frame) V) V {
	code := f.fn.code
	switch code.Kind {
	case CoroutineCode:
		return &generator{class: CoroutineType, fn: f.fn, body: body, line: code.Line}
	case AsyncGeneratorCode:
		return &generator{class: asyncGeneratorType, fn: f.fn, body: body, line: code.Line}
	}
	return &plainGenerator{generator{class: GeneratorType, fn: f.fn, body: body, line: code.Line}}
}

// Yield gives what the body returns in order to yield v, and to go on at a label.
func (f *Frame) Yield(at int, v V) V {
	f.gen.at, f.gen.suspended = at, true
	return v
}

// YieldFrom is Yield for all that an iterable yields.
func (f *Frame) YieldFrom(at int, iterable V) V {
	if generatorOf(iterable) == nil {
		iterable = iterObject(iterable)
	}
	f.gen.delegate = iterable
	return f.Yield(at, None)
}

func (f *Frame) Await(at int, v V) V {
	f.gen.delegate = awaitable(v)
	return f.Yield(at, None)
}

func awaitable(v V) V {
	if g := generatorOf(v); g != nil && g.class == CoroutineType {
		return v
	}
	// types.coroutine marks a generator function so.
	if g, ok := v.(*plainGenerator); ok && g.fn.dict.GetStr("_is_coroutine") != nil {
		return v
	}
	if iterator := callSpecial(v, sAwait); iterator != nil {
		return iterator
	}
	panic(Errorf(TypeError, "object %s can't be used in 'await' expression", TypeName(v)))
}

// Received is the value of the yield or await at which the body goes on.
//
//go:noinline
func (f *Frame) Received() V {
	if e := f.gen.thrown; e != nil {
		f.gen.thrown = nil
		panic(e)
	}
	return f.gen.sent
}

func (g *generator) kind() string {
	if g.class == asyncGeneratorType {
		return "async generator"
	}
	return g.class.Name
}

// resume runs until the next yield, or gives the result and done.
func (g *generator) resume(sent V, thrown *Exception) (v V, done bool) {
	switch {
	case g.running:
		panic(Errorf(ValueError, "%s already executing", g.kind()))
	case thrown != nil && (g.body == nil || g.at == 0):
		g.end()
		panic(thrown)
	case g.body == nil && g.class == CoroutineType:
		panic(Errorf(RuntimeError, "cannot reuse already awaited coroutine"))
	case g.body == nil:
		return None, true
	case g.at == 0 && !IsNone(sent):
		panic(Errorf(TypeError, "can't send non-None value to a just-started %s", g.kind()))
	}
	if u := g.fn.code.Unit; u.isShared {
		defer u.use(u.use(g.fn.globals))
	}
	f := push(g.fn)
	if f.gen, f.Line, f.handler, f.own = g, g.line, g.handler, g.own; g.own != nil {
		f.handling = g.own
	}
	g.running, g.sent, g.thrown = true, sent, thrown
	defer func() {
		if g.running {
			g.fail(recover(), f)
		}
	}()
	if g.delegate != nil || g.fn.code.HasHandlers {
		v = g.run(f)
	} else {
		f.At, g.suspended = g.at, false
		if v = g.body(f); g.delegate != nil {
			g.sent = None
			v = g.run(f)
		}
	}
	g.running, g.line, g.handler, g.own = false, f.Line, f.handler, f.own
	if top = f.back; !g.suspended {
		g.end()
		return v, true
	} else if g.handler != 0 && g.mortal == nil && g.fn.code.CleansUp {
		g.open()
	}
	return v, false
}

func (g *generator) run(f *Frame) (v V) {
	for {
		if g.delegate != nil {
			var done bool
			if inner, ok := g.delegate.(*plainGenerator); ok && g.class == GeneratorType && g.thrown == nil && f.handler == 0 {
				v, done = inner.resume(g.sent, nil) // Nothing in the body could catch what this raises.
			} else {
				g.thrown = Try(func() { v, done = step(g.delegate, g.sent, g.thrown) })
			}
			if g.thrown == nil && !done {
				return v
			}
			g.delegate, g.sent = nil, v
		}
		f.At, g.suspended = g.at, false
		if v = nil; !g.fn.code.HasHandlers {
			v = g.body(f)
		}
		for v == nil {
			v = f.attempt(func() V { return g.body(f) })
		}
		if g.delegate == nil {
			return v
		}
		g.sent = None
	}
}

func (g *generator) fail(p any, f *Frame) {
	g.running, g.delegate = false, nil
	e := unwind(p, f.back)
	retreat(f.back, e)
	g.end()
	if e.Is(StopIteration) || e.Is(StopAsyncIteration) && g.class == asyncGeneratorType {
		replacement := Errorf(RuntimeError, "%s raised %s", g.kind(), e.Type().Name)
		replacement.cause, replacement.context, replacement.suppressContext = e, e, true
		e = replacement
	}
	panic(e)
}

// step passes a value or an exception on to a delegate.
func step(delegate, sent V, thrown *Exception) (v V, done bool) {
	if thrown != nil && thrown.Is(GeneratorExit) {
		if closer := LookupAttr(delegate, "close"); closer != nil {
			Call(closer)
		}
		panic(thrown)
	}
	if g := generatorOf(delegate); g != nil {
		return g.resume(sent, thrown)
	}
	if s, ok := delegate.(*asyncStep); ok {
		return s.resume(sent, thrown)
	}
	if it, ok := delegate.(Iterator); ok && thrown == nil && sent == None {
		v = it.Next()
		return orNone(v), v == nil
	}
	stop := catching(StopIteration, func() {
		if thrown == nil && sent == None {
			v = CallMethod(delegate, "__next__")
		} else if thrown == nil {
			v = CallMethod(delegate, "send", sent)
		} else if throw := LookupAttr(delegate, "throw"); throw != nil {
			v = Call(throw, thrown)
		} else {
			panic(thrown)
		}
	})
	if stop != nil {
		return orNone(stop.field("value")), true
	}
	return v, false
}

func (g *plainGenerator) Next() V {
	if v, done := g.resume(None, nil); !done {
		return v
	}
	return nil
}

func (g *generator) close() {
	if g.body == nil {
		return
	}
	done := true
	catching(GeneratorExit, func() { _, done = g.resume(None, NewError(GeneratorExit)) })
	if !done {
		panic(Errorf(RuntimeError, "%s ignored GeneratorExit", g.kind()))
	}
}

// yielded turns the end of a resumption into StopIteration.
func yielded(v V, done bool) V {
	if !done {
		return v
	} else if v == None {
		panic(NewError(StopIteration))
	}
	panic(NewError(StopIteration, v))
}

// thrownBy reads the arguments (type, value, traceback) of throw.
func thrownBy(a []V) *Exception {
	v := a[0]
	if _, isInstance := a[1].(*Exception); isInstance {
		v = a[1]
	} else if Given(a[1]) {
		v = Call(v, a[1])
	}
	e := asException(v)
	if Given(a[2]) {
		e.setTraceback(a[2])
	}
	return e
}

// defineResumption gives a class send and throw, and __next__ if it is an iterator.
func defineResumption(t *Type, resume func(self, sent V, thrown *Exception) (V, bool)) {
	t.Def("send(value, /)", func(a []V) V { return yielded(resume(a[0], a[1], nil)) })
	t.Def("throw(type, value=, traceback=, /)", func(a []V) V { return yielded(resume(a[0], None, thrownBy(a[1:]))) })
	if t != CoroutineType {
		t.Def("__iter__()", func(a []V) V { return a[0] })
		t.Def("__next__()", func(a []V) V { return yielded(resume(a[0], None, nil)) })
	}
}

func init() {
	for _, t := range []*Type{GeneratorType, CoroutineType} {
		defineResumption(t, func(self, sent V, thrown *Exception) (V, bool) { return generatorOf(self).resume(sent, thrown) })
		t.Def("close()", func(a []V) V { generatorOf(a[0]).close(); return nil })
	}
	for i, t := range []*Type{GeneratorType, CoroutineType, asyncGeneratorType} {
		prefix := []string{"gi_", "cr_", "ag_"}[i]
		t.Getter("__name__", func(v V) V { return NewStr(generatorOf(v).fn.name) })
		t.Getter("__qualname__", func(v V) V { return NewStr(generatorOf(v).fn.qualname) })
		t.Getter(prefix+"running", func(v V) V { return Bool(generatorOf(v).running) })
		t.Getter(prefix+"suspended", func(v V) V {
			g := generatorOf(v)
			return Bool(g.body != nil && g.at != 0 && !g.running)
		})
		t.Getter(prefix+[]string{"yieldfrom", "await", "await"}[i], func(v V) V { return generatorOf(v).delegate })
		t.Generic()
		t.Getter(prefix+"code", func(v V) V { return generatorOf(v).fn.code })
		t.Getter(prefix+"frame", func(v V) V {
			if g := generatorOf(v); g.body != nil {
				return &Frame{fn: g.fn, Line: g.line}
			}
			return None
		})
		t.Def("__repr__()", func(a []V) V {
			return NewStr(fmt.Sprintf("<%s object %s at %#x>", t.Name, generatorOf(a[0]).fn.qualname, address(a[0])))
		})
	}
}
