package py

import "strings"

// A generator that is dropped half way is closed. If it was made for a loop, or for a builtin such as next, that is
// known at once: the frame claims it, and releases it when the loop or the call ends. Otherwise it is a mortal, which
// the collector must find. Claims.java writes the calls.
//
// A claim has a label of its function, and so has a handler. Of two that are nested, the inner has the greater label.

// Claimant is a callee whose result the program cannot get hold of.
type Claimant struct {
	Callee
	label int
}

func Claim(label int, fn V) Claimant { return Claimant{Callee{fn: fn}, label} }

func (c Callee) Claim(label int) Claimant { return Claimant{c, label} }

func (c Claimant) Call(args ...V) V { return c.claim(c.Callee.Call(args...)) }

func (c Claimant) CallKw(names []*Str, args ...V) V {
	return c.claim(c.Callee.CallKw(names, args...))
}

// claim takes a generator that the call itself made. Any other callee may have kept what it returned.
func (c Claimant) claim(result V) V {
	g := generatorOf(result)
	if g == nil || !program.KeepsLocals && !g.fn.code.HasHandlers {
		return result
	}
	fn := c.fn
	if m, ok := fn.(*Method); ok {
		fn = m.Fn
	}
	if fn == V(g.fn) || fn == g.maker {
		claims := top.claimed()
		g.label, g.nextClaim, *claims = c.label, *claims, g
		g.isAttended = top.fn.code.Kind&(GeneratorCode|AsyncGeneratorCode) == 0 || top.gen.isAttended
	}
	return result
}

// ClaimIterator gives an iterable, or its iterator if __iter__ is a generator function.
//
//go:noinline
func ClaimIterator(label int, iterable V) V {
	if o, ok := iterable.(*Object); ok && o.native == nil {
		if hook, ok := o.Type().Lookup(sIter).(*Function); ok && hook.code.Kind == GeneratorCode {
			return Claim(label, hook).Call(o)
		}
	}
	return iterable
}

// claimed gives the head of the list of a call's claims, newest first.
func (f *Frame) claimed() **generator {
	if f.fn.code.Kind != 0 {
		return &f.gen.claims
	}
	return &f.claims
}

// Release ends the claims with a label, and those inside them.
//
//go:noinline
func (f *Frame) Release(label int) { release(f.claimed(), label) }

// Released is Release after an expression.
//
//go:noinline
func (f *Frame) Released(label int, result V) V {
	release(f.claimed(), label)
	return result
}

func release(claims **generator, label int) {
	for g := *claims; g != nil && g.label >= label; g = *claims {
		*claims, g.nextClaim = g.nextClaim, nil
		g.abandon()
	}
}

func (g *generator) abandon() {
	if g.body == nil {
		return
	}
	alert(briefly) // It may have held others.
	if g.handler != 0 || g.delegate != nil || g.class == asyncGeneratorType && g.claims != nil {
		g.drop()
	} else {
		g.end()
	}
}

// drop is what CPython does when the last reference goes.
func (g *generator) drop() {
	if g.running {
		return // at exit, in a daemon thread
	}
	e := Try(func() {
		if finalizer := asyncgenHook(1); g.class == asyncGeneratorType && finalizer != None {
			Call(finalizer, g)
		} else {
			g.close()
		}
	})
	if e != nil {
		Unraisable("Exception ignored in", g, e)
	}
}

// open makes a mortal of a generator that has just been suspended in a try or with statement.
func (g *generator) open() {
	g.mortal = newMortal(g, "")
	if g.isAttended || g.class == CoroutineType || top.fn != nil && strings.HasPrefix(top.fn.code.Unit.Name, "_pytest") {
		return
	} else if g.fn.code.OnlyReads {
		g.mortal.guard(quiet)
	} else {
		g.mortal.guard(Loud)
	}
}

func (g *generator) end() {
	g.body, g.variables = nil, nil
	g.mortal.forget()
	release(&g.claims, 0)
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
