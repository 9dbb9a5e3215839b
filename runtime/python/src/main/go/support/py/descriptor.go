package py

import "slices"

// accessor is a computed attribute of a builtin class.
type accessor struct {
	name  string
	owner *Type
	get   func(self V) V
	set   func(self, v V)
}

// member is an entry of __slots__.
type member struct {
	key   *Str
	owner *Type
}

type property struct{ get, set, del, doc, name V }

// wrapped is a classmethod or a staticmethod.
type wrapped struct {
	class *Type
	fn    V
	dict  Dict
}

type super struct {
	after *Type
	self  V
	class *Type
}

var (
	accessorType     = NewType("getset_descriptor").final()
	memberType       = NewType("member_descriptor").final()
	propertyType     = NewType("property")
	classMethodType  = NewType("classmethod")
	staticMethodType = NewType("staticmethod")
	superType        = NewType("super").final()
)

func (*accessor) Type() *Type  { return accessorType }
func (*member) Type() *Type    { return memberType }
func (*property) Type() *Type  { return propertyType }
func (w *wrapped) Type() *Type { return w.class }
func (*super) Type() *Type     { return superType }

func (w *wrapped) forward(name *Str) V { return lookupAttr(w.fn, name) }

// bindsSelf tells whether an attribute of a class is a plain method.
func bindsSelf(v V) bool {
	if b, ok := v.(*Builtin); ok {
		return b.isMethod()
	}
	_, ok := v.(*Function)
	return ok
}

func hasGetter(v V) bool { return v.Type().Lookup(sGet) != nil }

func isDataDescriptor(v V) bool {
	switch v.(type) {
	case *Function, *Builtin:
		return false
	case *accessor, *member, *property:
		return true
	}
	return v.Type().Lookup(sSet) != nil || v.Type().Lookup(sDelete) != nil
}

// bind applies __get__ to what was found in a class. self is nil when the class itself is asked.
func bind(v, self V, class *Type) V {
	switch x := v.(type) {
	case *Builtin:
		if x.kind == classMethod {
			return &Method{v, class}
		} else if x.kind == function || self == nil {
			return v
		}
		return &Method{v, self}
	case *wrapped:
		if x.class == classMethodType {
			return bindToClass(x.fn, class)
		}
		return x.fn
	case *Function, *accessor, *member, *property:
		if self == nil {
			return v
		}
		return bindInstance(v, self)
	}
	if r := callSpecial(v, sGet, orNone(self), class); r != nil {
		return r
	}
	return v
}

// bindToClass is the __get__ of a classmethod. In Python 3.12 it defers to a descriptor that it wraps, such as a property.
func bindToClass(fn V, class *Type) V {
	switch fn.(type) {
	case *property, *wrapped, *Object:
		if hasGetter(fn) {
			return bind(fn, class, class)
		}
	}
	return &Method{fn, class}
}

func bindInstance(v, self V) V {
	switch x := v.(type) {
	case *accessor:
		return orNone(x.get(x.receiver(self)))
	case *member:
		return found(instanceOf(self).slot(x.key), self, x.key)
	case *property:
		return Call(x.part(x.get, "getter", self), self)
	}
	return &Method{v, self}
}

func (x *accessor) receiver(self V) V {
	if x.owner == ObjectType {
		return self
	}
	return Unwrap(self)
}

func (p *property) part(fn V, role string, self V) V {
	if Given(fn) {
		return fn
	}
	name := ""
	if p.name != nil {
		name = Repr(p.name) + " "
	}
	panic(Errorf(AttributeError, "property %sof '%s' object has no %s", name, self.Type().qualname, role))
}

// setThrough applies __set__, or __delete__ if v is nil, and tells whether the descriptor is one for data.
func setThrough(descriptor, self, v V) bool {
	switch x := descriptor.(type) {
	case *accessor:
		if x.set == nil {
			panic(Errorf(AttributeError, "attribute '%s' of '%s' objects is not writable", x.name, x.owner.fullName()))
		}
		x.set(x.receiver(self), v)
	case *member:
		if v != nil {
			instanceOf(self).setSlot(x.key, v)
		} else if !instanceOf(self).deleteSlot(x.key) {
			panic(Errorf(AttributeError, "%s", x.key.S))
		}
	case *property:
		if v != nil {
			Call(x.part(x.set, "setter", self), self, v)
		} else {
			Call(x.part(x.del, "deleter", self), self)
		}
	default:
		if !isDataDescriptor(descriptor) {
			return false
		}
		if v != nil {
			Call(getAttr(descriptor, sSet), self, v)
		} else {
			Call(getAttr(descriptor, sDelete), self)
		}
	}
	return true
}

// NewSuper is super(class, self).
func NewSuper(class, self V) V {
	after := asType(class)
	if t, ok := self.(*Type); ok && t.IsSubtype(after) {
		return &super{after, self, t}
	}
	if !IsInstance(self, after) {
		panic(Errorf(TypeError, "super(type, obj): obj must be an instance or subtype of type"))
	}
	return &super{after, self, self.Type()}
}

// inherited finds an attribute without binding it.
func (s *super) inherited(name *Str) V {
	for _, t := range s.class.mro[slices.Index(s.class.mro, s.after)+1:] {
		if slot := t.dict.slot(name); slot != nil && name.S != "__class__" {
			return *slot
		}
	}
	return nil
}

func (s *super) isOfClass() bool {
	t, ok := s.self.(*Type)
	return ok && t == s.class
}

func (s *super) get(name *Str) V {
	v := s.inherited(name)
	if v == nil {
		return getInstanceAttr(s, name)
	} else if s.isOfClass() {
		return bind(v, nil, s.class)
	}
	return bind(v, s.self, s.class)
}

func isAbstract(fn V) bool { return Given(fn) && flag(LookupAttr(fn, "__isabstractmethod__")) }

func defineGet(t *Type) {
	t.DefRaw("__get__(instance, owner=, /)", func(a []V) V {
		class, ok := a[2].(*Type)
		if !ok {
			class = a[1].Type()
		}
		if a[1] != None {
			return bind(Unwrap(a[0]), a[1], class)
		} else if t == propertyType {
			return a[0]
		}
		return bind(Unwrap(a[0]), nil, class)
	})
}

func init() {
	for _, t := range []*Type{accessorType, memberType, propertyType} {
		defineGet(t)
		t.Def("__set__(instance, value, /)", func(a []V) V { setThrough(a[0], a[1], a[2]); return nil })
		t.Def("__delete__(instance, /)", func(a []V) V { setThrough(a[0], a[1], nil); return nil })
	}
	accessorType.Getter("__name__", func(v V) V { return NewStr(v.(*accessor).name) })
	accessorType.Getter("__objclass__", func(v V) V { return v.(*accessor).owner })
	memberType.Getter("__objclass__", func(v V) V { return v.(*member).owner })
	memberType.Getter("__name__", func(v V) V { return NewStr(v.(*member).key.S) })
	memberType.Def("__repr__()", func(a []V) V {
		m := a[0].(*member)
		return NewStr("<member '" + m.key.S + "' of '" + m.owner.Name + "' objects>")
	})
	for _, t := range []*Type{classMethodType, staticMethodType} {
		defineGet(t)
		t.New("(*args, **kw)", func([]V) V { return &wrapped{class: t, fn: None} })
		t.Def("__init__(function, /)", func(a []V) V { a[0].(*wrapped).fn = a[1]; return nil })
		t.Getter("__dict__", func(v V) V { return &v.(*wrapped).dict })
		t.Getter("__func__", func(v V) V { return v.(*wrapped).fn })
		t.Getter("__wrapped__", func(v V) V { return v.(*wrapped).fn })
		t.Property("__doc__", func(v V) V {
			if doc := v.(*wrapped).dict.GetStr("__doc__"); doc != nil {
				return doc
			}
			return LookupAttr(v.(*wrapped).fn, "__doc__")
		}, func(v, doc V) { v.(*wrapped).dict.SetStr("__doc__", orNone(doc)) })
		t.Getter("__isabstractmethod__", func(v V) V { return Bool(isAbstract(v.(*wrapped).fn)) })
	}
	staticMethodType.Def("__call__(*args, **kw)", func(a []V) V {
		return Apply(a[0].(*wrapped).fn, a[1].(*Tuple).Items, keywords(a[2]))
	})
	superType.New("(type=, object=, /)", func(a []V) V {
		if a[1] == nil {
			panic(Errorf(RuntimeError, "super(): no arguments"))
		}
		return NewSuper(a[0], a[1])
	})
	defineProperty(propertyType)
}

func defineProperty(t *Type) {
	t.New("(*args, **kw)", func([]V) V { return &property{} })
	t.Def("__init__(fget=, fset=, fdel=, doc=)", func(a []V) V {
		p := a[0].(*property)
		p.get, p.set, p.del, p.doc = a[1], a[2], a[3], a[4]
		if !Given(p.doc) && Given(p.get) {
			p.doc = LookupAttr(p.get, "__doc__")
		}
		return None
	})
	for i, names := range [][2]string{{"fget", "getter"}, {"fset", "setter"}, {"fdel", "deleter"}} {
		parts := func(v V) []V {
			p := Unwrap(v).(*property)
			return []V{orNone(p.get), orNone(p.set), orNone(p.del), orNone(p.doc)}
		}
		t.Getter(names[0], func(v V) V { return parts(v)[i] })
		t.DefRaw(names[1]+"(function, /)", func(a []V) V {
			args := parts(a[0])
			if i == 0 && args[0] != None && args[3] == LookupAttr(args[0], "__doc__") {
				args[3] = None
			}
			args[i] = a[1]
			return Call(a[0].Type(), args...)
		})
	}
	t.Def("__set_name__(owner, name, /)", func(a []V) V { a[0].(*property).name = a[2]; return nil })
	t.Property("__doc__", func(v V) V { return v.(*property).doc }, func(v, doc V) { v.(*property).doc = doc })
	t.Getter("__isabstractmethod__", func(v V) V {
		p := v.(*property)
		return Bool(isAbstract(p.get) || isAbstract(p.set) || isAbstract(p.del))
	})
}
