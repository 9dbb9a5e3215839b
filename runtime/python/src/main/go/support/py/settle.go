package py

import (
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// This file chooses when to check that the wards are still held, and so when to collect. That needs a program whose
// variables live as long as Python's do (Program.KeepsLocals); Checkpoints.java writes the calls into such a one.
//
// Work that finds nothing is bounded for each place in the program, so a hot loop costs little and straight code is
// always served. Work that finds something is bounded only where nothing looks at the result. No bound depends on a clock.

// An occasion is a kind of reason to check.
type occasion struct {
	// A place is passed over while it has wasted more than its patience since it last found something. Each time that
	// it comes up, it is forgiven a few steps.
	patience, forgiven int
	// An observer is about to see the result. It draws on no allowance, and is served after 2, 4, 8... askings in any
	// case, so that a wait ends.
	isObserver, seeksHidden bool
	// showsLoud says that the program may be about to show what a loud ward did.
	showsLoud bool
	allowance *int
}

const (
	// A collection takes a step for so many bytes of live heap, and the first bytes stand for its fixed cost.
	bytesPerStep, leastBytes = 8, 512 << 10
	// smallCollection is one of a heap of 1 MiB, which takes about a millisecond.
	smallCollection = (leastBytes + 1<<20) / bytesPerStep
	// What each place may spend on finds that nothing looks at.
	findsOfAPlace = 64 * smallCollection
	// A finaliser's own mortals are found by the next collection.
	mostRounds = 16
	// Wards are checked after so many statements from the last news: the making of a loud one, or any other.
	forAWhile, briefly = 1000, 16
	// Checking so few costs less than finding the account of the place.
	fewWards = 8
)

// What the whole run may spend: on finding nothing, on doing so for a guess, and on finding loud wards that nothing
// looks at, beyond the share of each place.
var forMisses, forGuesses, forLoudFinds = 2000 * smallCollection, 48 * smallCollection, 5000 * smallCollection

var (
	onStatement = &occasion{patience: 3 * smallCollection, forgiven: 16, allowance: &forMisses}
	onLook      = &occasion{patience: 3 * smallCollection, forgiven: 64, showsLoud: true, allowance: &forMisses}
	onGuess     = &occasion{patience: smallCollection, seeksHidden: true, allowance: &forGuesses}
	onDrop      = &occasion{patience: 3 * smallCollection, seeksHidden: true, allowance: &forMisses}
	onQuestion  = &occasion{patience: 32 * smallCollection, forgiven: 64, isObserver: true, seeksHidden: true}
)

// A site is the account of a place, in steps.
type site struct{ asked, wasted, onFinds int }

var (
	sites = map[uint64]*site{}
	// alertness counts down the statements after which the wards are checked.
	alertness      int
	isCollecting   bool
	lastCollection = smallCollection
)

// WeakReferences is filled in by the module _weak.
var WeakReferences struct {
	// Bury runs the callbacks of those that have died, and counts the dead.
	Bury func() int
	// Pin applies the function Pin to their objects.
	Pin func(isPinned bool)
	// First gives the __weakref__ of an object.
	First func(object V) V
}

func alert(statements int) { alertness = max(alertness, statements) }

// Settle ends a statement that may have dropped something.
func Settle() {
	if alertness > 0 {
		settle()
	}
}

func settle() {
	if alertness--; !considerMortals(onStatement) {
		alertness = 0
	}
}

// settleWith is for the middle of a statement, in which a value is passed on that no variable holds.
func settleWith(v V) {
	passed = v
	settle()
	passed = nil
}

// Look comes before a statement that prints or asserts, and after one that takes something out of a container.
//
//go:noinline
func Look() { _ = considerMortals(onLook) && considerMortals(onGuess) }

// Dropped follows a statement whose purpose is to let go of a variable's value.
//
//go:noinline
func Dropped() { _ = considerMortals(onLook) && considerMortals(onDrop) }

// considerMortals tells whether there were any.
func considerMortals(why *occasion) bool {
	if len(wards[Loud])+len(wards[quiet]) == 0 {
		return false
	}
	consider(why, wards[Loud])
	consider(why, wards[quiet])
	return true
}

// Observe comes before a look at something that a loud ward may hold, such as a lock.
func Observe() { consider(onQuestion, wards[Loud]) }

// Consult comes before the answer to a question about some weak references, and ConsultAll about any.
func Consult(some ...*Ward) { consider(onQuestion, some) }
func ConsultAll()           { consider(onQuestion, wards[Asked]) }

// LookAtFiles comes before each use of a path. A listing may show any file.
func LookAtFiles(path string, isListing bool) {
	var concerned []*Ward
	if isListing {
		for _, named := range wardsOfFiles {
			concerned = append(concerned, named...)
		}
	} else if len(wardsOfFiles) > 0 {
		for name := range strings.SplitSeq(path, "/") {
			concerned = append(concerned, wardsOfFiles[name]...)
			// A database is known by what its files have in common.
			if dot := strings.LastIndexByte(name, '.'); dot > 0 {
				concerned = append(concerned, wardsOfFiles[name[:dot]]...)
			}
		}
	}
	// A GzipFile refers to itself, so CPython finishes it at a collection of its own choosing.
	if survivors := consider(onQuestion, concerned); len(survivors) > 0 {
		exclusively(func() { buryCycles(func(m *mortal) bool { return slices.Contains(survivors, m.ward) }) })
	}
	Look()
}

// siteOf tells places apart by the innermost calls of the program, so a helper counts once for each use.
func siteOf(why *occasion, c Concern) *site {
	key := uint64(uintptr(unsafe.Pointer(why))) + uint64(c)<<40
	for f, wanted := top, 3; f != nil && wanted > 0; f = f.back {
		if f.fn != nil && !f.fn.code.Unit.isLibrary() {
			key = mix(key^uint64(address(f.fn.code)), uint64(f.Line)^hashSecret)
			wanted--
		}
	}
	s := sites[key]
	if s == nil {
		s = &site{}
		sites[key] = s
	}
	return s
}

// doubts tells whether a ward may have been dropped. A hidden one is in doubt again when a call that may have held it ends.
func (why *occasion) doubts(w *Ward) bool {
	return !w.isHeld() && !w.isDismissed() && (!w.isHidden || why.seeksHidden || top.depth < w.depth)
}

// consider finalises those of some wards that have been dropped, and gives those that a collection has shown to be hidden.
func consider(why *occasion, some []*Ward) []*Ward {
	isDoubtful := len(some) > fewWards
	for i := 0; i < len(some) && !isDoubtful; i++ {
		isDoubtful = why.doubts(some[i])
	}
	if !isDoubtful || isCollecting {
		return nil
	}
	return investigate(why, some)
}

func investigate(why *occasion, some []*Ward) []*Ward {
	isLoud := some[0].concern == Loud
	s := siteOf(why, some[0].concern)
	s.asked, s.wasted = s.asked+1, max(s.wasted-why.forgiven, 0)
	if !why.isObserver {
		*why.allowance += why.forgiven
	}
	findsAreFree := why.isObserver || isLoud && why.showsLoud
	switch {
	case s.wasted > why.patience && !(why.isObserver && s.asked&(s.asked-1) == 0):
		return nil
	case !findsAreFree && s.onFinds > findsOfAPlace && (!isLoud || forLoudFinds <= 0):
		return nil
	case !why.isObserver && *why.allowance <= 0:
		return nil
	}
	start := steps
	var doubted []*Ward
	for _, w := range some {
		if why.doubts(w) {
			doubted = append(doubted, w)
		}
	}
	if len(doubted) > 0 {
		search(doubted, lastCollection/2)
		doubted = slices.DeleteFunc(doubted, (*Ward).isHeld)
	}
	if len(doubted) == 0 {
		s.wasted += steps - start
		return nil
	}
	hidden := collect(slices.Clone(doubted))
	if cost := steps - start; len(hidden) < len(doubted) {
		if s.wasted, s.onFinds = 0, s.onFinds+cost; isLoud && !findsAreFree && s.onFinds > findsOfAPlace {
			forLoudFinds -= cost
		}
		// A program that drops things may do so again.
		if !why.isObserver {
			*why.allowance += 2 * cost
		}
	} else if s.wasted += cost; !why.isObserver {
		*why.allowance -= cost
	}
	return hidden
}

// collect goes on while some of the wards are left and it finds anything, and gives those that are left.
func collect(doubted []*Ward) []*Ward {
	exclusively(func() {
		for round, found := 0, 1; len(doubted) > 0 && found > 0 && round < mostRounds; round++ {
			// A program that uses gc may count on cycles to last until it calls collect.
			if pin := WeakReferences.Pin; pin != nil && Loaded("gc") != nil {
				pin(true)
				mark(runtime.GC)
				pin(false)
			} else {
				mark(runtime.GC)
			}
			found = bury()
			doubted = slices.DeleteFunc(doubted, (*Ward).isDismissed)
		}
	})
	for _, w := range doubted {
		w.isHidden, w.depth, top.isOrigin = true, top.depth, true
	}
	return doubted
}

func exclusively(body func()) {
	if !isCollecting {
		isCollecting = true
		defer func() { isCollecting = false }()
		body()
	}
}

// CollectAll is gc.collect, which has no bound. It counts the mortals and the weak references that died.
func CollectAll() (count int) {
	mark(runtime.GC)
	exclusively(func() {
		for range mostRounds * mostRounds {
			found := bury()
			if found == 0 {
				found = buryCycles(func(*mortal) bool { return true })
			}
			if found == 0 {
				found = buryClasses()
			}
			if count += found; found == 0 {
				return
			}
			mark(runtime.GC)
		}
	})
	return count
}

// Rescue is the last resort before a deadlock, and tells whether anything was finalised.
func Rescue() bool { return len(wards[Loud]) > 0 && CollectAll() > 0 }

// mark runs the collector when nothing of ours holds what the program has dropped.
func mark(collector func()) {
	for _, m := range newest {
		m.letGo()
	}
	for _, group := range wards {
		for _, w := range group {
			w.isHeld()
		}
	}
	tidyStacks()
	collector()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	lastCollection = (leastBytes + int(stats.HeapAlloc)) / bytesPerStep
	steps += lastCollection
}

func bury() int {
	count := buryMortals()
	if WeakReferences.Bury != nil {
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
