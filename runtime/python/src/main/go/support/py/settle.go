package py

import (
	"runtime"
	"unsafe"
)

// There are no reference counts, so only a collection shows that an object has been dropped. This file chooses when to
// run one: where a program is likely to have dropped a mortal, or is about to look. That needs a program whose variables
// live as long as Python's do (Program.KeepsLocals); Lifetimes.java writes the calls into such a one.
//
// The cost has two bounds, neither of which depends on a clock. A place in the program that has asked often enough is
// passed over, so a hot loop costs little, and straight code is always served. And all collections share an allowance.

// An occasion is a kind of reason to collect.
type occasion struct {
	// A place is passed over after so many collections in a row that found nothing, or so many in all that did.
	patience, mostFinds int
	// A guess draws on a small allowance. A question is still served after 2, 4, 8... askings, so a wait for it ends.
	isGuess, isQuestion bool
	onlyOfLoops         bool
}

var (
	onQuestion = &occasion{patience: 16, mostFinds: 256, isQuestion: true}
	onDrop     = &occasion{patience: 4, mostFinds: 256}
	onLeaving  = &occasion{patience: 2, mostFinds: 64}
	onCatch    = &occasion{patience: 2, mostFinds: 64, onlyOfLoops: true}
	onLook     = &occasion{patience: 2, mostFinds: 64, isGuess: true}
	onPath     = &occasion{patience: 2, mostFinds: 1 << 30, isGuess: true}
)

// Costs are in bytes of live heap, of which the collector marks one or two gigabytes in a second.
const (
	allowance, allowanceForGuesses = 2 << 30, 64 << 20
	// The allowance grows by this part of what the program allocates.
	allocatedPerEarned = 8
	// A collection of an empty heap costs this much. One that costs more than one try counts as several against its place.
	leastCost, costOfOneTry = 512 << 10, 8 << 20
	// A finaliser's own mortals are found by the next collection.
	mostRounds = 16
)

type site struct{ asked, misses, finds int }

var (
	sites                 = map[uint64]*site{}
	spent, spentOnGuesses int
	isCollecting          bool
	// lastQuestion is the place and the turn of the last one. Nothing is dropped between two in one statement.
	lastQuestion [2]uint64
	// unsettled is the deepest level of the stack at which the end of a statement may have dropped a new mortal.
	unsettled = -1
)

// WeakReferences is filled in by the module _weak.
var WeakReferences struct {
	// Bury runs the callbacks of those that have died, and counts the dead.
	Bury func() int
	// Pin applies the function Pin to their objects.
	Pin func(isPinned bool)
	// Callbacks counts those with a callback that the program could notice.
	Callbacks int
}

func hasLoose() bool { return inCustody[loose]+WeakReferences.Callbacks > 0 }

// Unsettle asks for a collection at the end of the statement, and then of each statement that called it.
func Unsettle() {
	unsettled = max(unsettled, top.depth)
	Reconsider()
}

// Settle ends a statement that has a call in it.
func (f *Frame) Settle() {
	if f.depth <= unsettled {
		settle()
	}
}

// While an exception is handled, CPython's traceback holds the variables of the calls that it ended.
func settle() {
	if !hasLoose() && inCustody[looped] == 0 {
		unsettled = -1
	} else if top.handling == nil {
		unsettled = top.depth - 1
		consider(onLeaving, 0)
	}
}

// Dropped follows a statement whose purpose is to let go of a variable's value.
//
//go:noinline
func Dropped() {
	if Reconsider(); hasLoose() {
		consider(onDrop, 0)
	}
}

// Look comes before a statement that prints or asserts, and after one that takes something out of a container.
//
//go:noinline
func Look() {
	if Reconsider(); hasLoose() && top.handling == nil {
		consider(onLook, 0)
	}
}

// LookAtFiles comes before each use of a path.
func LookAtFiles() {
	if hasLoose() && top.handling == nil {
		consider(onPath, 0)
	}
}

// Unwound starts a handler. The exception may have left a loop over a generator.
//
//go:noinline
func (f *Frame) Unwound() {
	if inCustody[looped] > 0 {
		consider(onCatch, f.At)
		Unsettle()
	}
}

// Consult comes before the answer to a question about weak references.
func Consult() { consider(onQuestion, 0) }

// Reconsider says that the next question is not the last one again.
func Reconsider() { lastQuestion[0] = 0 }

// siteKey tells places apart by the innermost calls of the program, so a helper counts once for each use.
func siteKey(why *occasion, label int) uint64 {
	key := uint64(uintptr(unsafe.Pointer(why))) + uint64(label)<<40
	for f, wanted := top, 3; f != nil && wanted > 0; f = f.back {
		if f.fn != nil && !f.fn.code.Unit.isLibrary() {
			key = mix(key^uint64(address(f.fn.code)), uint64(f.Line)^hashSecret)
			wanted--
		}
	}
	return key
}

func consider(why *occasion, label int) {
	if isCollecting || !program.KeepsLocals {
		return
	}
	key := siteKey(why, label)
	if question := [2]uint64{key, uint64(Turns)}; why.isQuestion {
		if question == lastQuestion {
			return
		}
		lastQuestion = question
	}
	s := sites[key]
	if s == nil {
		s = &site{}
		sites[key] = s
	}
	s.asked++
	isFresh := s.misses < why.patience && s.finds < why.mostFinds
	isRetry := why.isQuestion && s.asked&(s.asked-1) == 0 && spent < allowance/2
	if (isFresh || isRetry) && (!why.isGuess || spentOnGuesses < allowanceForGuesses) {
		exclusively(func() { s.collect(why) })
	}
}

func (s *site) collect(why *occasion) {
	cost, found := collectOnce(why)
	weight := 1 + cost/costOfOneTry
	if found == 0 {
		s.misses += weight
		spentOnGuesses += cost * boolToInt(why.isGuess)
		return
	}
	// A program that drops things may do so again.
	s.finds, s.misses, spentOnGuesses = s.finds+weight*weight, 0, max(spentOnGuesses-4*cost, 0)
	for round := 1; found > 0 && round < mostRounds; round++ {
		_, found = collectOnce(why)
	}
}

func exclusively(body func()) {
	if !isCollecting {
		isCollecting = true
		defer func() { isCollecting = false }()
		body()
	}
}

// collectOnce does nothing if the allowance is used up.
func collectOnce(why *occasion) (cost, found int) {
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); spent > allowance+int(stats.TotalAlloc)/allocatedPerEarned {
		return 0, 0
	}
	// A program that uses gc may count on cycles to last until it calls collect.
	if pin := WeakReferences.Pin; pin != nil && Loaded("gc") != nil {
		pin(true)
		mark()
		pin(false)
	} else {
		mark()
	}
	runtime.ReadMemStats(&stats)
	cost = leastCost + int(stats.HeapAlloc)
	spent += cost
	return cost, bury(why.onlyOfLoops)
}

// CollectAll is gc.collect, which has no allowance. It counts the mortals and the weak references that died.
func CollectAll() (count int) {
	mark()
	exclusively(func() {
		for range mostRounds * mostRounds {
			found := bury(false)
			if count += found; found == 0 {
				return
			}
			mark()
		}
	})
	return count
}

func mark() {
	for _, m := range newest {
		m.letGo()
	}
	// Frames are reused, and still point at what earlier calls used.
	top.next = nil
	for f := top; f != nil; f = f.back {
		if f.Caught = nil; f.fn == nil || f.fn.code.Kind == 0 {
			f.gen, f.own = nil, nil
		}
	}
	runtime.GC()
}

func bury(onlyOfLoops bool) int {
	count := buryMortals(onlyOfLoops)
	if WeakReferences.Bury != nil && !onlyOfLoops {
		count += WeakReferences.Bury()
	}
	return count
}

// Callers visits the library's functions that are running for the innermost call of the program, innermost first.
func Callers(visit func(module, function string) (goOn bool)) {
	for f := top; f != nil; f = f.back {
		if f.fn != nil && (!f.fn.code.Unit.isLibrary() || !visit(f.fn.code.Unit.Name, f.fn.code.Qualname)) {
			return
		}
	}
}

// KeepsLocals tells whether the collector may be asked what the program has dropped.
func KeepsLocals() bool { return program.KeepsLocals }

// Keep makes a function's variables live up to here. Go frees a value after its last use, and Python after its last name.
func Keep(variables any) { runtime.KeepAlive(variables) }
