package py

import (
	"slices"
	"unsafe"
)

// A class refers to itself, so CPython frees one only at a collection. Then its bases forget it. Here only gc.collect does that.

// usedAttrs are all that may remember a class.
var usedAttrs []*Attr

// buryClasses takes the program's dropped classes from their bases, which leaves them to the collector. It counts them.
func buryClasses() (count int) {
	if !program.KeepsLocals {
		return 0
	}
	objects, places := hideUnnamedClasses()
	if len(objects) == 0 {
		return 0
	}
	forgetClasses()
	var isUnreached []bool
	mark(func() { isUnreached = findUnreached(objects) })
	classes := make([]*Type, len(objects))
	for i, object := range objects {
		classes[i] = (*Type)(unsafe.Pointer(object))
		for j, base := range classes[i].bases {
			if !isUnreached[i] {
				base.subclasses[places[i][j]] = classes[i]
			}
		}
		count += boolToInt(isUnreached[i])
	}
	for _, t := range classes {
		for _, base := range t.bases {
			base.subclasses = slices.DeleteFunc(base.subclasses, func(other *Type) bool { return other == nil })
		}
	}
	return count
}

// hideUnnamedClasses puts nil in the place of each among the subclasses of its bases, and gives those places.
//
//go:noinline
func hideUnnamedClasses() (objects []*byte, places [][]int) {
	var unnamed []*Type
	for pending := []*Type{ObjectType}; len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		for _, subclass := range t.subclasses {
			if subclass.bases[0] == t {
				pending = append(pending, subclass)
			}
		}
		if answers, ok := t.dict.GetStr("_abc_answers").(*Dict); ok {
			CallMethod(answers, "clear")
		}
		if m, ok := Loaded(t.moduleName()).(*Module); t.heap && !(ok && (m.isLibrary() || m.Dict.GetStr(t.qualname) == V(t))) {
			unnamed = append(unnamed, t)
		}
	}
	for _, t := range unnamed {
		var own []int
		for _, base := range t.bases {
			own = append(own, slices.Index(base.subclasses, t))
			base.subclasses[own[len(own)-1]] = nil
		}
		objects, places = append(objects, wordsOf(t).data), append(places, own)
	}
	return objects, places
}

// forgetClasses empties the caches of attributes.
func forgetClasses() {
	clear(lookupCache[:])
	for _, s := range usedAttrs {
		*s = Attr{Name: s.Name, name: s.name}
	}
}
