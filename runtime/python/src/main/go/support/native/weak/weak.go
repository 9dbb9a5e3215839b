// Package weak is the module _weak. Looking at one of the program's references may start a collection, so that it is
// dead if its object has been dropped.
package weak

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"joulebox/python/py"
)

type ref struct {
	target py.Weak
	// held is the object, in a program whose variables may die before their names do. Only the library has references there.
	held, callback, hash py.V
	serial               int
	ward                 *py.Ward // if the program made the reference
}

// An entry is a reference, which may have died, and its wards. It has a loud one if its callback is more than a
// container's bookkeeping.
type entry struct {
	py.Weak
	ward, loud *py.Ward
}

func (e entry) dismiss() {
	e.ward.Dismiss()
	e.loud.Dismiss()
}

var (
	refType = py.NewType("weakref.ReferenceType")
	// refs has the references to each object, which are held weakly too: one that is dropped calls nothing back.
	refs = map[py.Weak][]entry{}
	// pruneAt is the size of refs at which it is next cleared of what has died.
	pruneAt = 1024
	made    int
)

func (*ref) Type() *py.Type { return refType }

func refOf(v py.V) *ref { return py.Unwrap(v).(*ref) }

func canBeReferred(v py.V) bool {
	switch v.(type) {
	case py.Int, py.Float, py.Bool, py.Complex, *py.BigInt, *py.Str, *py.Bytes, *py.ByteArray, *py.Tuple, *py.List, *py.Dict:
		return false
	}
	if _, isInstance := v.(*py.Object); isInstance && py.Unwrap(v) == v {
		return v.Type().Lookup(py.Intern("__weakref__")) != nil
	}
	return v != py.None
}

func live(target py.Weak) (found []py.V) {
	kept := slices.DeleteFunc(refs[target], func(e entry) bool {
		v := e.Value()
		if v != nil {
			found = append(found, v)
		} else {
			e.dismiss()
		}
		return v == nil
	})
	if refs[target] = kept; len(kept) == 0 {
		delete(refs, target)
	}
	return found
}

// bury calls back object by object, and for each the newest reference first.
func bury() int {
	var dead [][]py.V
	for target := range refs {
		if found := live(target); found != nil && target.Value() == nil {
			dead = append(dead, found)
			for _, e := range refs[target] {
				e.dismiss()
			}
			delete(refs, target)
		}
	}
	slices.SortFunc(dead, func(a, b []py.V) int { return refOf(a[0]).serial - refOf(b[0]).serial })
	for _, found := range dead {
		for _, v := range slices.Backward(found) {
			if callback := refOf(v).callback; py.Given(callback) {
				refOf(v).callback = nil
				if e := py.Try(func() { py.Call(callback, v) }); e != nil {
					py.Unraisable("Exception ignored in", callback, e)
				}
			}
		}
	}
	return len(dead)
}

func pin(isPinned bool) {
	for target := range refs {
		if v := target.Value(); v != nil {
			py.Pin(v, isPinned)
		}
	}
}

// purpose tells from the stack whether a new reference is the program's, and whether it is for a container.
func purpose() (isOwn, isInContainer bool) {
	isOwn = true
	py.Callers(func(module, function string) bool {
		isOwn = strings.Contains(module, "weakref") || module == "_collections_abc" || module == "copy"
		isInContainer = isInContainer || strings.HasPrefix(function, "Weak") && !strings.HasPrefix(function, "WeakMethod")
		return isOwn
	})
	return isOwn, isInContainer
}

// create is __new__. References of the plain class that have no callback are shared.
func create(allocate py.V, a []py.V) py.V {
	class, object, callback := a[0], a[1], a[2]
	if !canBeReferred(object) {
		panic(py.Errorf(py.TypeError, "cannot create weak reference to '%s' object", py.TypeName(object)))
	}
	if len(refs) >= pruneAt {
		pruneAt = 2 * len(refs)
		bury()
		pruneAt = max(1024, 2*len(refs))
	}
	target := py.NewWeak(object)
	isOwn, isInContainer := purpose()
	if class == py.V(refType) && !py.Given(callback) {
		for i, e := range refs[target] {
			if r, ok := e.Value().(*ref); ok && !py.Given(r.callback) {
				if isOwn && r.ward == nil && py.KeepsLocals() {
					r.ward = py.NewWard(object, py.Asked)
					refs[target][i].ward = r.ward
				}
				return r
			}
		}
	}
	v := py.Call(allocate, class)
	made++
	r := refOf(v)
	*r = ref{target: target, callback: callback, serial: made}
	e := entry{Weak: py.NewWeak(v)}
	if !py.KeepsLocals() {
		r.held = object
	} else if isOwn {
		if e.ward = py.NewWard(object, py.Asked); !isInContainer && py.Given(callback) {
			e.loud = py.NewWard(object, py.Loud)
		}
	}
	r.ward, refs[target] = e.ward, append(refs[target], e)
	runtime.KeepAlive(object)
	return v
}

//go:noinline
func (r *ref) isAlive() bool { return r.target.Value() != nil }

// object gives nil for one that has been dropped.
func (r *ref) object() py.V {
	if r.ward != nil && r.isAlive() {
		py.Consult(r.ward)
	}
	return r.target.Value()
}

func defineRef(t *py.Type) {
	t.Subclassable(func() py.V { return &ref{} })
	allocate := py.GetAttr(t, "__new__")
	t.StaticMethod("__new__(cls, object, callback=, /, **kw)", func(a []py.V) py.V { return create(allocate, a) })
	t.Def("__init__(object, callback=, /)", func([]py.V) py.V { return nil })
	t.Generic()
	t.Getter("__callback__", func(v py.V) py.V { return v.(*ref).callback })
	t.Def("__call__()", func(a []py.V) py.V { return a[0].(*ref).object() })
	t.Def("__hash__()", func(a []py.V) py.V {
		r := a[0].(*ref)
		if r.hash == nil {
			object := r.target.Value()
			if object == nil {
				panic(py.Errorf(py.TypeError, "weak object has gone away"))
			}
			r.hash = py.NewInt(py.Hash(object))
		}
		return r.hash
	})
	t.Def("__eq__(other, /)", func(a []py.V) py.V {
		other, ok := py.Unwrap(a[1]).(*ref)
		if !ok {
			return py.NotImplemented
		} else if r := a[0].(*ref); r.target != other.target {
			r.object()
		}
		first, second := a[0].(*ref).target.Value(), other.target.Value()
		if first == nil || second == nil {
			return py.Bool(a[0] == py.V(other))
		}
		return py.Compare(py.Eq, first, second)
	})
	t.Def("__repr__()", func(a []py.V) py.V {
		if object := a[0].(*ref).object(); object != nil {
			return py.NewStr(fmt.Sprintf("<weakref at %p; to '%s' at %p>", a[0], py.TypeName(object), object))
		}
		return py.NewStr(fmt.Sprintf("<weakref at %p; dead>", a[0]))
	})
}

// smallTable is the most references whose wards are gathered for one question.
const smallTable = 64

// consult is called by a container before it counts on its callbacks to have run, with the set or the dictionary of its
// references. Any other that has died, such as one that the container has replaced, is worth no collection.
func consult(a []py.V) py.V {
	if isOwn, _ := purpose(); !isOwn {
		return nil
	} else if a[0] == nil || py.Len(a[0]) > smallTable {
		py.ConsultAll()
		return nil
	}
	members := py.Collect(a[0])
	if table, ok := a[0].(*py.Dict); ok {
		for _, value := range table.All() {
			members = append(members, value)
		}
	}
	var wards []*py.Ward
	for _, member := range members {
		if r, ok := py.Unwrap(member).(*ref); ok && r.ward != nil {
			wards = append(wards, r.ward)
		}
	}
	py.Consult(wards...)
	return nil
}

// first is the head of CPython's list: the shared reference, or else the shared proxy, or else the newest.
func first(object py.V) py.V {
	target := py.NewWeak(object)
	if refs[target] == nil {
		return py.None
	}
	py.CollectAll()
	head, headRank := py.None, 0
	for _, v := range live(target) {
		isShared, rank := !py.Given(refOf(v).callback), 0
		if py.TypeName(v) == "_OfProxy" {
			if v = py.GetAttr(v, "proxy"); isShared {
				rank = 1
			}
		} else if isShared && v.Type() == refType {
			rank = 2
		}
		if rank >= headRank {
			head, headRank = v, rank
		}
	}
	runtime.KeepAlive(object)
	return head
}

func init() {
	py.Register("_weak", func(m *py.Module) {
		py.WeakReferences.Bury, py.WeakReferences.Pin, py.WeakReferences.First = bury, pin, first
		defineRef(refType)
		m.Set("ref", refType)
		m.Def("getweakrefs(object, /)", func(a []py.V) py.V {
			if !canBeReferred(a[0]) {
				return py.NewList()
			}
			// A reference that has been dropped leaves no trace but in the collector.
			py.CollectAll()
			return py.NewList(live(py.NewWeak(a[0]))...)
		})
		m.Def("consult(table=, /)", consult)
	})
}
