package py

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Without reference counts, an abandoned generator is closed where it is known to be abandoned: a for loop that made it
// leaves early, the event loop shuts down, or the program ends. An object's __del__ runs only then.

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
	g.abandon()
}

func (g *generator) abandon() {
	if e := Try(g.close); e != nil {
		Unraisable("Exception ignored in", g, e)
	}
}

// mostHeld is small, since what is held until exit keeps its data and its open files from the collector.
const mostHeld = 8

var (
	// openGenerators counts those that are open, of which heldGenerators are closed at exit.
	openGenerators int
	heldGenerators []*generator
)

func (g *generator) setOpen(isOpen bool) {
	if g.class != GeneratorType || g.fn.code.Unit.isLibrary() {
		return
	}
	if g.isOpen = isOpen; !isOpen {
		openGenerators--
		if i := slices.Index(heldGenerators, g); i >= 0 {
			heldGenerators = slices.Delete(heldGenerators, i, i+1)
		}
	} else if openGenerators++; len(heldGenerators) < mostHeld {
		heldGenerators = append(heldGenerators, g)
	}
}

func closeOpenGenerators() {
	for _, g := range slices.Clone(heldGenerators) {
		// One that is running belongs to a daemon thread.
		if !g.running {
			g.abandon()
		}
	}
	if lost := openGenerators - len(heldGenerators); lost > 0 {
		report(fmt.Sprintf("RuntimeWarning: %d unfinished generator(s) never left a try or with statement; "+
			"call close() on a generator that is not read to its end\n", lost))
	}
}

var (
	heldObjects []*Object
	// lostObjects counts the others that have a __del__, by the name of the class.
	lostObjects = map[string]int{}
)

func holdForExit(o *Object) *Object {
	if len(heldObjects) < mostHeld {
		heldObjects = append(heldObjects, o)
	} else {
		lostObjects[o.Type().dottedName()]++
	}
	return o
}

func finaliseObjects() {
	for _, o := range heldObjects {
		if e := Try(func() { callSpecial(o, Intern("__del__")) }); e != nil {
			Unraisable("Exception ignored in", o.Type().Lookup(Intern("__del__")), e)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(lostObjects)) {
		report(fmt.Sprintf("RuntimeWarning: __del__ was not called for %d object(s) of %s; close them explicitly\n",
			lostObjects[class], class))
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
