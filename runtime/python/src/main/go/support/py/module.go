package py

import "strings"

type Module struct {
	Dict    *Dict
	loading bool
	// lazy names the modules from which some attributes come at their first use, if those are linked.
	lazy map[string]string
}

var (
	ModuleType = NewType("module")
	// globalsVersion changes when any module's dictionary gains or loses a name.
	globalsVersion uint64 = 1
)

func (*Module) Type() *Type { return ModuleType }

func newModule(name string) *Module {
	m := &Module{Dict: &Dict{isNamespace: true}}
	m.Set("__name__", NewStr(name))
	for _, key := range []string{"__doc__", "__package__", "__loader__", "__spec__"} {
		m.Set(key, None)
	}
	return m
}

func (m *Module) Set(name string, v V) { m.Dict.Set(Intern(name), v) }

// Def defines a function. newBuiltin explains the signature.
func (m *Module) Def(signature string, fn func([]V) V) {
	b := newBuiltin(signature, fn)
	b.module = m.name()
	m.Set(b.name, b)
}

func (m *Module) name() string { return ToStr(orNone(m.Dict.GetStr("__name__"))).S }

func (m *Module) isLibrary() bool {
	file, hasFile := m.Dict.GetStr("__file__").(*Str)
	return loaders[m.name()] != nil && (!hasFile || strings.HasPrefix(file.S, libraryRoot))
}

func (m *Module) get(name *Str) V {
	if slot := m.Dict.slot(name); slot != nil {
		return *slot
	}
	if v := getInstanceAttr(m, name); v != nil {
		return v
	}
	if source := m.lazy[name.S]; loaders[source] != nil {
		return m.Dict.setDefault(name, getAttr(Import(source), name))
	}
	if hook := m.Dict.Get(sGetattr); hook != nil {
		return Call(hook, name)
	}
	return nil
}

// Global is one name of one module. It remembers where the value is, in the module or among the builtins.
type Global struct {
	Name            string
	Unit            *Unit
	slot            *V
	version, writes uint64
}

func (g *Global) Get() V {
	if g.version == globalsVersion {
		return *g.slot
	}
	return g.find()
}

// Load is Get for code that runs once or is compiled once for every program, where compiling fast matters more.
//
//go:noinline
func (g *Global) Load() V { return g.Get() }

func (g *Global) find() V {
	name := Intern(g.Name)
	slot := g.Unit.globals.slot(name)
	if slot != nil {
		g.writes = globalsVersion
	} else if builtins.get(name) != nil {
		slot = builtins.Dict.slot(name)
	}
	if slot == nil {
		panic(undefinedName(g.Name))
	}
	g.slot, g.version = slot, globalsVersion
	return *slot
}

func undefinedName(name string) *Exception {
	return Errorf(NameError, "name '%s' is not defined", name).with("name", NewStr(name))
}

func (g *Global) Set(v V) {
	if g.writes == globalsVersion {
		*g.slot = v
		return
	}
	g.Unit.globals.Set(Intern(g.Name), v)
	g.find()
}

func (g *Global) Delete() { DeleteName(g.Unit.globals, g.Name) }

// ClassName reads a name in a class body, and gives nil if the namespace lacks it.
func ClassName(namespace V, name string) (v V) {
	if d, ok := namespace.(*Dict); ok {
		return d.GetStr(name)
	}
	catching(KeyError, func() { v = GetItem(namespace, Intern(name)) })
	return v
}

func SetName(namespace V, name string, v V) { SetItem(namespace, Intern(name), v) }

func DeleteName(namespace V, name string) {
	if catching(KeyError, func() { DelItem(namespace, Intern(name)) }) != nil {
		panic(undefinedName(name))
	}
}

// Annotate records the annotation of a variable of a module or a class.
func Annotate(namespace V, name string, annotation V) {
	SetName(AnnotationsOf(namespace), name, annotation)
}

// AnnotationsOf makes them if there are none.
func AnnotationsOf(namespace V) V {
	if ClassName(namespace, "__annotations__") == nil {
		SetName(namespace, "__annotations__", NewDict())
	}
	return ClassName(namespace, "__annotations__")
}

func init() {
	t := ModuleType
	t.New("(*args, **kw)", func([]V) V { return newModule("") })
	t.Def("__init__(name, doc=)", func(a []V) V {
		a[0].(*Module).Set("__name__", AsStr(a[1]))
		a[0].(*Module).Set("__doc__", orNone(a[2]))
		return None
	})
	t.Getter("__dict__", func(v V) V { return v.(*Module).Dict })
	t.Def("__dir__()", func(a []V) V {
		if hook := a[0].(*Module).Dict.GetStr("__dir__"); hook != nil {
			return Call(hook)
		}
		return &List{Collect(a[0].(*Module).Dict)}
	})
	t.Def("__repr__()", func(a []V) V {
		m := a[0].(*Module)
		if file := m.Dict.GetStr("__file__"); file != nil {
			return NewStr("<module '" + m.name() + "' from " + Repr(file) + ">")
		}
		return NewStr("<module '" + m.name() + "' (built-in)>")
	})
}
