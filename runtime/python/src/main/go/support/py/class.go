package py

import (
	"slices"
	"strings"
)

// BuildClass runs a class statement. The body is a function of the namespace, and returns its __class__ cell or None.
func BuildClass(body V, name string, written []V, options *Dict) V {
	var bases []V
	for _, base := range written {
		if _, isClass := base.(*Type); !isClass {
			if entries := LookupAttr(base, "__mro_entries__"); entries != nil {
				bases = append(bases, Collect(Call(entries, NewTuple(written...)))...)
				continue
			}
		}
		bases = append(bases, base)
	}
	var meta V = TypeType
	if options != nil && options.GetStr("metaclass") != nil {
		meta = options.Delete(Intern("metaclass"))
	}
	if t, ok := meta.(*Type); ok {
		meta = mostDerivedMeta(t, bases)
	}
	args := []V{NewStr(name), &Tuple{bases}}
	namespace := Call(DictType)
	if prepare := LookupAttr(meta, "__prepare__"); prepare != nil {
		namespace = Apply(prepare, args, options)
	}
	if cell, ok := Call(body, namespace).(*Cell); ok {
		SetItem(namespace, Intern("__classcell__"), cell)
	}
	if !slices.Equal(bases, written) {
		SetItem(namespace, Intern("__orig_bases__"), NewTuple(written...))
	}
	return Apply(meta, append(args, namespace), options)
}

func mostDerivedMeta(meta *Type, bases []V) *Type {
	for _, base := range bases {
		if other := base.Type(); other.IsSubtype(meta) {
			meta = other
		} else if !meta.IsSubtype(other) {
			panic(Errorf(TypeError, "metaclass conflict: the metaclass of a derived class must be a "+
				"(non-strict) subclass of the metaclasses of all its bases"))
		}
	}
	return meta
}

// newClass is type.__new__.
func newClass(meta *Type, name string, bases []V, namespace *Dict, options *Dict) *Type {
	t := &Type{Name: name, qualname: name, heap: true, dict: namespace.copy(), layout: ObjectType}
	if meta = mostDerivedMeta(meta, bases); meta != TypeType {
		t.meta = meta
	}
	t.inherit(bases)
	if qualname := t.dict.Delete(Intern("__qualname__")); qualname != nil {
		t.qualname = AsString(qualname)
	}
	if cell, ok := t.dict.Delete(Intern("__classcell__")).(*Cell); ok {
		cell.Value = t
	}
	t.declareSlots()
	t.addImplicitAttributes()
	t.enrol()
	t.chooseFinaliser()
	for key, v := range t.dict.copy().All() {
		callSpecial(v, Intern("__set_name__"), t, key)
	}
	Apply(getAttr(&super{t, t, t}, Intern("__init_subclass__")), nil, options)
	return t
}

func (t *Type) inherit(bases []V) {
	if len(bases) == 0 {
		bases = []V{ObjectType}
	}
	for _, v := range bases {
		base := asType(v)
		switch {
		case base.isFinal:
			panic(Errorf(TypeError, "type '%s' is not an acceptable base type", base.Name))
		case slices.Contains(t.bases, base):
			panic(Errorf(TypeError, "duplicate base class %s", base.Name))
		case base.layout.IsSubtype(t.layout):
			t.layout = base.layout
		case !t.layout.IsSubtype(base.layout):
			panic(Errorf(TypeError, "multiple bases have instance lay-out conflict"))
		}
		t.bases, t.hasDict = append(t.bases, base), t.hasDict || base.hasDict
		t.isOrdered = t.isOrdered || base.isOrdered
	}
	t.mro = append([]*Type{t}, linearise(t.bases)...)
}

// rebase assigns __bases__.
func (t *Type) rebase(bases []V) {
	trial := &Type{layout: ObjectType}
	if trial.inherit(bases); trial.layout != t.layout {
		panic(Errorf(TypeError, "__bases__ assignment: '%s' object layout differs from '%s'", trial.layout.Name, t.layout.Name))
	} else if slices.Contains(trial.mro, t) {
		panic(Errorf(TypeError, "a __bases__ item causes an inheritance cycle"))
	}
	for _, base := range t.bases {
		base.subclasses = slices.DeleteFunc(base.subclasses, func(other *Type) bool { return other == t })
	}
	t.bases = trial.bases
	for _, base := range t.bases {
		base.subclasses = append(base.subclasses, t)
	}
	for pending := []*Type{t}; len(pending) > 0; pending = append(pending[1:], pending[0].subclasses...) {
		pending[0].mro = append([]*Type{pending[0]}, linearise(pending[0].bases)...)
	}
	epoch++
}

// linearise is the C3 merge of the bases' own orders.
func linearise(bases []*Type) (order []*Type) {
	var lists [][]*Type
	for _, base := range bases {
		lists = append(lists, base.mro)
	}
	for lists = append(lists, bases); len(lists) > 0; {
		free := slices.IndexFunc(lists, func(candidate []*Type) bool {
			return !slices.ContainsFunc(lists, func(list []*Type) bool { return slices.Contains(list[1:], candidate[0]) })
		})
		if free < 0 {
			var names []string
			for _, list := range lists {
				if !slices.Contains(names, list[0].Name) {
					names = append(names, list[0].Name)
				}
			}
			panic(Errorf(TypeError, "Cannot create a consistent method resolution\norder (MRO) for bases %s",
				strings.Join(names, ", ")))
		}
		head := lists[free][0]
		order = append(order, head)
		for i, list := range lists {
			if list[0] == head {
				lists[i] = list[1:]
			}
		}
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
	}
	return order
}

func (t *Type) declareSlots() {
	declared := t.dict.GetStr("__slots__")
	wantsDict := declared == nil
	if s, ok := declared.(*Str); ok {
		declared = NewTuple(s)
	}
	if declared != nil {
		for item := range Each(declared) {
			name := AsString(item)
			if strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") {
				name = "_" + strings.TrimLeft(t.Name, "_") + name
			}
			_, isRepeated := t.dict.GetStr(name).(*member)
			switch {
			case name == "__dict__":
				wantsDict = true
			case name == "__weakref__":
				t.dict.setDefault(Intern(name), firstWeakReference)
			case isRepeated:
			case t.dict.GetStr(name) != nil:
				panic(Errorf(ValueError, "'%s' in __slots__ conflicts with class variable", name))
			default:
				t.dict.SetStr(name, &member{&Str{S: name, Extra: extraBytes(name)}, t})
			}
		}
	}
	if wantsDict && !t.hasDict && t.layout != TypeType {
		t.hasDict = true
		t.dict.setDefault(Intern("__dict__"), instanceDict)
		t.dict.setDefault(Intern("__weakref__"), firstWeakReference)
	}
}

func (t *Type) addImplicitAttributes() {
	if globals := callerGlobals(); globals != nil {
		t.dict.setDefault(Intern("__module__"), orNone(globals.GetStr("__name__")))
	}
	t.dict.setDefault(Intern("__doc__"), None)
	if t.dict.GetStr("__eq__") != nil {
		t.dict.setDefault(sHash, None)
	}
	if fn, ok := t.dict.Get(sNew).(*Function); ok {
		t.dict.Set(sNew, &wrapped{class: staticMethodType, fn: fn})
	}
	for _, name := range []string{"__init_subclass__", "__class_getitem__"} {
		if fn, ok := t.dict.GetStr(name).(*Function); ok {
			t.dict.SetStr(name, &wrapped{class: classMethodType, fn: fn})
		}
	}
}

// getTypeAttr is type.__getattribute__, and gives nil for an attribute that is missing.
func getTypeAttr(t *Type, name *Str) V {
	inMeta := t.Type().Lookup(name)
	if inMeta != nil && isDataDescriptor(inMeta) {
		return bind(inMeta, t, t.Type())
	}
	if v := t.Lookup(name); v != nil {
		return bind(v, nil, t)
	}
	if inMeta != nil {
		return bind(inMeta, t, t.Type())
	}
	return nil
}

// setTypeAttr is type.__setattr__, and type.__delattr__ if v is nil.
func setTypeAttr(t *Type, name *Str, v V) {
	if !t.heap {
		panic(Errorf(TypeError, "cannot set '%s' attribute of immutable type '%s'", name.S, t.Name))
	}
	if inMeta := t.Type().Lookup(name); inMeta != nil && setThrough(inMeta, t, v) {
		return
	}
	// A counter kept in a class changes often, and the caches point at its place, so they stay good.
	if slot := t.dict.slot(name); slot != nil && v != nil && isPlainData(*slot) && isPlainData(v) {
		*slot = v
		return
	}
	if name == sAbstract {
		t.abstract = flag(v)
	}
	epoch++
	if v != nil {
		t.dict.Set(name, v)
	} else if t.dict.Delete(name) == nil {
		panic(missingAttribute(t, name))
	}
}

func isPlainData(v V) bool {
	switch v.(type) {
	case Int, Float, Bool, *Str, *List, *Dict:
		return true
	}
	return false
}

var typeCall, typeGetattribute V

func init() {
	t := TypeType
	t.StaticMethod("__new__(cls, name, bases, dict, /, **kw)", func(a []V) V {
		namespace, isDict := Unwrap(a[3]).(*Dict)
		if !isDict {
			panic(Errorf(TypeError, "type.__new__() argument 3 must be dict, not %s", TypeName(a[3])))
		}
		meta, bases := asType(a[0]), Collect(a[2])
		if winner := mostDerivedMeta(meta, bases); winner != meta && winner.Lookup(sNew) != t.Lookup(sNew) {
			return Apply(getAttr(winner, sNew), []V{winner, a[1], a[2], a[3]}, keywords(a[4]))
		}
		return newClass(meta, AsString(a[1]), bases, namespace, keywords(a[4]))
	})
	t.Def("__init__(*args, **kw)", func([]V) V { return None })
	typeCall = t.define("__call__(*args, **kw)", method, func(a []V) V {
		return a[0].(*Type).instantiate(flatten(a[1].(*Tuple).Items, keywords(a[2])))
	})
	typeGetattribute = t.define("__getattribute__(name, /)", method, func(a []V) V {
		name := attributeName(a[1])
		return found(getTypeAttr(a[0].(*Type), name), a[0], name)
	})
	t.Def("__setattr__(name, value, /)", func(a []V) V { setTypeAttr(a[0].(*Type), attributeName(a[1]), a[2]); return nil })
	t.Def("__delattr__(name, /)", func(a []V) V { setTypeAttr(a[0].(*Type), attributeName(a[1]), nil); return nil })
	t.ClassMethod("__prepare__(*args, **kw)", func([]V) V { return NewDict() })
	t.Def("__repr__()", func(a []V) V { return NewStr("<class '" + a[0].(*Type).dottedName() + "'>") })
	t.Def("mro()", func(a []V) V { return &List{typeTuple(a[0].(*Type).mro).Items} })
	t.Def("__subclasses__()", func(a []V) V { return &List{typeTuple(a[0].(*Type).subclasses).Items} })
	t.Def("__instancecheck__(instance, /)", func(a []V) V {
		return Bool(IsInstance(a[1], a[0].(*Type)) || posesAs(a[1], a[0].(*Type)))
	})
	t.Def("__subclasscheck__(subclass, /)", func(a []V) V {
		class, ok := a[1].(*Type)
		if !ok {
			panic(Errorf(TypeError, "issubclass() arg 1 must be a class"))
		}
		return Bool(class.IsSubtype(a[0].(*Type)))
	})
	t.Def("__dir__()", func(a []V) V { return classDir(a[0].(*Type), NewSet()) })
	defineTypeAttributes(t)
}

func defineTypeAttributes(t *Type) {
	t.Property("__name__", func(v V) V { return NewStr(v.(*Type).Name) }, func(v, s V) { v.(*Type).Name = AsString(s) })
	t.Property("__qualname__", func(v V) V { return NewStr(v.(*Type).qualname) },
		func(v, s V) { v.(*Type).qualname = AsString(s) })
	t.Property("__module__", func(v V) V {
		if class := v.(*Type); class.heap && class.dict.GetStr("__module__") != nil {
			return class.dict.GetStr("__module__")
		}
		return NewStr(v.(*Type).moduleName())
	}, func(v, s V) { v.(*Type).Set("__module__", orNone(s)) })
	t.Property("__doc__", func(v V) V {
		if class := v.(*Type); class.heap && class.dict.GetStr("__doc__") != nil {
			return bind(class.dict.GetStr("__doc__"), nil, class)
		}
		return None
	}, func(v, doc V) { v.(*Type).Set("__doc__", orNone(doc)) })
	t.Property("__annotations__", func(v V) V {
		class, name := v.(*Type), Intern("__annotations__")
		if !class.heap {
			panic(missingAttribute(v, name))
		}
		if class.dict.Get(name) == nil {
			class.Set(name.S, NewDict())
		}
		return class.dict.Get(name)
	}, func(v, annotations V) { v.(*Type).Set("__annotations__", orNone(annotations)) })
	t.Getter("__dict__", func(v V) V { return &mappingProxy{v.(*Type).dict} })
	t.Getter("__flags__", func(v V) V {
		class := v.(*Type)
		return I(boolToInt(class.heap)<<9 | boolToInt(!class.isFinal)<<10 | boolToInt(class.abstract)<<20)
	})
	t.Set("__text_signature__", None)
	t.Property("__type_params__", func(v V) V {
		if parameters, ok := v.(*Type).dict.GetStr("__type_params__").(*Tuple); ok {
			return parameters
		}
		return emptyTuple
	}, func(v, parameters V) { v.(*Type).Set("__type_params__", orNone(parameters)) })
	t.Getter("__mro__", func(v V) V { return typeTuple(v.(*Type).mro) })
	t.Property("__bases__", func(v V) V { return typeTuple(v.(*Type).bases) }, func(v, bases V) { v.(*Type).rebase(Collect(orNone(bases))) })
	t.Getter("__base__", func(v V) V {
		class := v.(*Type)
		for _, base := range class.bases {
			if base.layout == class.layout || !class.heap {
				return base
			}
		}
		return None
	})
}

func classDir(t *Type, names *Set) V {
	for _, ancestor := range t.mro {
		names.update(ancestor.dict)
	}
	return &List{Collect(names)}
}
