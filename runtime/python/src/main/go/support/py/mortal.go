package py

import (
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"
	"weak"
)

// Weak is a value that is held weakly. Those of one object are equal.
type Weak struct {
	table unsafe.Pointer
	data  weak.Pointer[byte]
}

// words are those of an interface value.
type words struct {
	table unsafe.Pointer
	data  *byte
}

func wordsOf(v V) words { return *(*words)(unsafe.Pointer(&v)) }

func NewWeak(v V) Weak { return Weak{wordsOf(v).table, weak.Make(wordsOf(v).data)} }

// Value gives nil once the object is gone.
func (w Weak) Value() V { return w.with(w.data.Value()) }

func (w Weak) with(data *byte) V {
	if data == nil {
		return nil
	}
	return *(*V)(unsafe.Pointer(&words{w.table, data}))
}

// A mortal is a value that has something to do when it is dropped: a generator that is suspended in a try or with
// statement, or an object with a method to call. It does that after the collector has found it, or else at exit. The
// collector never finds one that refers to itself.
type mortal struct {
	// held is the value until it is left to the collector, which later puts it in found.
	held          V
	weak          Weak
	found         atomic.Pointer[byte]
	method        string
	address       uintptr
	custody       custody
	before, after *mortal
}

// custody says how a mortal could come to be dropped, and so when a collection is worth its time.
type custody uint8

const (
	attended custody = iota // a with statement, a test runner or an event loop will finish it
	looped                  // a for loop that is running holds it, and only an exception takes it away unseen
	loose
)

var (
	// mortals is the head of a ring, oldest first.
	mortals       mortal
	inCustody     [loose + 1]int
	mortalObjects = map[uintptr]*mortal{}
	// newest are still held, since most mortals finish soon, and a finalizer costs more than they do.
	newest        [8]*mortal
	mortalsMade   int
	foundUnburied atomic.Int64
)

func init() { mortals.before, mortals.after = &mortals, &mortals }

func newMortal(v V, method string, c custody) *mortal {
	if 8*int(foundUnburied.Load()) > mortalCount() {
		exclusively(func() { buryMortals(false) })
	}
	m := &mortal{held: v, method: method, custody: c, before: mortals.before, after: &mortals}
	m.before.after, mortals.before = m, m
	if inCustody[c]++; c == loose {
		Unsettle()
	}
	mortalsMade++
	place := &newest[mortalsMade%len(newest)]
	(*place).letGo()
	*place = m
	return m
}

func mortalCount() int { return inCustody[attended] + inCustody[looped] + inCustody[loose] }

// watch has a method of an object called when the object is dropped.
func watch(o *Object, method string) *Object {
	if mortalObjects[address(o)] == nil {
		m := newMortal(o, method, loose)
		m.address, mortalObjects[address(o)] = address(o), m
	}
	return o
}

// attend notes that something will close one of the library's objects, and tells whether that is a mortal.
func attend(v V) bool {
	m := mortalObjects[address(v)]
	if m != nil && m.method != "__del__" {
		inCustody[m.custody]--
		m.custody = attended
		inCustody[attended]++
		return true
	}
	return false
}

func (m *mortal) letGo() {
	if m == nil || m.held == nil || !program.KeepsLocals {
		return
	}
	runtime.SetFinalizer(wordsOf(m.held).data, func(data *byte) {
		foundUnburied.Add(1)
		m.found.Store(data)
	})
	m.weak, m.held = NewWeak(m.held), nil
}

func (m *mortal) value() (v V, isDropped bool) {
	if m.held != nil {
		return m.held, false
	} else if v = m.weak.Value(); v != nil {
		return v, false
	}
	// The collector queues the finalizer as it clears the weak pointer.
	for m.found.Load() == nil {
		runtime.Gosched()
	}
	return m.weak.with(m.found.Load()), true
}

func (m *mortal) isForgotten() bool { return m == nil || m.after == nil }

func (m *mortal) forget() {
	if m.isForgotten() {
		return
	}
	if v, isDropped := m.value(); isDropped {
		foundUnburied.Add(-1)
	} else if m.held == nil {
		runtime.SetFinalizer(wordsOf(v).data, nil)
	}
	m.before.after, m.after.before = m.after, m.before
	m.before, m.after, m.held = nil, nil, nil
	m.found.Store(nil)
	inCustody[m.custody]--
	delete(mortalObjects, m.address)
}

func (m *mortal) finalise(v V) {
	m.forget()
	if g := generatorOf(v); g != nil {
		g.drop()
		return
	}
	// As in CPython, a stream's failure is passed over: the file below it may have been closed first.
	if e := Try(func() { CallMethod(v, m.method) }); e != nil && m.method != "close" {
		Unraisable("Exception ignored in", orNone(v.Type().Lookup(Intern(m.method))), e)
	}
}

func allMortals() (all []*mortal) {
	for m := mortals.after; m != &mortals; m = m.after {
		all = append(all, m)
	}
	return all
}

// buryMortals finalises those that the collector has found, and counts them.
func buryMortals(onlyOfLoops bool) (count int) {
	for _, m := range allMortals() {
		if m.isForgotten() {
			continue
		}
		if v, isDropped := m.value(); isDropped && (!onlyOfLoops || generatorOf(v) != nil && generatorOf(v).unshared) {
			m.finalise(v)
			count++
		}
	}
	return count
}

// finaliseAtExit goes through the program's mortals, oldest first. Then it goes through the library's, which they may
// have used, newest first, since a stream is made after the one that it writes to.
func finaliseAtExit() {
	isCollecting = true
	finalise := func(m *mortal) {
		if !m.isForgotten() {
			v, _ := m.value()
			m.finalise(v)
		}
	}
	for _, m := range allMortals() {
		if m.method == "" || m.method == "__del__" {
			finalise(m)
		}
	}
	for _, m := range slices.Backward(allMortals()) {
		finalise(m)
	}
}

// Pin, while it lasts, keeps an instance from the collector if the instance is part of a cycle.
func Pin(v V, isPinned bool) {
	if o, ok := v.(*Object); ok && mortalObjects[address(o)] == nil {
		if runtime.SetFinalizer(o, nil); isPinned {
			runtime.SetFinalizer(o, func(*Object) {})
		}
	}
}

func defineMortals(m *Module) {
	m.Def("take_async_generators()", takeAsyncGenerators)
	m.Def("watch(object, method, /)", func(a []V) V { watch(a[0].(*Object), AsString(a[1])); return nil })
	m.Def("unwatch(object, /)", func(a []V) V {
		if m := mortalObjects[address(a[0])]; m != nil && m.method != "__del__" {
			m.forget()
		}
		return nil
	})
	m.Def("attend(object, /)", func(a []V) V { return Bool(attend(a[0])) })
	m.Def("collect()", func([]V) V { return I(CollectAll()) })
}
