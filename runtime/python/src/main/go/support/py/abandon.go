package py

import (
	"cmp"
	"maps"
	"slices"
)

// Without reference counts, an abandoned generator is closed in the two cases where it is known to be abandoned: a for
// loop that made it leaves early, or the event loop shuts down.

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
	if g, ok := result.(*plainGenerator); ok {
		fn := c.fn
		if m, ok := fn.(*Method); ok {
			fn = m.Fn
		}
		g.unshared = fn == V(g.fn)
	}
	return result
}

// LeaveLoop runs when break or return leaves a loop over the result of a LoopCallee.
func LeaveLoop(it Iterator) {
	g, ok := it.(*plainGenerator)
	if !ok || !g.unshared || !g.fn.code.HasHandlers && g.delegate == nil {
		return
	}
	if e := Try(g.close); e != nil {
		CallMethod(GetAttr(Import("sys"), "stderr"), "write", NewStr("Exception ignored in: "+Repr(g)+"\n"+formatException(e)))
	}
}

var (
	// openAsyncGenerators has the unfinished ones that may have something to clean up, each with its serial number.
	openAsyncGenerators = map[*generator]int{}
	asyncGeneratorsMade int
)

func trackAsyncGenerator(g *generator) V {
	if g.fn.code.HasHandlers {
		asyncGeneratorsMade++
		openAsyncGenerators[g] = asyncGeneratorsMade
	}
	return g
}

// takeAsyncGenerators gives the suspended ones, oldest first, and forgets them.
func takeAsyncGenerators([]V) V {
	var taken []V
	byAge := func(a, b *generator) int { return cmp.Compare(openAsyncGenerators[a], openAsyncGenerators[b]) }
	for _, g := range slices.SortedFunc(maps.Keys(openAsyncGenerators), byAge) {
		if g.at != 0 {
			taken = append(taken, g)
			delete(openAsyncGenerators, g)
		}
	}
	return &List{taken}
}
