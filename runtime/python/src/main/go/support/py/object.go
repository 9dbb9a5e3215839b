package py

import (
	"fmt"
	"slices"
)

// Object is an instance of a class that a class statement made.
type Object struct {
	shape  *shape
	slots  []V
	native V // the builtin value, if the class derives from a builtin one
}

// A shape names the slots of the instances that got the same attributes in the same order. A key is an interned name,
// or the private key of a member of __slots__. Once a program asks for an instance's __dict__, its named attributes
// move to a real dictionary, which is kept in the slot dictAt.
type shape struct {
	class       *Type
	keys        []*Str
	dictAt      int
	transitions map[*Str]*shape
	accesses    map[*Str]*access
}

// Past these sizes an instance is being used as a dictionary, and gets one.
const (
	maxShapeKeys        = 64
	maxShapeTransitions = 64
)

var dictKey = &Str{S: "__dict__"}

func (o *Object) Type() *Type { return o.shape.class }

// newObject allocates the slots with the object, when it can guess how many are needed.
func newObject(t *Type) *Object {
	switch {
	case t.finaliser != "":
		return watch(&Object{shape: t.root}, t.finaliser, "")
	case t.slotHint == 0:
		return &Object{shape: t.root}
	case t.slotHint <= 2:
		block := &struct {
			Object
			room [2]V
		}{}
		block.shape, block.slots = t.root, block.room[:0]
		return &block.Object
	case t.slotHint <= 4:
		block := &struct {
			Object
			room [4]V
		}{}
		block.shape, block.slots = t.root, block.room[:0]
		return &block.Object
	}
	return &Object{shape: t.root, slots: make([]V, 0, t.slotHint)}
}

func instanceOf(v V) *Object {
	switch x := v.(type) {
	case *Object:
		return x
	case *Exception:
		return &x.Object
	}
	return nil
}

func (s *shape) with(key *Str) *shape {
	next := s.transitions[key]
	if next == nil {
		next = &shape{class: s.class, keys: append(slices.Clip(s.keys), key), dictAt: s.dictAt}
		if key == dictKey {
			next.dictAt = len(s.keys)
		}
		if s.transitions == nil {
			s.transitions = map[*Str]*shape{}
		}
		s.transitions[key] = next
		s.class.slotHint = max(s.class.slotHint, min(len(next.keys), 16))
	}
	return next
}

func (s *shape) isFull() bool {
	return len(s.keys) >= maxShapeKeys || len(s.transitions) >= maxShapeTransitions
}

func (o *Object) slot(key *Str) V {
	if i := slices.Index(o.shape.keys, key); i >= 0 {
		return o.slots[i]
	}
	return nil
}

func (o *Object) setSlot(key *Str, v V) {
	if i := slices.Index(o.shape.keys, key); i >= 0 {
		o.slots[i] = v
	} else {
		o.shape = o.shape.with(key)
		o.addSlot(v)
	}
}

// addSlot leaves no copy in slots that are part of the object, where it would keep a value alive.
func (o *Object) addSlot(v V) {
	old := o.slots
	if o.slots = append(old, v); len(old) == cap(old) {
		clear(old)
	}
}

// reshape rebuilds the instance as one of a class, with the slots that keep approves.
func (o *Object) reshape(class *Type, keep func(key *Str, v V) bool) {
	keys, values := o.shape.keys, o.slots
	o.shape, o.slots = class.root, nil
	for i, key := range keys {
		if keep(key, values[i]) {
			o.setSlot(key, values[i])
		}
	}
	clear(values)
}

func (o *Object) deleteSlot(key *Str) bool {
	present := o.slot(key) != nil
	o.reshape(o.Type(), func(k *Str, _ V) bool { return k != key })
	return present
}

func (o *Object) dict() *Dict {
	if o.shape.dictAt < 0 {
		d := NewDict()
		o.reshape(o.Type(), func(key *Str, v V) bool {
			isMember := interned[key.S] != key
			if !isMember {
				d.Set(key, v)
			}
			return isMember
		})
		o.setSlot(dictKey, d)
	}
	return Unwrap(o.slots[o.shape.dictAt]).(*Dict)
}

func (o *Object) own(name *Str) V {
	if o.shape.dictAt >= 0 {
		return o.dict().Get(name)
	}
	return o.slot(name)
}

// setOwn deletes if v is nil, and tells whether it could do what was asked.
func (o *Object) setOwn(name *Str, v V) bool {
	switch {
	case !o.Type().hasDict:
		return false
	case o.shape.dictAt >= 0 || o.shape.isFull():
		return o.dict().setOrDelete(name, v)
	case v == nil:
		return o.deleteSlot(name)
	}
	o.setSlot(name, v)
	return true
}

var (
	objectNew, objectInit, objectGetattribute, objectSetattr V

	instanceDict       = &accessor{name: "__dict__", owner: ObjectType}
	firstWeakReference = &accessor{name: "__weakref__", owner: ObjectType}
)

func defaultRepr(v V) string {
	return fmt.Sprintf("<%s object at %#x>", v.Type().dottedName(), address(v))
}

func init() {
	t := ObjectType
	firstWeakReference.get = func(v V) V {
		if WeakReferences.First == nil {
			return None
		}
		return WeakReferences.First(v)
	}
	instanceDict.get = func(v V) V {
		o := instanceOf(v)
		o.dict()
		return o.slots[o.shape.dictAt]
	}
	instanceDict.set = func(v, d V) {
		if d == nil || !IsInstance(d, DictType) {
			panic(Errorf(TypeError, "__dict__ must be set to a dictionary"))
		}
		instanceOf(v).dict()
		instanceOf(v).setSlot(dictKey, d)
	}
	hasArguments := func(a []V) bool { return Truth(a[1]) || a[2] != nil }
	objectNew = t.define("__new__(cls, /, *args, **kw)", function, func(a []V) V {
		if hasArguments(a) && asType(a[0]).Lookup(sNew) != objectNew {
			panic(Errorf(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)"))
		}
		return asType(a[0]).allocate()
	})
	objectInit = t.define("__init__(*args, **kw)", rawMethod, func(a []V) V {
		if hasArguments(a) && a[0].Type().Lookup(sInit) != objectInit {
			panic(Errorf(TypeError, "object.__init__() takes exactly one argument (the instance to initialize)"))
		}
		return None
	})
	objectGetattribute = t.define("__getattribute__(name, /)", rawMethod, func(a []V) V {
		name := attributeName(a[1])
		return found(getInstanceAttr(a[0], name), a[0], name)
	})
	objectSetattr = t.define("__setattr__(name, value, /)", rawMethod, func(a []V) V {
		setInstanceAttr(a[0], attributeName(a[1]), a[2])
		return None
	})
	t.DefRaw("__delattr__(name, /)", func(a []V) V { setInstanceAttr(a[0], attributeName(a[1]), nil); return nil })
	t.DefRaw("__repr__()", func(a []V) V { return NewStr(defaultRepr(a[0])) })
	t.DefRaw("__str__()", func(a []V) V { return NewStr(Repr(a[0])) })
	t.DefRaw("__hash__()", func(a []V) V { return I(int(address(a[0]) >> 4)) })
	t.DefRaw("__format__(spec, /)", func(a []V) V {
		if AsString(a[1]) != "" {
			panic(Errorf(TypeError, "unsupported format string passed to %s.__format__", TypeName(a[0])))
		}
		return ToStr(a[0])
	})
	t.DefRaw("__eq__(other, /)", func(a []V) V {
		if a[0] == a[1] {
			return True
		}
		return NotImplemented
	})
	t.DefRaw("__ne__(other, /)", func(a []V) V {
		if r := callSpecial(a[0], Eq.method(), a[1]); r != NotImplemented {
			return Bool(!Truth(r))
		}
		return NotImplemented
	})
	for _, op := range []Comparison{Lt, Le, Gt, Ge} {
		t.DefRaw(op.method().S+"(other, /)", func([]V) V { return NotImplemented })
	}
	t.ClassMethod("__init_subclass__()", func([]V) V { return None })
	t.ClassMethod("__subclasshook__(*args)", func([]V) V { return NotImplemented })
	t.DefRaw("__dir__()", func(a []V) V {
		names := NewSet()
		if d := LookupAttr(a[0], "__dict__"); d != nil {
			names.update(d)
		}
		return classDir(a[0].Type(), names)
	})
	t.Set("__doc__", None)
	t.Property("__class__", func(v V) V { return v.Type() }, func(v, class V) {
		to, ok := class.(*Type)
		if o := instanceOf(v); ok && o != nil && to.heap && v.Type().heap && to.layout == v.Type().layout {
			o.reshape(to, func(*Str, V) bool { return true })
			return
		}
		panic(Errorf(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses"))
	})
}
