package py

import "strings"

// A generator that is dropped half way is closed. If a for loop made it and leaves early, that is known at once.
// Otherwise it is a mortal, which the collector must find.

// LoopCallee is a callee whose result nothing but a for loop will hold.
type LoopCallee struct{ Callee }

func ForLoop(fn V) LoopCallee { return LoopCallee{Callee{fn: fn}} }

func (c Callee) ForLoop() LoopCallee { return LoopCallee{c} }

func (c LoopCallee) Call(args ...V) V { return c.claim(c.Callee.Call(args...)) }

func (c LoopCallee) CallKw(names []*Str, args ...V) V {
	return c.claim(c.Callee.CallKw(names, args...))
}

// claim marks a generator that the call itself made. Any other callee may have kept what it returned.
func (c LoopCallee) claim(result V) V {
	if g := generatorOf(result); g != nil {
		fn := c.fn
		if m, ok := fn.(*Method); ok {
			fn = m.Fn
		}
		g.unshared = fn == V(g.fn)
	}
	return result
}

// LeaveLoop runs when break or return leaves a loop over the result of a LoopCallee.
func LeaveLoop(iterator V) {
	if g := generatorOf(iterator); g != nil {
		if g.unshared && (g.fn.code.HasHandlers || g.delegate != nil) {
			g.drop()
		}
		if !g.fn.code.Unit.isLibrary() {
			Unsettle() // It may have held others.
		}
	}
}

// drop is what CPython does when the last reference goes.
func (g *generator) drop() {
	if g.running {
		return // at exit, in a daemon thread
	}
	e := Try(func() {
		loop, isLoaded := Loaded("asyncio._loop").(*Module)
		if g.class != asyncGeneratorType || !isLoaded || !Truth(CallMethod(loop, "close_dropped", g)) {
			g.close()
		}
	})
	if e != nil {
		Unraisable("Exception ignored in", g, e)
	}
}

// open makes a mortal of a generator that has just been suspended in a try or with statement.
func (g *generator) open() {
	driver := &Code{Unit: &Unit{}}
	if top.fn != nil {
		driver = top.fn.code
	}
	switch {
	case g.class == CoroutineType || driver.Unit.Name == "contextlib" || strings.HasPrefix(driver.Unit.Name, "_pytest"):
		g.mortal = newMortal(g, "", attended)
	case g.unshared && driver.Kind&(GeneratorCode|AsyncGeneratorCode) == 0:
		g.mortal = newMortal(g, "", looped)
	default:
		g.mortal = newMortal(g, "", loose)
	}
}

func (g *generator) end() {
	if g.body = nil; g.mortal != nil {
		g.mortal.forget()
	}
}

// takeAsyncGenerators gives the suspended ones that have something to clean up, oldest first, and forgets them.
func takeAsyncGenerators([]V) V {
	taken := NewList()
	for _, m := range allMortals() {
		if v, _ := m.value(); v.Type() == asyncGeneratorType {
			ListAppend(taken, v)
			m.forget()
		}
	}
	return taken
}
