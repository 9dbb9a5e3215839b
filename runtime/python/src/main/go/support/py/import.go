package py

import (
	"slices"
	"strings"
)

var (
	// loaders holds the library's modules that are linked, and modules is sys.modules.
	loaders = map[string]func(*Module){}
	modules = &Dict{}
)

// preloaded are the modules that CPython has before it looks at sys.path, so that no file there replaces them.
var preloaded = []string{
	"abc", "atexit", "builtins", "codecs", "encodings", "errno", "gc", "genericpath", "io", "itertools", "os", "posix",
	"posixpath", "runpy", "stat", "sys", "time",
}

// Register makes a module importable. load fills it at the first import.
func Register(name string, load func(*Module)) { loaders[name] = load }

func splitModuleName(name string) (parent, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// Import gives the module with a dotted name, after importing its parents. It is for the library's own use.
func Import(name string) V { return importModule(name, true) }

// Import is one module of an import statement. level counts the dots of a relative one.
func (u *Unit) Import(name string, level int) V {
	return importModule(absoluteName(name, u.globals, level), u.Name != "")
}

// Absent is the guarded import of a module that a guest may not use.
func Absent(name string) V { panic(missingModule(name, "")) }

func absoluteName(name string, globals *Dict, level int) string {
	if level == 0 {
		return name
	}
	base, ok := globals.GetStr("__package__").(*Str)
	if !ok || base.S == "" {
		panic(Errorf(ImportError, "attempted relative import with no known parent package"))
	}
	parent := base.S
	for range level - 1 {
		if parent, _ = splitModuleName(parent); parent == "" {
			panic(Errorf(ImportError, "attempted relative import beyond top-level package"))
		}
	}
	return strings.TrimSuffix(parent+"."+name, ".")
}

func missingModule(name, detail string) *Exception {
	return Errorf(ModuleNotFoundError, "No module named '%s'%s", name, detail).with("name", NewStr(name))
}

func importModule(name string, byLibrary bool) V {
	if m := modules.GetStr(name); m == None {
		panic(Errorf(ModuleNotFoundError, "import of %s halted; None in sys.modules", name).with("name", NewStr(name)))
	} else if m != nil {
		return m
	} else if name == "" {
		panic(Errorf(ValueError, "Empty module name"))
	}
	parentName, last := splitModuleName(name)
	var parent, path V = nil, None
	if parentName != "" {
		if parent = importModule(parentName, byLibrary); modules.GetStr(name) != nil {
			return importModule(name, byLibrary)
		} else if path = LookupAttr(parent, "__path__"); path == nil {
			panic(missingModule(name, "; '"+parentName+"' is not a package"))
		}
	}
	spec := findSpec(name, path, byLibrary)
	if spec == None {
		panic(missingModule(name, ""))
	}
	m := loadSpec(spec)
	if parent != nil {
		catching(AttributeError, func() { SetAttr(parent, last, m) })
	}
	return m
}

// findSpec asks each finder of sys.meta_path, and gives None if none has the module.
func findSpec(name string, path V, byLibrary bool) V {
	finders := sys.Dict.GetStr("meta_path")
	if finders == nil {
		return searchPath(name, path, byLibrary)
	}
	for _, finder := range Collect(finders) {
		spec := None
		if finder == V(pathFinderType) {
			spec = searchPath(name, path, byLibrary)
		} else if find := LookupAttr(finder, "find_spec"); find != nil {
			spec = Call(find, NewStr(name), path, None)
		}
		if spec != None {
			return spec
		}
	}
	return None
}

func loadSpec(spec V) V {
	name, m := GetAttr(spec, "name"), moduleFromSpec(spec)
	modules.Set(name, m)
	if e := Try(func() { executeSpec(spec, m) }); e != nil {
		modules.Delete(name)
		panic(e)
	}
	return GetItem(modules, name)
}

func executeSpec(spec, m V) {
	if module, ok := m.(*Module); ok {
		module.loading = true
		defer func() { module.loading = false }()
	}
	if loader := GetAttr(spec, "loader"); loader != None {
		CallMethod(loader, "exec_module", m)
	}
}

func moduleFromSpec(spec V) V {
	var m V = None
	loader := GetAttr(spec, "loader")
	if create := LookupAttr(loader, "create_module"); create != nil {
		m = Call(create, spec)
	}
	if m == None {
		m = newModule(AsString(GetAttr(spec, "name")))
	}
	set := func(name string, v V) {
		if Given(v) && (name == "__spec__" || !Given(LookupAttr(m, name))) {
			catching(AttributeError, func() { SetAttr(m, name, v) })
		}
	}
	set("__loader__", loader)
	set("__package__", GetAttr(spec, "parent"))
	set("__spec__", spec)
	set("__path__", GetAttr(spec, "submodule_search_locations"))
	if Truth(GetAttr(spec, "has_location")) {
		set("__file__", GetAttr(spec, "origin"))
	}
	return m
}

// submodule imports a member of a package that is no attribute of it yet. It gives nil if there is none.
func submodule(module V, name string) (m V) {
	full := ToStr(orNone(LookupAttr(module, "__name__"))).S + "." + name
	if m = modules.GetStr(full); Given(m) || LookupAttr(module, "__path__") == nil {
		return m
	}
	e := catching(ModuleNotFoundError, func() { m = importModule(full, false) })
	if e != nil && !Equal(orNone(e.field("name")), NewStr(full)) {
		panic(e)
	}
	return m
}

// ImportFrom is one name of "from module import ...".
func ImportFrom(module V, name string) V {
	if v := LookupAttr(module, name); v != nil {
		return v
	} else if v := submodule(module, name); Given(v) {
		return v
	}
	parent := ToStr(orNone(LookupAttr(module, "__name__"))).S
	from, place := "'"+parent+"'", "unknown location"
	if m, ok := module.(*Module); ok && m.loading {
		from = "partially initialized module " + from + " (most likely due to a circular import)"
	}
	if file, ok := LookupAttr(module, "__file__").(*Str); ok {
		place = file.S
	}
	panic(Errorf(ImportError, "cannot import name '%s' from %s (%s)", name, from, place).with("name", NewStr(parent)).with("obj", module))
}

// ImportAll is "from module import *".
func (u *Unit) ImportAll(module V) {
	if all := LookupAttr(module, "__all__"); all != nil {
		for name := range Each(all) {
			u.globals.Set(name, ImportFrom(module, AsString(name)))
		}
		return
	}
	eachItem(GetAttr(module, "__dict__"), func(name, v V) {
		if !strings.HasPrefix(AsString(name), "_") {
			u.globals.Set(name, v)
		}
	})
}

// importBuiltin is __import__, with the arguments (name, globals, locals, fromlist, level).
func importBuiltin(a []V) V {
	name, level := AsString(a[0]), IntOr(a[4], 0)
	globals := keywords(a[1])
	if globals == nil {
		globals = NewDict()
	}
	module := importModule(absoluteName(name, globals, level), false)
	if !flag(a[3]) {
		first, _, _ := strings.Cut(name, ".")
		return importModule(absoluteName(first, globals, level), false)
	}
	for item := range Each(a[3]) {
		if wanted := AsString(item); wanted != "*" && wanted != "" && LookupAttr(module, wanted) == nil {
			submodule(module, wanted)
		}
	}
	return module
}

// specToRun finds what "python3 -m name" runs.
func specToRun(name string) V {
	var path V = None
	if parent, _ := splitModuleName(name); parent != "" {
		path = LookupAttr(importModule(parent, false), "__path__")
	}
	spec := None
	if path != nil {
		spec = findSpec(name, path, false)
	}
	if parent, last := splitModuleName(name); spec == None && last == "__main__" {
		panic(Errorf(ImportError, "No module named %s; '%s' is a package and cannot be directly executed", name, parent))
	} else if spec == None {
		panic(Errorf(ImportError, "No module named %s", name).with("name", NewStr(name)))
	} else if GetAttr(spec, "submodule_search_locations") != None {
		return specToRun(name + ".__main__")
	}
	return spec
}

// whyMissing explains, below a traceback, a module that CPython has or that people install.
func whyMissing(module string) string {
	root, _, _ := strings.Cut(module, ".")
	root = strings.TrimPrefix(root, "_")
	among := func(names string) bool { return slices.Contains(strings.Fields(names), root) }
	switch {
	case among("files lookup tree metadata clock sleep entropy input stdin open") && module[0] == '_':
		return "This needs a right that the program was not built with. Rights follow from the names in its source, so write the call out; do not compute its name."
	case among("sqlite3 ctypes tkinter curses readline mmap ssl dbm gdbm numpy pandas scipy matplotlib PIL lxml torch sklearn"):
		return "It needs native code, which a guest cannot load."
	case among("multiprocessing pty"):
		return "It needs other processes, which a guest cannot start."
	case among("requests httpx aiohttp urllib3"):
		return "It needs a network, which a guest does not have."
	}
	return ""
}

// loadImp makes the module on which importlib, runpy and pkgutil rest.
func loadImp(m *Module) {
	m.Set("ModuleSpec", specType)
	m.Set("SourceFileLoader", loaderType)
	m.Set("PathFinder", pathFinderType)
	m.Def("find_spec(name, path, /)", func(a []V) V { return findSpec(AsString(a[0]), a[1], false) })
	m.Def("module_from_spec(spec)", func(a []V) V { return moduleFromSpec(a[0]) })
	m.Def("spec_to_run(name, /)", func(a []V) V { return specToRun(AsString(a[0])) })
	m.Def("absolute(path, /)", func(a []V) V { return NewStr(absolute(AsString(a[0]))) })
	m.Def("entries(folder, /)", func(a []V) V { return stringList(entriesOf(absolute(AsString(a[0])))) })
	m.Def("data(path, /)", func(a []V) V {
		if content, ok := linkedFile(absolute(AsString(a[0]))); ok {
			return NewBytes([]byte(content))
		}
		return None
	})
}

func init() { Register("_imp", loadImp) }
