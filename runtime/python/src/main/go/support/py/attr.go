package py

import "slices"

func GetAttr(v V, name string) V    { return getAttr(v, Intern(name)) }
func SetAttr(v V, name string, x V) { setAttr(v, Intern(name), x) }
func DelAttr(v V, name string)      { setAttr(v, Intern(name), nil) }

// LookupAttr is GetAttr with nil in place of an AttributeError.
func LookupAttr(v V, name string) V { return lookupAttr(v, Intern(name)) }

func attributeName(v V) *Str {
	s, ok := Unwrap(v).(*Str)
	if !ok {
		panic(Errorf(TypeError, "attribute name must be string, not '%s'", TypeName(v)))
	}
	return Intern(s.S)
}

func missingAttribute(v V, name *Str) *Exception {
	var e *Exception
	switch x := v.(type) {
	case *Type:
		e = Errorf(AttributeError, "type object '%s' has no attribute '%s'", x.Name, name.S)
	case *Module:
		e = Errorf(AttributeError, "module '%s' has no attribute '%s'", x.name(), name.S)
	default:
		e = Errorf(AttributeError, "'%s' object has no attribute '%s'", TypeName(v), name.S)
	}
	return e.with("name", name).with("obj", v)
}

func found(attribute, v V, name *Str) V {
	if attribute == nil {
		panic(missingAttribute(v, name))
	}
	return attribute
}

func getAttr(v V, name *Str) V { return found(findAttr(v, name), v, name) }

func lookupAttr(v V, name *Str) (r V) {
	catching(AttributeError, func() { r = findAttr(v, name) })
	return r
}

// findAttr gives nil if nothing defines the attribute. A descriptor or a hook may still raise AttributeError.
func findAttr(v V, name *Str) (r V) {
	t := v.Type()
	if t.heap {
		if fallback := t.Lookup(sGetattr); fallback != nil {
			if catching(AttributeError, func() { r = getAttribute(v, name) }); r == nil {
				r = callBound(fallback, v, nil, []V{name})
			}
			return r
		}
	}
	return getAttribute(v, name)
}

func getAttribute(v V, name *Str) V {
	if t := v.Type(); t.heap {
		if hook := t.Lookup(sGetattribute); hook != objectGetattribute && hook != typeGetattribute {
			return callBound(hook, v, nil, []V{name})
		}
	}
	switch x := v.(type) {
	case *Type:
		return getTypeAttr(x, name)
	case *Module:
		return x.get(name)
	case *super:
		return x.get(name)
	}
	r := getInstanceAttr(v, name)
	if r == nil {
		if proxy, ok := Unwrap(v).(interface{ forward(*Str) V }); ok {
			return proxy.forward(name)
		}
	}
	return r
}

// ownDict gives the attributes of the builtin values that have any.
func ownDict(v V) *Dict {
	switch x := v.(type) {
	case *Function:
		return &x.dict
	case *Module:
		return x.Dict
	case *wrapped:
		return &x.dict
	}
	return nil
}

// getInstanceAttr is object.__getattribute__.
func getInstanceAttr(v V, name *Str) V {
	t := v.Type()
	inClass := t.Lookup(name)
	if inClass != nil && isDataDescriptor(inClass) && hasGetter(inClass) {
		return bind(inClass, v, t)
	}
	var own V
	if o := instanceOf(v); o != nil {
		own = o.own(name)
	} else if d := ownDict(v); d != nil {
		own = d.Get(name)
	}
	if own != nil || inClass == nil {
		return own
	}
	return bind(inClass, v, t)
}

// setAttr deletes if x is nil.
func setAttr(v V, name *Str, x V) {
	if x == nil {
		callSpecial(v, sDelattr, name)
	} else if hook := v.Type().Lookup(sSetattr); hook != objectSetattr {
		callBound(hook, v, nil, []V{name, x})
	} else {
		setInstanceAttr(v, name, x)
	}
}

// setInstanceAttr is object.__setattr__, and object.__delattr__ if x is nil.
func setInstanceAttr(v V, name *Str, x V) {
	inClass := v.Type().Lookup(name)
	if inClass != nil && setThrough(inClass, v, x) {
		return
	}
	if o := instanceOf(v); o != nil && o.setOwn(name, x) {
		return
	}
	if d := ownDict(v); d != nil && d.setOrDelete(name, x) {
		return
	}
	if inClass != nil && x != nil {
		panic(Errorf(AttributeError, "'%s' object attribute '%s' is read-only", TypeName(v), name.S))
	}
	panic(missingAttribute(v, name))
}

// An access says how one attribute of the instances of one shape is read and written, until the epoch changes.
type access struct {
	shape    *shape
	epoch    uint32
	get, set route
	index    int
	inClass  *V
	next     *shape
}

type route uint8

const (
	generally route = iota
	inSlot
	inNewSlot
	classData
	classFunction
	byProperty
)

func (s *shape) access(name *Str) *access {
	a := s.accesses[name]
	if a == nil || a.epoch != epoch {
		if s.accesses == nil {
			s.accesses = map[*Str]*access{}
		}
		a = s.plan(name)
		s.accesses[name] = a
	}
	return a
}

func (s *shape) plan(name *Str) *access {
	t := s.class
	a := &access{shape: s, epoch: epoch, inClass: t.slotOf(name)}
	inClass, key, storable := t.Lookup(name), name, t.hasDict && s.dictAt < 0
	m, isMember := inClass.(*member)
	if isMember {
		key, storable = m.key, true
	}
	p, isProperty := inClass.(*property)
	a.index = slices.Index(s.keys, key)
	switch {
	case isProperty && Given(p.get) && t.Lookup(sGetattr) == nil:
		a.get = byProperty
	case !isMember && inClass != nil && (isDataDescriptor(inClass) || inClass.Type().heap):
	case a.index >= 0:
		a.get, a.set = inSlot, inSlot
	default:
		if storable && !s.isFull() {
			a.set = inNewSlot
		}
		if inClass != nil && s.dictAt < 0 {
			if bindsSelf(inClass) {
				a.get = classFunction
			} else if !hasGetter(inClass) {
				a.get = classData
			}
		}
	}
	if t.Lookup(sGetattribute) != objectGetattribute {
		a.get = generally
	}
	if t.Lookup(sSetattr) != objectSetattr {
		a.set = generally
	}
	return a
}

// Attr is the use of one attribute's name in one function. It remembers the last two shapes that it met, and the last
// builtin class whose method it gave.
type Attr struct {
	Name         string
	name         *Str
	last, before *access
	class        *Type
	method       V
	// These are the last uses of a slot. A write that adds the slot also changes the shape.
	read, write     slotAt
	shapeAfterWrite *shape
	inModule        *moduleSlot
}

type slotAt struct {
	shape        *shape
	epoch, index uint32
}

// A moduleSlot is the place of a module's attribute, until globalsVersion changes.
type moduleSlot struct {
	module  *Module
	slot    *V
	version uint64
}

func (s *Attr) key() *Str {
	if s.name == nil {
		s.name = Intern(s.Name)
		if program != nil && program.KeepsLocals {
			usedAttrs = append(usedAttrs, s)
		}
	}
	return s.name
}

func (s *Attr) miss(shape *shape) *access {
	a := s.before
	if a == nil || a.shape != shape || a.epoch != epoch {
		a = shape.access(s.key())
	}
	s.before, s.last = s.last, a
	return a
}

// Slot is the part of Get that is small enough to be inlined. It declines with nil.
func (s *Attr) Slot(v V) V {
	if o, ok := v.(*Object); ok && o.shape == s.read.shape && s.read.epoch == epoch {
		return o.slots[s.read.index]
	}
	return nil
}

func (s *Attr) Get(v V) V {
	if x := s.Slot(v); x != nil {
		return x
	}
	return s.get(v)
}

func (s *Attr) get(v V) V {
	if o, ok := v.(*Object); ok {
		a := s.last
		if a == nil || a.shape != o.shape || a.epoch != epoch {
			a = s.miss(o.shape)
		}
		switch a.get {
		case inSlot:
			s.read = slotAt{a.shape, epoch, uint32(a.index)}
			return o.slots[a.index]
		case classData:
			return *a.inClass
		case byProperty:
			return Call((*a.inClass).(*property).get, v)
		}
	} else if m, ok := v.(*Module); ok {
		return s.ofModule(m)
	}
	return getAttr(v, s.key())
}

func (s *Attr) ofModule(m *Module) V {
	if s.inModule == nil {
		s.inModule = &moduleSlot{}
	}
	known := s.inModule
	if known.module != m || known.version != globalsVersion {
		slot := m.Dict.slot(s.key())
		if slot == nil {
			return getAttr(m, s.name)
		}
		*known = moduleSlot{m, slot, globalsVersion}
	}
	return *known.slot
}

// Set takes the value first, as Python evaluates it first.
func (s *Attr) Set(x, v V) {
	if o, ok := v.(*Object); ok && o.shape == s.write.shape && s.write.epoch == epoch {
		if at := int(s.write.index); at < len(o.slots) {
			o.slots[at] = x
			return
		} else if at < cap(o.slots) {
			o.slots = o.slots[:at+1]
			o.shape, o.slots[at] = s.shapeAfterWrite, x
			return
		}
	}
	s.set(x, v)
}

func (s *Attr) set(x, v V) {
	if o, ok := v.(*Object); ok {
		a := s.last
		if a == nil || a.shape != o.shape || a.epoch != epoch {
			a = s.miss(o.shape)
		}
		switch a.set {
		case inSlot:
			s.write, o.slots[a.index] = slotAt{a.shape, epoch, uint32(a.index)}, x
			return
		case inNewSlot:
			if a.next == nil {
				setInstanceAttr(v, s.key(), x)
				a.next = o.shape
				if len(o.shape.keys) != len(a.shape.keys)+1 || o.shape.dictAt != a.shape.dictAt {
					a.set = generally
				}
			} else {
				s.write, s.shapeAfterWrite = slotAt{a.shape, epoch, uint32(len(o.slots))}, a.next
				o.shape = a.next
				o.addSlot(x)
			}
			return
		}
	}
	setAttr(v, s.key(), x)
}

// Callee is an attribute that is about to be called: a function, and its self if it has one.
type Callee struct{ fn, self V }

// Method is Get without making a bound method.
func (s *Attr) Method(v V) Callee {
	if o, ok := v.(*Object); ok {
		a := s.last
		if a == nil || a.shape != o.shape || a.epoch != epoch {
			a = s.miss(o.shape)
		}
		if a.get == classFunction {
			return Callee{*a.inClass, v}
		}
		return Callee{s.Get(v), nil}
	}
	if _, ok := v.(*List); ok && s.class == ListType || s.class != nil && v.Type() == s.class {
		return Callee{s.method, v}
	}
	switch x := v.(type) {
	case *Module:
		return Callee{s.ofModule(x), nil}
	case *super:
		if m := x.inherited(s.key()); bindsSelf(m) && !x.isOfClass() {
			return Callee{m, x.self}
		}
		return Callee{getAttr(v, s.name), nil}
	case *Type, *Function, *Exception, *wrapped:
		return Callee{getAttr(v, s.key()), nil}
	}
	m := v.Type().Lookup(s.key())
	if m == nil || !bindsSelf(m) {
		return Callee{getAttr(v, s.name), nil}
	}
	s.class, s.method = v.Type(), m
	return Callee{m, v}
}
