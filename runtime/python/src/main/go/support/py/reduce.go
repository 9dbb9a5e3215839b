package py

// This file has the protocol by which copy and pickle take an object apart. Both import copyreg, so it is linked.

func copyreg(name string) V { return GetAttr(Import("copyreg"), name) }

// objectState is object.__getstate__: the dictionary, with the values of __slots__ if there are any.
func objectState(v V) V {
	var state V = None
	o := instanceOf(v)
	if o == nil {
		return state
	}
	if v.Type().hasDict && o.dict().used > 0 {
		state = o.dict().copy()
	}
	slots := NewDict()
	for i, key := range o.shape.keys {
		if key != dictKey && interned[key.S] != key {
			slots.SetStr(key.S, o.slots[i])
		}
	}
	if slots.used > 0 {
		return NewTuple(state, slots)
	}
	return state
}

// reduceByNew is the reduction of protocol 2 and later.
func reduceByNew(v V) V {
	class := v.Type()
	maker, args := copyreg("__newobj__"), []V{GetAttr(v, "__class__")}
	var items, pairs V = None, None
	if both := callSpecial(v, Intern("__getnewargs_ex__")); both != nil {
		if parts := Unpack(both, 2); Truth(parts[1]) {
			maker, args = copyreg("__newobj_ex__"), append(args, parts...)
		} else {
			args = append(args, Collect(parts[0])...)
		}
	} else if positional := callSpecial(v, Intern("__getnewargs__")); positional != nil {
		args = append(args, Collect(positional)...)
	} else if class.layout != ObjectType && class.layout != ListType && class.layout != DictType {
		if hook, ok := class.Lookup(Intern("__getstate__")).(*Builtin); ok && hook.owner == ObjectType {
			panic(Errorf(TypeError, "cannot pickle '%s' object", TypeName(v)))
		}
	}
	if IsInstance(v, ListType) {
		items = iterObject(v)
	} else if IsInstance(v, DictType) {
		pairs = iterObject(CallMethod(v, "items"))
	}
	return NewTuple(maker, &Tuple{args}, CallMethod(v, "__getstate__"), items, pairs)
}

func reduceException(a []V) V {
	e := a[0].(*Exception)
	args := e.Args
	if e.Is(OSError) && len(args) == 2 && Given(e.field("filename")) {
		args = []V{args[0], args[1], e.field("filename")}
	}
	state := e.dict().copy()
	for _, name := range []string{"name", "path"} {
		if e.Is(ImportError) && Given(e.field(name)) {
			state.SetStr(name, e.field(name))
		}
	}
	if state.used == 0 {
		return NewTuple(e.Type(), &Tuple{args})
	}
	return NewTuple(e.Type(), &Tuple{args}, state)
}

func init() {
	t := ObjectType
	t.DefRaw("__getstate__()", func(a []V) V { return objectState(a[0]) })
	plain := t.define("__reduce__()", rawMethod, func(a []V) V { return Call(copyreg("_reduce_ex"), a[0], I(0)) })
	t.DefRaw("__reduce_ex__(protocol, /)", func(a []V) V {
		if a[0].Type().Lookup(Intern("__reduce__")) != V(plain) {
			return CallMethod(a[0], "__reduce__")
		} else if AsInt(a[1]) < 2 {
			return Call(copyreg("_reduce_ex"), a[0], a[1])
		}
		return reduceByNew(a[0])
	})
	for _, t := range []*Type{IntType, FloatType, StrType, BytesType, TupleType} {
		t.Def("__getnewargs__()", func(a []V) V { return NewTuple(a[0]) })
	}
	ComplexType.Def("__getnewargs__()", func(a []V) V { return NewTuple(GetAttr(a[0], "real"), GetAttr(a[0], "imag")) })
	for t, content := range map[*Type]*Type{SetType: ListType, FrozenSetType: ListType, ByteArrayType: BytesType} {
		t.DefRaw("__reduce__()", func(a []V) V {
			return NewTuple(a[0].Type(), NewTuple(Call(content, Unwrap(a[0]))), CallMethod(a[0], "__getstate__"))
		})
	}
	for _, t := range []*Type{RangeType, SliceType} {
		t.Def("__reduce__()", func(a []V) V {
			return NewTuple(t, NewTuple(GetAttr(a[0], "start"), GetAttr(a[0], "stop"), GetAttr(a[0], "step")))
		})
	}
	for _, v := range []V{NotImplemented, Ellipsis} {
		v.Type().Def("__reduce__()", func([]V) V { return NewStr(v.(*singleton).name) })
	}
	for _, t := range []*Type{builtinType, MethodType, methodDescriptorType} {
		t.Def("__reduce__()", func(a []V) V {
			owner, name := asMethod(a[0]).Self, GetAttr(a[0], "__name__")
			if b, ok := a[0].(*Builtin); ok && b.owner == nil {
				return name
			} else if ok {
				owner = b.owner
			}
			return NewTuple(GetAttr(builtins, "getattr"), NewTuple(owner, name))
		})
	}
	BaseException.Def("__reduce__()", reduceException)
	BaseException.Def("__setstate__(state, /)", func(a []V) V {
		if a[1] != None {
			eachItem(a[1], func(name, v V) { SetAttr(a[0], AsString(name), v) })
		}
		return None
	})
}
