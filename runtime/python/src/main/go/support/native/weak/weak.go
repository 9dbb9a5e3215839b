// Package weak is the module _weak: references that let go of their objects during gc.collect.
//
// At other times they hold on. Go's collector frees an object after its last use, and Python only when its last name
// has gone. The translator keeps local variables alive in a program that may call gc.collect.
package weak

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"unsafe"
	"weak"

	"joulebox/python/py"
)

// words are those of an interface value.
type words struct{ table, data unsafe.Pointer }

// A pointer is a py.V that is held weakly. Those to one object are equal.
type pointer struct {
	table unsafe.Pointer
	data  weak.Pointer[byte]
}

func point(v py.V) pointer {
	w := *(*words)(unsafe.Pointer(&v))
	return pointer{w.table, weak.Make((*byte)(w.data))}
}

func (p pointer) value() py.V {
	if data := p.data.Value(); data != nil {
		return *(*py.V)(unsafe.Pointer(&words{p.table, unsafe.Pointer(data)}))
	}
	return nil
}

type ref struct {
	target               pointer
	held, callback, hash py.V
	serial               int
}

var (
	refType = py.NewType("weakref.ReferenceType")
	// refs has the references to each object, which are held weakly too: one that is dropped calls nothing back.
	refs = map[pointer][]pointer{}
	// pruneAt is the size of refs at which the objects that have no references left are next dropped from it.
	pruneAt = 1024
	made    int
)

func (*ref) Type() *py.Type { return refType }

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

func live(target pointer) (found []py.V) {
	refs[target] = slices.DeleteFunc(refs[target], func(p pointer) bool { return p.value() == nil })
	for _, p := range refs[target] {
		if v := p.value(); v != nil {
			found = append(found, v)
		}
	}
	return found
}

// collect lets the objects go that only weak references hold, runs those references' callbacks, and counts them.
func collect() int {
	var dead []py.V
	hold := func(isHeld bool) {
		for target := range refs {
			for _, v := range live(target) {
				r := py.Unwrap(v).(*ref)
				if r.held = nil; isHeld {
					if r.held = target.value(); r.held == nil {
						dead = append(dead, v)
					}
				}
			}
		}
	}
	hold(false)
	py.ForgetFinishedCalls()
	runtime.GC()
	hold(true)
	maps.DeleteFunc(refs, func(target pointer, _ []pointer) bool { return target.value() == nil })
	slices.SortFunc(dead, func(a, b py.V) int { return py.Unwrap(a).(*ref).serial - py.Unwrap(b).(*ref).serial })
	for _, v := range slices.Backward(dead) {
		r := py.Unwrap(v).(*ref)
		if callback := r.callback; py.Given(callback) {
			r.callback = nil
			if e := py.Try(func() { py.Call(callback, v) }); e != nil {
				text := py.CallMethod(py.Import("_core"), "format_exception", e)
				py.CallMethod(py.GetAttr(py.Import("sys"), "stderr"), "write", py.NewStr("Exception ignored in: "+py.Repr(callback)+"\n"+py.AsString(text)))
			}
		}
	}
	return len(dead)
}

// create is __new__. References of the plain class that have no callback are shared.
func create(allocate py.V, a []py.V) py.V {
	class, object, callback := a[0], a[1], a[2]
	if !canBeReferred(object) {
		panic(py.Errorf(py.TypeError, "cannot create weak reference to '%s' object", py.TypeName(object)))
	}
	if len(refs) >= pruneAt {
		maps.DeleteFunc(refs, func(target pointer, _ []pointer) bool { return live(target) == nil })
		pruneAt = max(1024, 2*len(refs))
	}
	target := point(object)
	if class == py.V(refType) && !py.Given(callback) {
		for _, v := range live(target) {
			if r, ok := v.(*ref); ok && !py.Given(r.callback) {
				return r
			}
		}
	}
	v := py.Call(allocate, class)
	made++
	*py.Unwrap(v).(*ref) = ref{target: target, held: object, callback: callback, serial: made}
	refs[target] = append(refs[target], point(v))
	return v
}

func defineRef(t *py.Type) {
	t.Subclassable(func() py.V { return &ref{} })
	allocate := py.GetAttr(t, "__new__")
	t.StaticMethod("__new__(cls, object, callback=, /, **kw)", func(a []py.V) py.V { return create(allocate, a) })
	t.Def("__init__(object, callback=, /)", func([]py.V) py.V { return nil })
	t.Generic()
	t.Getter("__callback__", func(v py.V) py.V { return v.(*ref).callback })
	t.Def("__call__()", func(a []py.V) py.V { return a[0].(*ref).target.value() })
	t.Def("__hash__()", func(a []py.V) py.V {
		r := a[0].(*ref)
		if object := r.target.value(); r.hash == nil && object == nil {
			panic(py.Errorf(py.TypeError, "weak object has gone away"))
		} else if r.hash == nil {
			r.hash = py.NewInt(py.Hash(object))
		}
		return r.hash
	})
	t.Def("__eq__(other, /)", func(a []py.V) py.V {
		other, ok := py.Unwrap(a[1]).(*ref)
		if !ok {
			return py.NotImplemented
		}
		first, second := a[0].(*ref).target.value(), other.target.value()
		if first == nil || second == nil {
			return py.Bool(a[0] == py.V(other))
		}
		return py.Compare(py.Eq, first, second)
	})
	t.Def("__repr__()", func(a []py.V) py.V {
		if object := a[0].(*ref).target.value(); object != nil {
			return py.NewStr(fmt.Sprintf("<weakref at %p; to '%s' at %p>", a[0], py.TypeName(object), a[0].(*ref).target.data.Value()))
		}
		return py.NewStr(fmt.Sprintf("<weakref at %p; dead>", a[0]))
	})
}

func init() {
	py.Register("_weak", func(m *py.Module) {
		defineRef(refType)
		m.Set("ref", refType)
		m.Def("getweakrefs(object, /)", func(a []py.V) py.V {
			if !canBeReferred(a[0]) {
				return py.NewList()
			}
			return py.NewList(live(point(a[0]))...)
		})
		m.Def("collect()", func([]py.V) py.V {
			return py.NewInt(collect())
		})
	})
}
