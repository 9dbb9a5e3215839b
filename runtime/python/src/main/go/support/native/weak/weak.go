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
	// ofProxy is the class of the reference in a proxy, whose attribute proxy stands for it.
	ofProxy py.V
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

// create is __new__. Plain references that have no callback are shared, and so are those of proxies.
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
	if (class == py.V(refType) || class == ofProxy) && !py.Given(callback) {
		for i, e := range refs[target] {
			if v := e.Value(); v != nil && py.V(v.Type()) == class && !py.Given(refOf(v).callback) {
				r := refOf(v)
				if isOwn && r.ward == nil && py.KeepsLocals() {
					r.ward = py.NewWard(object, py.Asked)
					refs[target][i].ward = r.ward
				}
				return v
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

// objectOf gives nil for one that has been dropped.
func objectOf(reference py.V) py.V {
	r := refOf(reference)
	if r.ward != nil && r.isAlive() {
		py.Consult(r.ward)
	}
	// If the reference itself died in that collection, it would count as a find, and every such look would collect.
	runtime.KeepAlive(reference)
	return r.target.Value()
}

func defineRef(t *py.Type) {
	t.Subclassable(func() py.V { return &ref{} })
	allocate := py.GetAttr(t, "__new__")
	t.StaticMethod("__new__(cls, object, callback=, /, **kw)", func(a []py.V) py.V { return create(allocate, a) })
	t.Def("__init__(object, callback=, /)", func([]py.V) py.V { return nil })
	t.Generic()
	t.Getter("__callback__", func(v py.V) py.V { return v.(*ref).callback })
	t.DefRaw("__call__()", func(a []py.V) py.V { return objectOf(a[0]) })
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
	t.DefRaw("__eq__(other, /)", func(a []py.V) py.V {
		other, ok := py.Unwrap(a[1]).(*ref)
		if !ok {
			return py.NotImplemented
		} else if refOf(a[0]).target != other.target {
			objectOf(a[0])
		}
		first, second := refOf(a[0]).target.Value(), other.target.Value()
		if first == nil || second == nil {
			return py.Bool(refOf(a[0]) == other)
		}
		return py.Compare(py.Eq, first, second)
	})
	t.DefRaw("__repr__()", func(a []py.V) py.V {
		if object := objectOf(a[0]); object != nil {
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

// referencesTo has CPython's order: the shared reference, the shared proxy, and then the others from the newest.
func referencesTo(object py.V) []py.V {
	if !canBeReferred(object) || refs[py.NewWeak(object)] == nil {
		return nil
	}
	// A reference that has been dropped leaves no trace but in the collector.
	py.CollectAll()
	rank := func(v py.V) int {
		if py.Given(refOf(v).callback) {
			return -1
		}
		return slices.Index([]py.V{ofProxy, refType}, py.V(v.Type()))
	}
	found := live(py.NewWeak(object))
	slices.Reverse(found)
	slices.SortStableFunc(found, func(a, b py.V) int { return rank(b) - rank(a) })
	for i, v := range found {
		if py.V(v.Type()) == ofProxy {
			found[i] = py.GetAttr(v, "proxy")
		}
	}
	return found
}

func first(object py.V) py.V { return append(referencesTo(object), py.None)[0] }

// removeDead starts no collection, whose callbacks could remove the key first.
func removeDead(a []py.V) py.V {
	table, key := py.Unwrap(a[0]).(*py.Dict), py.NewHashed(a[1])
	if v := key.In(table); v != nil && !refOf(v).isAlive() {
		key.Put(table, nil)
	}
	return nil
}

func init() {
	py.Register("_weak", func(m *py.Module) {
		py.WeakReferences.Bury, py.WeakReferences.Pin, py.WeakReferences.First = bury, pin, first
		defineRef(refType)
		m.Set("ref", refType)
		m.Def("getweakrefs(object, /)", func(a []py.V) py.V { return py.NewList(referencesTo(a[0])...) })
		m.Def("_remove_dead_weakref(table, key, /)", removeDead)
		m.Def("mark_of_proxy(cls, /)", func(a []py.V) py.V { ofProxy = a[0]; return a[0] })
		m.Def("consult(table=, /)", consult)
	})
}
