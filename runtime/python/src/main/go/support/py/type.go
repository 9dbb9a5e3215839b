package py

import (
	"slices"
	"strings"
)

// Type is a class, builtin or not.
type Type struct {
	Name       string
	qualname   string
	module     string // of a builtin class; others keep it in their dictionary
	meta       *Type  // nil for type itself
	bases, mro []*Type
	subclasses []*Type
	dict       *Dict
	// layout is the nearest builtin class among the ancestors, which decides the Go type of the instances.
	layout   *Type
	root     *shape
	slotHint int // the most attributes that an instance has had
	id       uint32
	// create is the __new__ of a builtin class, without the class argument.
	create *Builtin
	// direct does all that a call of a builtin class does, for the positional arguments that it takes.
	direct                 *Builtin
	heap, hasDict, isFinal bool
	abstract               bool
	isOrdered              bool   // OrderedDict, or a subclass of it
	finaliser              string // the method to call when an instance is dropped
	// plainInit is the __init__ of a class that needs nothing else to make an instance, as of plainEpoch.
	plainInit  *Function
	plainEpoch uint32
	// As of honestEpoch, the class does not override __class__.
	honestEpoch uint32
}

var (
	ObjectType = newType("object", nil)
	TypeType   = NewType("type")

	typeCount uint32
	// epoch changes when any class does, which drops every cached lookup.
	epoch uint32 = 1
)

func (t *Type) Type() *Type {
	if t.meta == nil {
		return TypeType
	}
	return t.meta
}

// NewType makes a builtin class. Its name may start with its module's.
func NewType(name string) *Type { return newType(name, ObjectType) }

func newType(name string, base *Type) *Type {
	t := &Type{Name: name, module: "builtins", dict: &Dict{}}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		t.module, t.Name = name[:dot], name[dot+1:]
	}
	t.qualname, t.layout, t.mro = t.Name, t, []*Type{t}
	if base != nil {
		t.bases, t.mro = []*Type{base}, append(t.mro, base.mro...)
	}
	t.enrol()
	return t
}

func (t *Type) enrol() {
	typeCount++
	t.id, t.root = typeCount*0x9e3779b1>>8, &shape{class: t, dictAt: -1}
	for _, base := range t.bases {
		base.subclasses = append(base.subclasses, t)
	}
}

func (t *Type) final() *Type {
	t.isFinal = true
	return t
}

// namedInFull has the library's classes that CPython writes in C, and so names with their modules.
var namedInFull = []string{
	"collections.OrderedDict", "collections.defaultdict", "datetime.date", "datetime.datetime", "datetime.time",
	"datetime.timedelta", "datetime.timezone", "decimal.Decimal", "functools.partial", "types.SimpleNamespace",
	"_io.BytesIO", "_io.StringIO", "_io.TextIOWrapper",
}

// fullName is the name that error messages use.
func (t *Type) fullName() string {
	if t.heap {
		if dotted := t.moduleName() + "." + t.Name; slices.Contains(namedInFull, dotted) {
			return dotted
		}
	}
	if t.heap || t.module == "builtins" {
		return t.Name
	}
	return t.module + "." + t.Name
}

func (t *Type) moduleName() string {
	if s, ok := t.dict.GetStr("__module__").(*Str); ok {
		return s.S
	}
	return t.module
}

// dottedName is the name that a repr uses.
func (t *Type) dottedName() string {
	if module := t.moduleName(); module != "builtins" && module != "" {
		return module + "." + t.qualname
	}
	return t.qualname
}

func (t *Type) IsSubtype(of *Type) bool { return t == of || slices.Contains(t.mro, of) }

// IsInstance asks the class hierarchy alone, and not __instancecheck__.
func IsInstance(v V, t *Type) bool { return v.Type().IsSubtype(t) }

var lookupCache [2048]struct {
	class *Type
	name  *Str
	slot  *V
	epoch uint32
}

// Lookup finds an attribute in the class or its ancestors, without binding it.
func (t *Type) Lookup(name *Str) V {
	if slot := t.slotOf(name); slot != nil {
		return *slot
	}
	return nil
}

// slotOf gives the place where an attribute is kept, which is good until the epoch changes.
func (t *Type) slotOf(name *Str) *V {
	entry := &lookupCache[(t.id^spread(int(address(name))))%uint32(len(lookupCache))]
	if entry.class != t || entry.name != name || entry.epoch != epoch {
		entry.class, entry.name, entry.epoch, entry.slot = t, name, epoch, nil
		for _, ancestor := range t.mro {
			if entry.slot = ancestor.dict.slot(name); entry.slot != nil {
				break
			}
		}
	}
	return entry.slot
}

// Set defines an attribute of the class.
func (t *Type) Set(name string, v V) {
	t.dict.Set(Intern(name), v)
	epoch++
}

func (t *Type) define(signature string, kind builtinKind, fn func([]V) V) *Builtin {
	b := newBuiltin(signature, fn)
	b.kind, b.owner = kind, t
	t.Set(b.name, b)
	return b
}

// Def defines a method. Its first argument is self, checked and unwrapped.
func (t *Type) Def(signature string, fn func([]V) V) { t.define(signature, method, fn) }

// DefRaw defines a method whose self is checked, but may be an instance of a subclass.
func (t *Type) DefRaw(signature string, fn func([]V) V) { t.define(signature, rawMethod, fn) }

func (t *Type) ClassMethod(signature string, fn func([]V) V)  { t.define(signature, classMethod, fn) }
func (t *Type) StaticMethod(signature string, fn func([]V) V) { t.define(signature, function, fn) }

// New defines __new__. It makes the builtin value, which is wrapped if a subclass was asked for.
func (t *Type) New(signature string, fn func([]V) V) {
	create := newBuiltin(t.Name+signature, fn)
	t.create = create
	t.StaticMethod("__new__(cls, /, *args, **kw)", func(a []V) V {
		class := asType(a[0])
		if !class.IsSubtype(t) {
			panic(Errorf(TypeError, "%[1]s.__new__(%[2]s): %[2]s is not a subtype of %[1]s", t.Name, class.Name))
		}
		v := Apply(create, a[1].(*Tuple).Items, keywords(a[2]))
		if !class.heap {
			return v
		}
		o := newObject(class)
		o.native = v
		if m, ok := v.(*Module); ok {
			o.setSlot(dictKey, m.Dict)
		}
		return o
	})
}

// Subclassable is New for a class that then defines a __new__ of its own, on top of this one.
func (t *Type) Subclassable(allocate func() V) {
	t.New("()", func([]V) V { return allocate() })
	t.create = nil
}

func (t *Type) Getter(name string, get func(self V) V) { t.Property(name, get, nil) }

// Property defines a computed attribute. Both functions get self unwrapped; set gets nil for "del".
func (t *Type) Property(name string, get func(self V) V, set func(self, v V)) {
	t.Set(name, &accessor{name, t, get, set})
}

// Generic lets the class be subscripted, as in list[int].
func (t *Type) Generic() {
	t.ClassMethod("__class_getitem__(item, /)", func(a []V) V { return newAlias(a[0], a[1]) })
}

// Iterable gives __iter__ and __next__ to a class whose Go type is an Iterator.
func (t *Type) Iterable() {
	t.DefRaw("__iter__()", func(a []V) V { return a[0] })
	t.Def("__next__()", func(a []V) V { return nextOrStop(a[0].(Iterator)) })
}

func asType(v V) *Type {
	t, ok := v.(*Type)
	if !ok {
		panic(Errorf(TypeError, "expected a class, not %s", TypeName(v)))
	}
	return t
}

// keywords reads the **kw parameter of a builtin.
func keywords(v V) *Dict {
	d, _ := v.(*Dict)
	return d
}

// instantiate is type.__call__.
func (t *Type) instantiate(names []*Str, args []V) V {
	if t.plainEpoch == epoch {
		self := newObject(t)
		checkInitResult(callBound(t.plainInit, self, names, args))
		return self
	}
	if t == TypeType && len(args) == 1 && len(names) == 0 {
		return args[0].Type()
	}
	var self V
	if t.create != nil {
		if self = t.create.call(nil, names, args); t != TypeType && t.Lookup(sInit) == objectInit {
			t.direct = t.create
			return self
		}
	} else if constructor := t.Lookup(sNew); constructor != objectNew {
		if fn := bind(constructor, nil, t); len(names) == 0 && isRoutine(fn) {
			self = Callee{fn, t}.Call(args...)
		} else {
			self = invoke(fn, t, names, args)
		}
		if !IsInstance(self, t) {
			return self
		}
	} else {
		if len(args) > 0 && t.Lookup(sInit) == objectInit && t.layout == ObjectType {
			panic(Errorf(TypeError, "%s() takes no arguments", t.Name))
		}
		self = t.allocate()
		if initialise, ok := t.Lookup(sInit).(*Function); ok {
			t.plainInit, t.plainEpoch = initialise, epoch
		}
	}
	if initialise := self.Type().Lookup(sInit); initialise != objectInit {
		checkInitResult(callBound(initialise, self, names, args))
	}
	return self
}

func checkInitResult(r V) {
	if !IsNone(r) {
		panic(wrongInitResult(r))
	}
}

func wrongInitResult(r V) *Exception {
	return Errorf(TypeError, "__init__() should return None, not '%s'", TypeName(r))
}

// allocate is object.__new__.
func (t *Type) allocate() V {
	if t.layout != ObjectType {
		panic(Errorf(TypeError, "cannot create '%s' instances", t.fullName()))
	}
	if t.abstract {
		var names []string
		for name := range Each(t.dict.Get(sAbstract)) {
			names = append(names, AsString(name))
		}
		slices.Sort(names)
		panic(Errorf(TypeError, "Can't instantiate abstract class %s without an implementation for abstract method%s '%s'",
			t.Name, plural(len(names)), strings.Join(names, "', '")))
	}
	return newObject(t)
}

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func typeTuple(types []*Type) *Tuple {
	items := make([]V, len(types))
	for i, t := range types {
		items[i] = t
	}
	return &Tuple{items}
}

// isInstance is the builtin isinstance.
func isInstance(v, of V) bool {
	if class, ok := of.(*Type); ok && class.meta == nil {
		o, isObject := v.(*Object)
		if !isObject {
			return v.Type().IsSubtype(class)
		}
		return o.Type().IsSubtype(class) || o.Type().honestEpoch != epoch && posesAs(v, class)
	}
	switch class := Unwrap(of).(type) {
	case *Type:
		if class.meta == nil || v.Type() == class {
			return IsInstance(v, class) || posesAs(v, class)
		}
	case *Tuple:
		return slices.ContainsFunc(class.Items, func(item V) bool { return isInstance(v, item) })
	case *union:
		return isInstance(v, class.args)
	}
	if r := callSpecial(of, sInstance, v); r != nil {
		return Truth(r)
	}
	panic(Errorf(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union"))
}

// posesAs tells whether an object that overrides __class__, as a proxy or a mock does, claims to be of a class.
func posesAs(v V, class *Type) bool {
	o, ok := v.(*Object)
	if !ok {
		return false
	}
	if _, inherited := o.Type().Lookup(sClaimedClass).(*accessor); inherited {
		o.Type().honestEpoch = epoch
		return false
	}
	claimed, ok := lookupAttr(v, sClaimedClass).(*Type)
	return ok && slices.Contains(claimed.mro, class)
}

// isSubclass is the builtin issubclass.
func isSubclass(v, of V) bool {
	switch class := Unwrap(of).(type) {
	case *Tuple:
		return slices.ContainsFunc(class.Items, func(item V) bool { return isSubclass(v, item) })
	case *union:
		return isSubclass(v, class.args)
	}
	if r := callSpecial(of, sSubclass, v); r != nil {
		return Truth(r)
	}
	panic(Errorf(TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union"))
}
