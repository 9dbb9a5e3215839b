package py

type dictPart uint8

const (
	dictKeys dictPart = iota
	dictValues
	dictItems
)

type dictView struct {
	dict *Dict
	part dictPart
	// isOrdered marks a view of an OrderedDict, whose repr says so, and whose iterators allow no change of its keys.
	isOrdered bool
}

type dictIterator struct {
	dictView
	next, step, size int
	given            int
	changes          uint32
}

// mappingProxy is a view of a mapping that cannot change it.
type mappingProxy struct{ mapping V }

var (
	dictViewTypes     = [...]*Type{NewType("dict_keys").final(), NewType("dict_values").final(), NewType("dict_items").final()}
	dictIteratorTypes = [...]*Type{
		NewIteratorType("dict_keyiterator"), NewIteratorType("dict_valueiterator"), NewIteratorType("dict_itemiterator"),
	}
	mappingProxyType = NewType("mappingproxy").final()
)

func (v *dictView) Type() *Type      { return dictViewTypes[v.part] }
func (it *dictIterator) Type() *Type { return dictIteratorTypes[it.part] }
func (*mappingProxy) Type() *Type    { return mappingProxyType }

// viewOf takes a dictionary, or an instance of a subclass.
func viewOf(dict V, part dictPart) dictView {
	if d, ok := dict.(*Dict); ok {
		return dictView{d, part, false}
	}
	return dictView{Unwrap(dict).(*Dict), part, dict.Type().isOrdered}
}

func (v dictView) forwards() Iterator {
	return &dictIterator{v, v.dict.first, 1, v.dict.used, 0, v.dict.changes}
}

func (v dictView) backwards() V {
	return &dictIterator{v, len(v.dict.entries) - 1, -1, v.dict.used, 0, v.dict.changes}
}

func (it *dictIterator) Left() V {
	return I((it.size - it.given) * boolToInt(it.next >= 0 && it.dict.used == it.size))
}

// checkChange deals with keys that have changed since the iterator was made.
func (it *dictIterator) checkChange() {
	if it.isOrdered {
		// CPython has looked ahead, so a change that follows the last item goes unnoticed.
		if it.next = -1; it.given < it.size {
			panic(Errorf(RuntimeError, "OrderedDict mutated during iteration"))
		}
	} else if it.dict.used != it.size {
		panic(Errorf(RuntimeError, "dictionary changed size during iteration"))
	}
}

func (it *dictIterator) nextEntry() (key, value V) {
	d := it.dict
	if d.changes != it.changes && it.next >= 0 {
		it.checkChange()
	}
	for uint(it.next) < uint(len(d.entries)) {
		e := &d.entries[it.next]
		if it.next += it.step; e.key != nil {
			if it.given++; it.given > it.size {
				panic(Errorf(RuntimeError, "dictionary keys changed during iteration"))
			}
			return e.key, e.value
		}
	}
	it.next = -1
	return nil, nil
}

func (it *dictIterator) Next() V {
	key, value := it.nextEntry()
	switch {
	case key == nil || it.part == dictKeys:
		return key
	case it.part == dictValues:
		return value
	}
	return NewTuple(key, value)
}

func (v *dictView) has(item V) bool {
	switch v.part {
	case dictKeys:
		return v.dict.Get(item) != nil
	case dictValues:
		return yields(v, item)
	}
	pair, ok := Unwrap(item).(*Tuple)
	if !ok || len(pair.Items) != 2 {
		return false
	}
	value := v.dict.Get(pair.Items[0])
	return value != nil && Same(value, pair.Items[1])
}

func isSetLike(v V) bool {
	view, isView := v.(*dictView)
	_, isSet := Unwrap(v).(*Set)
	return isSet || isView && view.part != dictValues
}

func containsAll(container, items V) bool {
	for item := range Each(items) {
		if !Contains(container, item) {
			return false
		}
	}
	return true
}

func defineSetLike(t *Type) {
	t.Set("__hash__", None)
	for op, change := range map[*operator]string{
		opAnd: "intersection_update", opOr: "update", opSub: "difference_update", opXor: "symmetric_difference_update",
	} {
		combine := func(first, second V) V {
			result := Call(SetType, first)
			CallMethod(result, change, second)
			return result
		}
		t.Def(op.forward.S+"(other, /)", func(a []V) V { return combine(a[0], a[1]) })
		t.Def(op.reflected.S+"(other, /)", func(a []V) V { return combine(a[1], a[0]) })
	}
	t.Def("isdisjoint(other, /)", func(a []V) V { return CallMethod(Call(SetType, a[0]), "isdisjoint", a[1]) })
	for op := Lt; op <= Ge; op++ {
		t.Def(op.method().S+"(other, /)", func(a []V) V {
			if !isSetLike(a[1]) {
				return NotImplemented
			}
			return Bool(compareSets(op, a[0], a[1]))
		})
	}
}

func init() {
	for i, t := range dictViewTypes {
		part := dictPart(i)
		DictType.DefRaw(t.Name[len("dict_"):]+"()", func(a []V) V {
			view := viewOf(a[0], part)
			return &view
		})
		t.Getter("mapping", func(v V) V { return &mappingProxy{v.(*dictView).dict} })
		t.Def("__len__()", func(a []V) V { return I(a[0].(*dictView).dict.used) })
		t.Def("__iter__()", func(a []V) V { return a[0].(*dictView).forwards() })
		t.Def("__reversed__()", func(a []V) V { return a[0].(*dictView).backwards() })
		t.Def("__contains__(item, /)", func(a []V) V { return Bool(a[0].(*dictView).has(a[1])) })
		t.Def("__repr__()", func(a []V) V {
			return NewStr(guardedRepr(a[0], func() string {
				return "o"[:boolToInt(a[0].(*dictView).isOrdered)] + t.Name + "(" + Repr(&List{Collect(a[0])}) + ")"
			}))
		})
		if part != dictValues {
			defineSetLike(t)
		}
	}
	DictType.DefRaw("__reversed__()", func(a []V) V { return viewOf(a[0], dictKeys).backwards() })

	t := mappingProxyType
	t.Generic()
	t.New("(mapping)", func(a []V) V {
		if a[0].Type().Lookup(sGetitem) == nil || IsInstance(a[0], ListType) || IsInstance(a[0], TupleType) {
			panic(Errorf(TypeError, "mappingproxy() argument must be a mapping, not %s", TypeName(a[0])))
		}
		return &mappingProxy{a[0]}
	})
	t.Def("__repr__()", func(a []V) V { return NewStr("mappingproxy(" + Repr(a[0].(*mappingProxy).mapping) + ")") })
	t.Def("__eq__(other, /)", func(a []V) V { return Compare(Eq, a[0].(*mappingProxy).mapping, a[1]) })
	t.Def("__ror__(other, /)", func(a []V) V { return Or(a[1], a[0].(*mappingProxy).mapping) })
	for _, name := range []string{
		"__getitem__", "__len__", "__iter__", "__reversed__", "__contains__", "__str__", "__or__", "get", "keys", "values", "items", "copy",
	} {
		t.Def(name+"(*args)", func(a []V) V { return CallMethod(a[0].(*mappingProxy).mapping, name, a[1].(*Tuple).Items...) })
	}
}
