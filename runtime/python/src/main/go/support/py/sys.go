package py

import (
	"math"
	"os"
	"slices"
	"strings"
)

var sys *Module

// NewRecord makes a named tuple of a class of its own, as sys.version_info is.
func NewRecord(name, fields string, values ...V) V {
	module, short := splitModuleName(name)
	t := newClass(TypeType, short, []V{TupleType}, DictOf(NewStr("__module__"), NewStr(module)).(*Dict), nil)
	var shown []string
	for i, field := range strings.Fields(fields) {
		t.Getter(field, func(V) V { return values[i] })
		shown = append(shown, field+"="+Repr(values[i]))
	}
	t.DefRaw("__repr__()", func([]V) V {
		return NewStr(strings.TrimPrefix(name, "builtins.") + "(" + strings.Join(shown, ", ") + ")")
	})
	return Call(t, &Tuple{values})
}

func newSysModule() *Module {
	m := newModule("sys")
	m.lazy = map[string]string{"stdin": "_stdin", "__stdin__": "_stdin", "stdlib_module_names": "_standard_names", "getsizeof": "_sizes"}
	argv := NewList(NewStr(program.Name))
	for _, arg := range os.Args[min(1, len(os.Args)):] {
		ListAppend(argv, Decode([]byte(arg), "utf-8", "surrogateescape"))
	}
	m.Set("argv", argv)
	m.Set("modules", modules)
	m.Set("path", stringList(append(slices.Clone(program.Path), libraryRoot)))
	m.Set("stdout", stdout)
	m.Set("stderr", stderr)
	m.Set("__stdout__", stdout)
	m.Set("__stderr__", stderr)
	return m
}

func warningOptions() (options []string) {
	for _, option := range program.Options {
		if filter, ok := strings.CutPrefix(option, "W"); ok {
			options = append(options, filter)
		}
	}
	return options
}

// loadSys adds what only a program that imports sys can see.
func loadSys(m *Module) {
	m.Set("version", NewStr("3.12.8 (main) [Joulebox]"))
	m.Set("version_info", NewRecord("sys.version_info", "major minor micro releaselevel serial", I(3), I(12), I(8), NewStr("final"), I(0)))
	m.Set("hexversion", I(0x030c08f0))
	m.Set("implementation", Apply(namespaceType(), nil, DictOf(
		NewStr("name"), NewStr("joulebox"), NewStr("cache_tag"), None,
		NewStr("version"), m.Dict.GetStr("version_info"), NewStr("hexversion"), m.Dict.GetStr("hexversion")).(*Dict)))
	m.Set("int_info", NewRecord("sys.int_info", "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold", I(30), I(4), I(4300), I(640)))
	m.Set("float_info", NewRecord("sys.float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
		NewFloat(math.MaxFloat64), I(1024), I(308), NewFloat(0x1p-1022), I(-1021), I(-307), I(15), I(53), NewFloat(0x1p-52), I(2), I(1)))
	m.Set("hash_info", NewRecord("sys.hash_info", "width modulus inf nan imag", I(64), I(hashModulus), I(314159), I(0), I(1000003)))
	m.Set("flags", NewRecord("sys.flags", "debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment "+
		"verbose bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path int_max_str_digits",
		I(0), I(0), I(0), I(0), I(1), I(1), I(1), I(0), I(0), I(0), I(0), I(0), I(0), False, I(1), I(0), False, I(4300)))
	m.Set("builtin_module_names", stringTuple([]string{"builtins", "posix", "sys"}))
	m.Set("orig_argv", NewList(append([]V{NewStr("python3")}, Collect(m.Dict.GetStr("argv"))...)...))
	m.Set("maxsize", NewInt(math.MaxInt))
	m.Set("maxunicode", I(0x10ffff))
	m.Set("meta_path", NewList(pathFinderType))
	m.Set("path_hooks", NewList())
	m.Set("path_importer_cache", NewDict())
	m.Set("_xoptions", NewDict())
	m.Set("pycache_prefix", None)
	m.Set("warnoptions", stringList(warningOptions()))
	m.Set("dont_write_bytecode", True)
	for _, pair := range [][2]string{
		{"platform", "linux"}, {"byteorder", "little"}, {"executable", ""}, {"prefix", "/"}, {"base_prefix", "/"},
		{"exec_prefix", "/"}, {"base_exec_prefix", "/"}, {"platlibdir", "lib"}, {"abiflags", ""}, {"_framework", ""}, {"float_repr_style", "short"},
	} {
		m.Set(pair[0], NewStr(pair[1]))
	}
	m.Set("api_version", I(1013))
	m.Set("copyright", NewStr(strings.Join([]string{
		"Copyright (c) 2001-2023 Python Software Foundation.", "Copyright (c) 2000 BeOpen.com.",
		"Copyright (c) 1995-2001 Corporation for National Research Initiatives.",
		"Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam.",
	}, "\nAll Rights Reserved.\n\n")+"\nAll Rights Reserved."))
	defineSysFunctions(m)
	defineAsyncgenHooks(m)
}

func defineSysFunctions(m *Module) {
	m.Def("exit(status=, /)", raiseExit)
	m.Def("exception()", func([]V) V { return exceptionOrNone(top.handling) })
	m.Def("exc_info()", func([]V) V {
		if e := top.handling; e != nil {
			return NewTuple(e.Type(), e, e.tracebackOrNone())
		}
		return NewTuple(None, None, None)
	})
	m.Def("excepthook(type, value, traceback, /)", func(a []V) V { report(formatException(asException(a[1]))); return nil })
	m.Set("__excepthook__", m.Dict.GetStr("excepthook"))
	m.Def("displayhook(object, /)", func(a []V) V {
		if a[0] != None {
			CallMethod(GetAttr(sys, "stdout"), "write", NewStr(Repr(a[0])+"\n"))
			builtins.Set("_", a[0])
		}
		return None
	})
	m.Set("__displayhook__", m.Dict.GetStr("displayhook"))
	for _, signature := range []string{"audit(event, /, *args)", "gettrace()", "getprofile()"} {
		m.Def(signature, func([]V) V { return None })
	}
	interval := NewFloat(0.005)
	m.Def("getswitchinterval()", func([]V) V { return interval })
	m.Def("setswitchinterval(interval, /)", func(a []V) V { interval = a[0]; return None })
	m.Def("unraisablehook(unraisable, /)", func(a []V) V { report(formatException(asException(GetAttr(a[0], "exc_value")))); return nil })
	m.Set("__unraisablehook__", m.Dict.GetStr("unraisablehook"))
	m.Def("is_finalizing()", func([]V) V { return False })
	m.Def("is_stack_trampoline_active()", func([]V) V { return False })
	m.Def("get_coroutine_origin_tracking_depth()", func([]V) V { return I(0) })
	m.Def("call_tracing(func, args, /)", func(a []V) V { return Apply(a[0], Collect(a[1]), nil) })
	m.Def("_getframemodulename(depth=)", func(a []V) V {
		depth := IntOr(a[0], 0)
		for f := top; f != nil; f = f.back {
			if depth -= boolToInt(f.fn != nil); depth < 0 {
				return f.fn.globals.GetStr("__name__")
			}
		}
		return None
	})
	m.Def("getrecursionlimit()", func([]V) V { return I(recursionLimit) })
	m.Def("setrecursionlimit(limit, /)", func(a []V) V { setRecursionLimit(AsInt(a[0])); return nil })
	m.Def("get_int_max_str_digits()", func([]V) V { return I(maxIntDigits) })
	m.Def("set_int_max_str_digits(maxdigits)", func(a []V) V {
		if n := AsInt(a[0]); n != 0 && n < 640 {
			panic(Errorf(ValueError, "maxdigits must be 0 or larger than 640"))
		}
		maxIntDigits = AsInt(a[0])
		return None
	})
	m.Def("intern(string, /)", func(a []V) V {
		if s := AsStr(a[0]); interned[s.S] == nil {
			interned[s.S] = s
		}
		return Intern(AsString(a[0]))
	})
	m.Def("getdefaultencoding()", func([]V) V { return NewStr("utf-8") })
	m.Def("getfilesystemencoding()", func([]V) V { return NewStr("utf-8") })
	m.Def("getfilesystemencodeerrors()", func([]V) V { return NewStr("surrogateescape") })
	m.Def("_getframe(depth=, /)", func(a []V) V {
		frame := observe(top)
		for depth := IntOr(a[0], 0); depth > 0; depth-- {
			if frame = observe(frame.(*Frame).back); frame == None {
				panic(Errorf(ValueError, "call stack is not deep enough"))
			}
		}
		return frame
	})
}

// loadCore makes the module through which library modules reach the core.
func loadCore(m *Module) {
	m.Def("format_exception(exception, /)", func(a []V) V { return NewStr(formatException(asException(a[0]))) })
	defineMortals(m)
	m.Def("source(filename, /)", func(a []V) V { return NewStr(sourceOf(AsString(a[0]))) })
	m.Def("source_line(filename, number, /)", func(a []V) V {
		return NewStr((&Unit{Source: sourceOf(AsString(a[0]))}).sourceLine(AsInt(a[1])))
	})
	m.Def("function(name, parameters, positional, body, /)", madeFunction)
	m.Def("decode_part(data, encoding, errors, final, start, /)", decodePart)
	m.Def("tuple_getter(index, /)", func(a []V) V { return tupleGetter(a[0]) })
	m.Def("count_elements(mapping, iterable, /)", countElements)
	m.Def("mark_ordered(cls, /)", func(a []V) V { asType(a[0]).isOrdered = true; return a[0] })
	m.Def("move_to_end(mapping, key, last, /)", func(a []V) V { Unwrap(a[0]).(*Dict).moveToEnd(a[1], Truth(a[2])); return None })
	m.Set("new_record", newRecord())
	m.Def("set_globals(function, globals, /)", func(a []V) V { a[0].(*Function).globals = a[1].(*Dict); return None })
	m.Def("at_exit(function, /)", func(a []V) V {
		fn := a[0]
		AtExit(func() { Call(fn) })
		return None
	})
	m.Set("SimpleNamespace", namespaceType())
}

var simpleNamespace *Type

func namespaceType() *Type {
	if simpleNamespace != nil {
		return simpleNamespace
	}
	t := newPlainClass("types", "SimpleNamespace")
	simpleNamespace = t
	t.Set("__hash__", None)
	t.DefRaw("__init__(**kw)", func(a []V) V {
		if a[1] != nil {
			instanceOf(a[0]).dict().Update(a[1])
		}
		return None
	})
	t.DefRaw("__eq__(other, /)", func(a []V) V {
		if !IsInstance(a[1], t) {
			return NotImplemented
		}
		return Bool(instanceOf(a[0]).dict().equal(instanceOf(a[1]).dict()))
	})
	t.DefRaw("__reduce__()", func(a []V) V { return NewTuple(a[0].Type(), emptyTuple, instanceOf(a[0]).dict()) })
	t.DefRaw("__repr__()", func(a []V) V {
		self, name := a[0], a[0].Type().Name
		if self.Type() == t {
			name = "namespace"
		}
		return NewStr(name + "(" + guardedRepr(self, func() string {
			var parts []string
			for key, v := range instanceOf(self).dict().All() {
				parts = append(parts, ToStr(key).S+"="+Repr(v))
			}
			return strings.Join(parts, ", ")
		}) + ")")
	})
	return t
}

func init() {
	Register("_core", loadCore)
	// These two exist before any import, so loading them replaces the module that was made for the purpose.
	Register("builtins", func(*Module) { modules.SetStr("builtins", builtins) })
	Register("sys", func(*Module) {
		modules.SetStr("sys", sys)
		loadSys(sys)
	})
}
