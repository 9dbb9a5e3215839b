package py

// Go frees a value after its last use, and Python after its last name. In a program that could tell the two apart
// (Program.KeepsLocals), a function keeps its variables in its frame, where a search can see them too.

// Variables gives the place for those of a call. All are nil until Return or Leave, or an exception, clears them again.
func (f *Frame) Variables(n int) []V {
	if n > len(f.variables) {
		f.variables = make([]V, 2*n)
	}
	f.bound = n
	return f.variables
}

// Keeping gives its variables to a generator that has just been made.
func Keeping(variables []V, suspended V) V {
	g := generatorOf(suspended)
	if g.variables = variables; g.fn.code.CleansUp {
		alert(briefly) // It may be about to replace one of its kind.
	}
	return suspended
}

// Leave ends a call whose caller holds the arguments out of sight: one of the library's, or of __init__.
func (f *Frame) Leave(result V) V {
	// For so few, a loop beats clear, into which the compiler would turn a range.
	for i := 0; i < f.bound; i++ {
		f.variables[i] = nil
	}
	f.bound = 0
	return result
}

// Return ends any other call, and finalises what only its variables held.
//
//go:noinline
func (f *Frame) Return(result V) V {
	if f.Leave(nil); alertness > 0 || f.isOrigin {
		if f.isOrigin {
			alert(briefly)
		}
		f.isOrigin = false
		settleWith(result)
	}
	return result
}

// retreat pops the frames above one, which an exception has left. Its traceback takes over their variables.
func retreat(to *Frame, e *Exception) {
	var abandoned []*generator
	for f := top; f != to && f != nil; f = f.back {
		for ; f.claims != nil; f.claims = f.claims.nextClaim {
			abandoned = append(abandoned, f.claims)
		}
		if f.bound > 0 && len(wardsAt) > 0 && e.traceback != nil {
			e.traceback.variables = append(e.traceback.variables, f.variables[:f.bound]...)
			alert(briefly)
		}
		f.Leave(nil)
	}
	top = to
	for _, g := range abandoned {
		g.abandon()
	}
}

// OtherStacks gives the innermost frame of each thread but the current one. The module _thread replaces it.
var OtherStacks = func() []*Frame { return nil }

func allStacks() []*Frame { return append([]*Frame{top}, OtherStacks()...) }

// tidyStacks is for the collector. Frames are reused, and still point at what earlier calls used.
func tidyStacks() {
	for _, f := range allStacks() {
		for f.next = nil; f != nil; f = f.back {
			if f.Caught = nil; f.fn == nil || f.fn.code.Kind == 0 {
				f.gen, f.own = nil, nil
			}
		}
	}
}
