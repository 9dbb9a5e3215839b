package py

// asyncStep is an awaitable that runs an asynchronous generator to its next yield, or a coroutine to its end.
type asyncStep struct {
	gen               *generator
	sent              V
	thrown            *Exception
	otherwise         V // the default of anext
	closing, finished bool
}

var asyncStepType = NewType("async_generator_asend").final()

func (*asyncStep) Type() *Type { return asyncStepType }

func (s *asyncStep) resume(sent V, thrown *Exception) (v V, done bool) {
	g := s.gen
	if g.class == CoroutineType {
		return g.resume(sent, thrown)
	}
	if s.finished {
		panic(Errorf(RuntimeError, "cannot reuse already awaited __anext__()/asend()"))
	}
	if s.sent != nil && thrown == nil {
		sent, thrown = s.sent, s.thrown
	}
	s.sent = nil
	raised := Try(func() { v, done = g.resume(sent, thrown) })
	if raised == nil && !done && g.delegate != nil {
		return v, false
	}
	s.finished = true
	switch {
	case s.closing && (done || raised != nil && (raised.Is(GeneratorExit) || raised.Is(StopAsyncIteration))):
		return None, true
	case raised != nil:
		panic(raised)
	case s.closing:
		panic(Errorf(RuntimeError, "async generator ignored GeneratorExit"))
	case done && s.otherwise != nil:
		return s.otherwise, true
	case done:
		panic(NewError(StopAsyncIteration))
	}
	return v, true
}

func AsyncIter(v V) V {
	if it := callSpecial(v, sAiter); it != nil {
		return it
	}
	panic(Errorf(TypeError, "'async for' requires an object with __aiter__ method, got %s", TypeName(v)))
}

// AsyncNext gives the awaitable for one round of an "async for".
func AsyncNext(it V) V {
	if next := callSpecial(it, sAnext); next != nil {
		return next
	}
	panic(Errorf(TypeError, "'%s' object is not an async iterator", TypeName(it)))
}

// AsyncReceived is Received, with nil for the end of an "async for".
func (f *Frame) AsyncReceived() V {
	if e := f.gen.thrown; e != nil && e.Is(StopAsyncIteration) {
		f.gen.thrown = nil
		return nil
	}
	return f.Received()
}

// anextOr is anext with a default.
func anextOr(it, otherwise V) V {
	next := AsyncNext(it)
	if s, ok := next.(*asyncStep); ok {
		s.otherwise = otherwise
		return s
	}
	code := &Code{Name: "anext", Unit: &Unit{File: "<joulebox>"}}
	return &generator{class: CoroutineType, fn: &Function{code: code}, body: func(f *Frame) V {
		if f.At == 0 {
			return f.Await(1, next)
		}
		if v := f.AsyncReceived(); v != nil {
			return v
		}
		return otherwise
	}}
}

// asyncgenHook gives the current thread's firstiter, for 0, or finalizer.
func asyncgenHook(which int) V {
	if hooks, ok := sys.Dict.GetStr("_asyncgen_hooks").(*Tuple); ok {
		return hooks.Items[which]
	}
	return None
}

func defineAsyncgenHooks(m *Module) {
	m.Set("_asyncgen_hooks", None)
	m.Def("get_asyncgen_hooks()", func([]V) V {
		return NewRecord("builtins.asyncgen_hooks", "firstiter finalizer", asyncgenHook(0), asyncgenHook(1))
	})
	m.Def("set_asyncgen_hooks(firstiter=, finalizer=)", func(a []V) V {
		hooks := []V{a[0], a[1]}
		for i, name := range []string{"firstiter", "finalizer"} {
			if hooks[i] == nil {
				hooks[i] = asyncgenHook(i)
			} else if hooks[i] != None && !IsCallable(hooks[i]) {
				panic(Errorf(TypeError, "callable %s expected, got %s", name, TypeName(hooks[i])))
			}
		}
		m.Set("_asyncgen_hooks", &Tuple{hooks})
		return None
	})
}

// stepped gives an asynchronous generator of which a step is wanted, and tells firstiter of the first.
func stepped(v V) *generator {
	g := v.(*generator)
	if g.at == 0 && g.body != nil && !g.running && asyncgenHook(0) != None {
		Call(asyncgenHook(0), g)
	}
	return g
}

func init() {
	CoroutineType.Def("__await__()", func(a []V) V { return &asyncStep{gen: a[0].(*generator)} })
	defineResumption(asyncStepType, func(self, sent V, thrown *Exception) (V, bool) {
		return self.(*asyncStep).resume(sent, thrown)
	})
	asyncStepType.Def("__await__()", func(a []V) V { return a[0] })
	asyncStepType.Def("close()", func(a []V) V {
		s := a[0].(*asyncStep)
		if s.finished = true; s.gen.class == CoroutineType {
			s.gen.close()
		}
		return None
	})
	t := asyncGeneratorType
	t.Def("__aiter__()", func(a []V) V { return a[0] })
	t.Def("__anext__()", func(a []V) V { return &asyncStep{gen: stepped(a[0]), sent: None} })
	t.Def("asend(value, /)", func(a []V) V { return &asyncStep{gen: stepped(a[0]), sent: a[1]} })
	t.Def("athrow(type, value=, traceback=, /)", func(a []V) V {
		return &asyncStep{gen: stepped(a[0]), sent: None, thrown: thrownBy(a[1:])}
	})
	t.Def("aclose()", func(a []V) V {
		return &asyncStep{gen: stepped(a[0]), sent: None, thrown: NewError(GeneratorExit), closing: true}
	})
}
