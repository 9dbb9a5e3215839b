package py

// A setOperation has an operator, a method that makes a new set, and a method that changes one.
type setOperation struct {
	op               *operator
	name, updateName string
	result           func(s *Set, other V) *Set
	update           func(s *Set, other V)
}

func setOperations() []setOperation {
	return []setOperation{
		{opOr, "union", "update", (*Set).union, (*Set).update},
		{opAnd, "intersection", "intersection_update", (*Set).intersection, func(s *Set, other V) { *s = *s.intersection(other) }},
		{opSub, "difference", "difference_update", (*Set).difference, (*Set).subtract},
		{opXor, "symmetric_difference", "symmetric_difference_update", (*Set).symmetricDifference, (*Set).toggle},
	}
}

func defineSet(t *Type) {
	defineContainer(t)
	t.Generic()
	for _, o := range setOperations() {
		apply := func(first, second V) V {
			s, isSet := Unwrap(first).(*Set)
			if _, both := Unwrap(second).(*Set); !isSet || !both {
				return NotImplemented
			}
			return o.result(s, second)
		}
		t.Def(o.op.forward.S+"(other, /)", func(a []V) V { return apply(a[0], a[1]) })
		t.Def(o.op.reflected.S+"(other, /)", func(a []V) V { return apply(a[1], a[0]) })
		t.Def(o.name+"(*others)", func(a []V) V {
			s, others := a[0].(*Set), a[1].(*Tuple).Items
			if len(others) == 0 {
				return s.copy(t)
			}
			s = o.result(s, others[0])
			for _, other := range others[1:] {
				o.update(s, other)
			}
			return s
		})
	}
	t.Def("copy()", func(a []V) V { return a[0].(*Set).copy(t) })
	t.Def("issubset(other, /)", func(a []V) V { return Bool(compareSets(Le, a[0], asSet(a[1]))) })
	t.Def("issuperset(other, /)", func(a []V) V { return Bool(containsAll(a[0], a[1])) })
	t.Def("isdisjoint(other, /)", func(a []V) V { return Bool(a[0].(*Set).intersection(a[1]).used == 0) })
	t.DefRaw("__repr__()", func(a []V) V {
		items := Collect(Unwrap(a[0]))
		if len(items) == 0 {
			return NewStr(a[0].Type().Name + "()")
		}
		text := "{" + guardedRepr(a[0], func() string { return joinReprs(items) }) + "}"
		if a[0].Type() != SetType {
			text = a[0].Type().Name + "(" + text + ")"
		}
		return NewStr(text)
	})
}

func init() {
	defineSet(FrozenSetType)
	FrozenSetType.Def("__hash__()", func(a []V) V { return NewInt(a[0].(*Set).hash()) })
	FrozenSetType.New("(iterable=, /)", func(a []V) V {
		s := emptySet(FrozenSetType)
		if a[0] != nil {
			s.update(a[0])
		}
		return s
	})

	t := SetType
	defineSet(t)
	t.Set("__hash__", None)
	t.New("(*args, **kw)", func([]V) V { return NewSet() })
	t.Def("__init__(iterable=, /)", func(a []V) V {
		s := a[0].(*Set)
		if s.filled > 0 {
			*s = *NewSet()
		}
		if a[1] != nil {
			s.update(a[1])
		}
		return None
	})
	for _, o := range setOperations() {
		t.DefRaw(o.op.inPlace.S+"(other, /)", func(a []V) V {
			if _, isSet := Unwrap(a[1]).(*Set); !isSet {
				return NotImplemented
			}
			o.update(Unwrap(a[0]).(*Set), a[1])
			return a[0]
		})
		t.Def(o.updateName+"(*others)", func(a []V) V {
			for _, other := range a[1].(*Tuple).Items {
				o.update(a[0].(*Set), other)
			}
			return None
		})
	}
	t.Def("add(element, /)", func(a []V) V { a[0].(*Set).Add(a[1]); return nil })
	t.Def("discard(element, /)", func(a []V) V { a[0].(*Set).discard(a[1]); return nil })
	t.Def("remove(element, /)", func(a []V) V {
		if !a[0].(*Set).discard(a[1]) {
			panic(NewError(KeyError, a[1]))
		}
		return None
	})
	t.Def("pop()", func(a []V) V { return a[0].(*Set).pop() })
	t.Def("clear()", func(a []V) V { *a[0].(*Set) = *NewSet(); return nil })
}
