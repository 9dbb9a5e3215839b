package py

import (
	"path"
	"slices"
	"strings"
)

// Program is what the translator found beside the script. A guest imports from these tables, and never from its files.
type Program struct {
	// Name is the script's as it was given, or the module to run. File is absolute, or "" for a script that is no file.
	Name, File string
	RunsModule bool
	// KeepsLocals says that the variables of the program hold their values for as long as they would in CPython.
	KeepsLocals bool
	Directory   string
	// Path is sys.path, up to the library. Options are the interpreter's, without their dashes.
	Path, Options []string
	// Folders has each folder that was searched, with the modules and the folders in it. Those end with a slash. Unless
	// Listed is set, it has only the entries that were linked.
	Folders map[string][]string
	Listed  bool
	// Broken has the reason for each file that could not be translated, and Data the other files of packages.
	Broken, Data map[string]string
}

// libraryRoot stands for the library in sys.path and in the names of its files.
const libraryRoot = "<joulebox>"

var (
	program                              *Program
	specType, loaderType, pathFinderType *Type
)

// ChangedDirectory tells of a chdir, on which the relative entries of sys.path depend.
func ChangedDirectory(to string) { program.Directory = absolute(to) }

func absolute(name string) string {
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, libraryRoot) {
		return path.Clean(name)
	}
	return path.Join(program.Directory, name)
}

// entriesOf lists a folder, as far as the program has its modules and data.
func entriesOf(folder string) []string {
	entries := slices.Clone(program.Folders[folder])
	for file := range program.Data {
		if rest, ok := strings.CutPrefix(file, folder+"/"); ok {
			entries = append(entries, strings.SplitAfter(rest, "/")[0])
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

func linkedFile(file string) (string, bool) {
	if u := programUnits[file]; u != nil {
		return u.Source, true
	}
	content, ok := program.Data[file]
	return content, ok
}

// isKnownAbsent tells whether a searched folder above this one shows that it did not exist.
func isKnownAbsent(folder string) bool {
	for ; folder != "/" && program.Listed; folder = path.Dir(folder) {
		if entries, searched := program.Folders[path.Dir(folder)]; searched {
			return !slices.Contains(entries, path.Base(folder)+"/")
		}
	}
	return false
}

// searchPath looks for a module in some folders, or in sys.path if those are None. The library asks only for what it
// was linked with, so nothing that the program has put on the path can make it fail.
func searchPath(name string, folders V, byLibrary bool) V {
	parent, last := splitModuleName(name)
	if loaders[name] != nil && (slices.Contains(preloaded, name) || byLibrary && name[0] == '_') {
		return librarySpec(name)
	}
	if folders == None {
		folders = GetAttr(sys, "path")
	}
	var portions []string
	for _, entry := range Collect(folders) {
		text, ok := Unwrap(entry).(*Str)
		if !ok {
			continue
		}
		folder := absolute(text.S)
		entries, searched := program.Folders[folder]
		if strings.HasPrefix(folder, libraryRoot) {
			if loaders[name] != nil {
				return librarySpec(name)
			}
			continue
		} else if !searched && !byLibrary && !isKnownAbsent(folder) {
			panic(Errorf(ImportError, "cannot import '%s': the search path has %s, which was not searched when the program was "+
				"translated; name that folder in PYTHONPATH", name, quote(text.S)).with("name", NewStr(name)))
		}
		inner, isFolder := path.Join(folder, last), slices.Contains(entries, last+"/")
		file := inner + ".py"
		if isFolder && slices.Contains(program.Folders[inner], "__init__.py") {
			file = inner + "/__init__.py"
		} else if !slices.Contains(entries, last+".py") {
			if _, searched := program.Folders[inner]; isFolder && searched {
				portions = append(portions, inner)
			} else if isFolder && !byLibrary && loaders[name] == nil {
				panic(notLinked(inner))
			}
			continue
		}
		if !byLibrary || programUnits[file] != nil {
			return fileSpec(name, file)
		}
	}
	if parent == "" && loaders[name] != nil {
		return librarySpec(name)
	} else if portions == nil {
		return None
	}
	spec := Call(specType, NewStr(name), None)
	SetAttr(spec, "submodule_search_locations", stringList(portions))
	return spec
}

func notLinked(file string) *Exception {
	return Errorf(ImportError, "%s was not translated, since nothing in the program names it; "+
		"import it by a statement or by a literal name", file).with("path", NewStr(file))
}

func fileSpec(name, file string) V {
	spec := Call(specType, NewStr(name), Call(loaderType, NewStr(name), NewStr(file)))
	SetAttr(spec, "origin", NewStr(file))
	SetAttr(spec, "has_location", True)
	if folder, ok := strings.CutSuffix(file, "/__init__.py"); ok {
		SetAttr(spec, "submodule_search_locations", NewList(NewStr(folder)))
	}
	return spec
}

func librarySpec(name string) V {
	if u := libraryUnits[name]; u != nil {
		return fileSpec(name, u.File)
	}
	spec := fileSpec(name, "built-in")
	SetAttr(spec, "has_location", False)
	return spec
}

// execute is a loader's exec_module.
func execute(name, file string, m V) {
	if file == "built-in" {
		loaders[name](Unwrap(m).(*Module))
		return
	}
	u := libraryUnits[name]
	if u == nil || u.File != file {
		file = absolute(file)
		u = programUnits[file]
	}
	if problem, ok := program.Broken[file]; ok {
		panic(Errorf(SyntaxError, "%s", strings.Replace(problem, " SyntaxError:", "", 1)))
	} else if u == nil {
		panic(notLinked(file))
	}
	u.run(Unwrap(GetAttr(m, "__dict__")).(*Dict))
}

func newPlainClass(module, name string) *Type {
	return newClass(TypeType, name, nil, DictOf(NewStr("__module__"), NewStr(module)).(*Dict), nil)
}

func defineImportClasses() {
	specType = newPlainClass("importlib.machinery", "ModuleSpec")
	specType.DefRaw("__init__(name, loader, *, origin=, loader_state=, is_package=)", func(a []V) V {
		var locations V = None
		if flag(a[5]) {
			locations = NewList()
		}
		values := []V{a[1], a[2], a[3], a[4], locations, False, None}
		for i, name := range strings.Fields("name loader origin loader_state submodule_search_locations has_location cached") {
			SetAttr(a[0], name, orNone(values[i]))
		}
		return None
	})
	specType.Getter("parent", func(v V) V {
		if GetAttr(v, "submodule_search_locations") != None {
			return GetAttr(v, "name")
		}
		parent, _ := splitModuleName(AsString(GetAttr(v, "name")))
		return NewStr(parent)
	})
	specType.DefRaw("__repr__()", func(a []V) V {
		return NewStr("ModuleSpec(name=" + Repr(GetAttr(a[0], "name")) + ", origin=" + Repr(GetAttr(a[0], "origin")) + ")")
	})

	loaderType = newPlainClass("importlib.machinery", "SourceFileLoader")
	file := func(loader V) string { return ToStr(GetAttr(loader, "path")).S }
	loaderType.DefRaw("__init__(fullname, path)", func(a []V) V {
		SetAttr(a[0], "name", a[1])
		SetAttr(a[0], "path", a[2])
		return None
	})
	loaderType.DefRaw("create_module(spec)", func([]V) V { return None })
	loaderType.DefRaw("get_filename(name=)", func(a []V) V { return GetAttr(a[0], "path") })
	loaderType.DefRaw("is_package(name)", func(a []V) V { return Bool(path.Base(file(a[0])) == "__init__.py") })
	loaderType.DefRaw("get_source(name)", func(a []V) V {
		if text, ok := linkedFile(absolute(file(a[0]))); ok {
			return NewStr(text)
		}
		return None
	})
	loaderType.DefRaw("exec_module(module)", func(a []V) V {
		execute(AsString(GetAttr(a[0], "name")), file(a[0]), a[1])
		return None
	})
	loaderType.DefRaw("load_module(name=)", func(a []V) V {
		return loadSpec(fileSpec(AsString(GetAttr(a[0], "name")), file(a[0])))
	})

	pathFinderType = newPlainClass("importlib.machinery", "PathFinder")
	pathFinderType.StaticMethod("invalidate_caches()", func([]V) V { return None })
	pathFinderType.StaticMethod("find_spec(fullname, path=, target=)", func(a []V) V {
		return searchPath(AsString(a[0]), orNone(a[1]), false)
	})
}

// runProgram runs the script or the module as __main__.
func runProgram() {
	m := newModule("__main__")
	modules.SetStr("__main__", m)
	if !program.RunsModule {
		if program.File != "" {
			m.Set("__file__", NewStr(program.File))
		}
		programUnits[scriptPath].run(m.Dict)
		return
	}
	var spec V
	if e := catching(ImportError, func() { spec = specToRun(program.Name) }); e != nil && e.traceback == nil {
		panic(NewError(SystemExit, NewStr(strings.TrimSpace("python3: "+ToStr(e).S+"\n"+whyMissing(program.Name)))))
	} else if e != nil {
		panic(e)
	}
	for name, attribute := range map[string]string{"__package__": "parent", "__loader__": "loader", "__file__": "origin"} {
		m.Set(name, GetAttr(spec, attribute))
	}
	m.Set("__spec__", spec)
	SetItem(GetAttr(sys, "argv"), I(0), GetAttr(spec, "origin"))
	executeSpec(spec, m)
}
