package py

import (
	"path"
	"runtime"
	"slices"
	"strings"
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
// statement, or an object with a method to call. It does that after the collector has found it, or else at exit.
type mortal struct {
	// held is the value until it is left to the collector, which later puts it in found.
	held    V
	weak    Weak
	found   atomic.Pointer[byte]
	method  string
	address uintptr
	// ward is nil if a loop, a with statement, a test runner or an event loop will finish it.
	ward          *Ward
	file          string // the name of the file that it will finish or remove, if that is all it does
	before, after *mortal
}

var (
	// mortals is the head of a ring, oldest first.
	mortals       mortal
	mortalObjects = map[uintptr]*mortal{}
	wardsOfFiles  = map[string][]*Ward{}
	// newest are still held, since most mortals finish soon, and a finalizer costs more than they do.
	newest                   [8]*mortal
	mortalsMade, mortalsLeft int
	foundUnburied            atomic.Int64
)

func init() { mortals.before, mortals.after = &mortals, &mortals }

func newMortal(v V, method string) *mortal {
	if 8*int(foundUnburied.Load()) > mortalsLeft {
		exclusively(func() { buryMortals() })
	}
	m := &mortal{held: v, method: method, before: mortals.before, after: &mortals}
	m.before.after, mortals.before = m, m
	mortalsMade, mortalsLeft = mortalsMade+1, mortalsLeft+1
	place := &newest[mortalsMade%len(newest)]
	(*place).letGo()
	*place = m
	return m
}

// guard makes a ward of a new mortal.
func (m *mortal) guard(c Concern) {
	if !program.KeepsLocals {
		return
	}
	if m.ward = NewWard(m.held, c); m.file != "" {
		wardsOfFiles[m.file] = append(wardsOfFiles[m.file], m.ward)
	}
}

func (m *mortal) unguard() {
	if m.ward != nil && m.file != "" {
		if wardsOfFiles[m.file] = slices.DeleteFunc(wardsOfFiles[m.file], func(w *Ward) bool { return w == m.ward }); len(wardsOfFiles[m.file]) == 0 {
			delete(wardsOfFiles, m.file)
		}
	}
	m.ward.Dismiss()
	m.ward = nil
}

// chooseFinaliser is for the program's own methods. The library's objects ask to be watched.
func (t *Type) chooseFinaliser() {
	isOwn := func(name string) bool {
		fn, ok := t.Lookup(Intern(name)).(*Function)
		return ok && !fn.code.Unit.isLibrary()
	}
	if isOwn("__del__") {
		t.finaliser = "__del__"
	} else if isStream := t.Lookup(Intern("_checkClosed")) != nil; isStream && (isOwn("close") || isOwn("flush")) {
		t.finaliser = "close"
	}
}

// watch has a method of an object called when the object is dropped.
func watch(o *Object, method, file string) *Object {
	if mortalObjects[address(o)] != nil {
		return o
	}
	m := newMortal(o, method)
	m.address, m.file, mortalObjects[address(o)] = address(o), file, m
	if file == "" {
		m.guard(Loud)
	} else {
		m.guard(quiet)
	}
	return o
}

// fileOf gives the last part of a path, or of that of a mortal or an open file, or else "".
func fileOf(v V) string {
	switch x := v.(type) {
	case *Str:
		return path.Base(x.S)
	case *Bytes:
		return path.Base(string(x.B))
	case *Object:
		if m := mortalObjects[address(x)]; m != nil {
			return m.file
		} else if method := LookupAttr(x, "__fspath__"); method != nil {
			return fileOf(Call(method))
		}
		var name V
		Try(func() { name = LookupAttr(x, "name") })
		if _, isObject := name.(*Object); !isObject {
			return fileOf(name)
		}
	}
	return ""
}

// attend notes that something will close an object, and tells whether that is one of the library's mortals.
func attend(v V) bool {
	m := mortalObjects[address(v)]
	if m != nil && m.method != "__del__" {
		m.unguard()
		return true
	}
	if o, ok := v.(*Object); ok && strings.HasSuffix(o.Type().Name, "GeneratorContextManager") {
		if g := generatorOf(o.own(Intern("gen"))); g != nil {
			g.isAttended = true
		}
	}
	return false
}

func (m *mortal) letGo() {
	if m == nil || m.held == nil || !program.KeepsLocals {
		return
	}
	m.await(wordsOf(m.held).data)
	m.weak, m.held = NewWeak(m.held), nil
}

func (m *mortal) await(data *byte) {
	runtime.SetFinalizer(data, func(data *byte) {
		foundUnburied.Add(1)
		m.found.Store(data)
	})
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
	m.unguard()
	mortalsLeft--
	delete(mortalObjects, m.address)
}

func (m *mortal) finalise(v V) {
	m.forget()
	if g := generatorOf(v); g != nil {
		g.drop()
		return
	}
	e := Try(func() {
		if m.method != "close" || !flag(LookupAttr(v, "closed")) {
			CallMethod(v, m.method)
		}
	})
	// As in CPython, a stream's failure is passed over: the file below it may have been closed first.
	if e != nil && m.method != "close" {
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
func buryMortals() (count int) {
	for _, m := range allMortals() {
		if m.isForgotten() {
			continue
		}
		if v, isDropped := m.value(); isDropped {
			m.finalise(v)
			count++
		}
	}
	return count
}

// findUnreached is in the guest's runtime. It collects, spares the objects, and tells which it could not reach.
//
//go:linkname findUnreached runtime.guestFindUnreached
func findUnreached(objects []*byte) []bool

// buryCycles finalises some of the mortals that only they themselves, or other dropped ones, refer to. Go runs no
// finalizer for those, since it counts all that an object with a finalizer refers to as alive.
func buryCycles(isWanted func(*mortal) bool) (count int) {
	if !slices.ContainsFunc(allMortals(), func(m *mortal) bool { return m.ward != nil && isWanted(m) && !m.ward.isHeld() }) {
		return 0
	}
	var living []*mortal
	var isUnreached []bool
	mark(func() {
		var objects []*byte
		for _, m := range allMortals() {
			if v, isDropped := m.value(); !isDropped {
				living, objects = append(living, m), append(objects, wordsOf(v).data)
				runtime.SetFinalizer(wordsOf(v).data, nil)
			}
		}
		isUnreached = findUnreached(objects)
		for i, m := range living {
			m.await(objects[i])
		}
	})
	var dropped []*mortal
	for i, m := range living {
		if isUnreached[i] && isWanted(m) {
			dropped = append(dropped, m)
		}
	}
	finaliseInOrder(dropped)
	return len(dropped)
}

// finaliseInOrder goes through the program's mortals, oldest first. Then it goes through the library's, which they may
// have used, newest first, since a stream is made after the one that it writes to.
func finaliseInOrder(some []*mortal) {
	finalise := func(m *mortal) {
		if !m.isForgotten() {
			v, _ := m.value()
			m.finalise(v)
		}
	}
	for _, m := range some {
		if m.method == "" || m.method == "__del__" {
			finalise(m)
		}
	}
	for _, m := range slices.Backward(some) {
		finalise(m)
	}
}

func finaliseAtExit() {
	isCollecting = true
	finaliseInOrder(allMortals())
	finaliseInOrder(allMortals()) // Finalisers may have opened more.
}

// Pin, while it lasts, keeps an instance from the collector if the instance is part of a cycle.
func Pin(v V, isPinned bool) {
	if o, ok := v.(*Object); ok && mortalObjects[address(o)] == nil {
		if runtime.SetFinalizer(o, nil); isPinned && slices.Contains(o.slots, v) {
			// The collector skips an object's pointers to itself, so the finalizer must hold this one.
			runtime.SetFinalizer(o, func(*Object) { runtime.KeepAlive(o) })
		} else if isPinned {
			runtime.SetFinalizer(o, func(*Object) {})
		}
	}
}

func defineMortals(m *Module) {
	m.Def("take_async_generators()", takeAsyncGenerators)
	m.Def("watch(object, method, file=, /)", func(a []V) V { watch(a[0].(*Object), AsString(a[1]), fileOf(a[2])); return nil })
	m.Def("unwatch(object, /)", func(a []V) V {
		if m := mortalObjects[address(a[0])]; m != nil && m.method != "__del__" {
			m.forget()
		}
		return nil
	})
	m.Def("attend(object, /)", func(a []V) V { return Bool(attend(a[0])) })
	// hand_over says that the caller returns a new generator, and keeps no reference to it.
	m.Def("hand_over(generator, /)", func(a []V) V { generatorOf(a[0]).maker = top.fn; return a[0] })
	m.Def("observe()", func([]V) V { Observe(); return nil })
	m.Def("rescue()", func([]V) V { return Bool(Rescue()) })
	m.Def("collect()", func([]V) V { return I(CollectAll()) })
}
