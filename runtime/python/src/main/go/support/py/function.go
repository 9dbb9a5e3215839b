package py

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// CodeKind has the values of the same bits in co_flags.
type CodeKind int

const (
	GeneratorCode      CodeKind = 0x20
	CoroutineCode      CodeKind = 0x80
	AsyncGeneratorCode CodeKind = 0x200
)

// Code is what the translator emits for a function, a class body or a module.
type Code struct {
	Signature
	Name, Qualname string
	Unit           *Unit
	Line           int
	Kind           CodeKind
	HasHandlers    bool
	CleansUp       bool // closing the generator could run code of the program
	OnlyReads      bool // and that code would only close files that it reads
	Doc            V
	Free           []string
	// Locals has the other variables, and Cells those that inner functions use, with spaces between them.
	Locals, Cells string
	// Body must not keep the slice a.
	Body func(f *Frame, a []V) V

	isEnrolled bool
}

// Cell holds a variable that an inner function uses.
type Cell struct{ Value V }

type Function struct {
	code *Code
	// arity is the number of parameters if all are positional, and otherwise -1.
	arity                    int
	cells                    []*Cell
	globals                  *Dict
	defaults                 []V
	typeParameters           *Tuple
	keywordDefaults          *Dict
	name, qualname           string
	doc, module, annotations V
	dict                     Dict
	cellRoom                 [3]*Cell
}

// Method is a function bound to its first argument.
type Method struct{ Fn, Self V }

var (
	FunctionType = NewType("function").final()
	MethodType   = NewType("method").final()
	codeType     = NewType("code").final()
	cellType     = NewType("cell").final()
)

func (*Function) Type() *Type { return FunctionType }
func (*Code) Type() *Type     { return codeType }
func (*Cell) Type() *Type     { return cellType }

func (m *Method) Type() *Type {
	if b, ok := m.Fn.(*Builtin); ok && b.kind != function {
		return builtinType
	}
	return MethodType
}

func (m *Method) forward(name *Str) V { return lookupAttr(m.Fn, name) }

//go:noinline
func NewFunction(code *Code, cells ...*Cell) V {
	if !code.isEnrolled {
		code.enrol()
	}
	fn := &Function{code: code, globals: code.Unit.globals, arity: -1, name: code.Name, qualname: code.Qualname, doc: code.Doc}
	fn.cells = append(fn.cellRoom[:0], cells...)
	if code.Positional == len(code.Names) {
		fn.arity = code.Positional
	}
	return fn
}

// WithDefaults completes a new function. Each part is None if the definition has none.
//
//go:noinline
func WithDefaults(defaults, keywordDefaults, annotations, function V) V {
	fn := function.(*Function)
	if tuple, ok := defaults.(*Tuple); ok {
		fn.defaults = tuple.Items
	}
	fn.keywordDefaults = keywords(keywordDefaults)
	if annotations != None {
		fn.annotations = annotations
	}
	return fn
}

func (fn *Function) call(self V, names []*Str, args []V) V {
	code, given := fn.code, len(args)
	if self != nil {
		given++
	}
	var room argumentRoom
	a := room.take(len(code.Names))
	if given == fn.arity && len(names) == 0 {
		place(a, self, args)
	} else {
		fn.bind(a, self, names, args)
	}
	f := push(fn)
	r := code.Body(f, borrowed(a))
	top = f.back
	return r
}

// Local checks that a local variable is bound.
func Local(v V, name string) V {
	if v == nil {
		unboundLocal(name)
	}
	return v
}

//go:noinline
func unboundLocal(name string) {
	panic(Errorf(UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", name))
}

// Get reads a variable of an enclosing function.
func (c *Cell) Get(name string) V {
	if c.Value == nil {
		unboundFree(name)
	}
	return c.Value
}

// Own reads a variable of the running function.
func (c *Cell) Own(name string) V { return Local(c.Value, name) }

//go:noinline
func unboundFree(name string) {
	panic(Errorf(NameError,
		"cannot access free variable '%s' where it is not associated with a value in enclosing scope", name))
}

func stringTuple(names []string) *Tuple { return &Tuple{stringList(names).Items} }

func init() {
	t := FunctionType
	defineGet(t)
	of := func(v V) *Function { return v.(*Function) }
	t.Def("__repr__()", func(a []V) V { return NewStr(fmt.Sprintf("<function %s at %#x>", of(a[0]).qualname, address(a[0]))) })
	t.Property("__name__", func(v V) V { return Intern(of(v).name) }, func(v, x V) { of(v).name = AsString(x) })
	t.Property("__qualname__", func(v V) V { return Intern(of(v).qualname) }, func(v, x V) { of(v).qualname = AsString(x) })
	t.Property("__doc__", func(v V) V { return of(v).doc }, func(v, x V) { of(v).doc = x })
	t.Property("__module__", func(v V) V {
		if of(v).module != nil {
			return of(v).module
		}
		return of(v).globals.GetStr("__name__")
	}, func(v, x V) { of(v).module = x })
	t.Property("__annotations__", func(v V) V {
		if of(v).annotations == nil {
			of(v).annotations = NewDict()
		}
		return of(v).annotations
	}, func(v, x V) {
		if !Given(x) {
			x = nil
		} else if !IsInstance(x, DictType) {
			panic(Errorf(TypeError, "__annotations__ must be set to a dict object"))
		}
		of(v).annotations = x
	})
	t.Property("__defaults__", func(v V) V {
		if len(of(v).defaults) == 0 {
			return None
		}
		return &Tuple{of(v).defaults}
	}, func(v, x V) {
		if of(v).defaults = nil; Given(x) {
			of(v).defaults = Collect(x)
		}
	})
	t.Property("__kwdefaults__", func(v V) V {
		if of(v).keywordDefaults == nil {
			return None
		}
		return of(v).keywordDefaults
	}, func(v, x V) { of(v).keywordDefaults = keywords(x) })
	t.Getter("__dict__", func(v V) V { return &of(v).dict })
	t.Getter("__code__", func(v V) V { return of(v).code })
	t.Getter("__globals__", func(v V) V { return of(v).globals })
	t.Getter("__builtins__", func(V) V { return builtins.Dict })
	t.Property("__type_params__", func(v V) V { return cmp.Or(of(v).typeParameters, emptyTuple) }, func(v, x V) {
		parameters, ok := Unwrap(orNone(x)).(*Tuple)
		if !ok {
			panic(Errorf(TypeError, "__type_params__ must be set to a tuple"))
		}
		of(v).typeParameters = parameters
	})
	t.Getter("__closure__", func(v V) V {
		var cells []V
		for _, cell := range of(v).cells {
			cells = append(cells, cell)
		}
		if cells == nil {
			return None
		}
		return &Tuple{cells}
	})
	cellType.Property("cell_contents", func(v V) V {
		if v.(*Cell).Value == nil {
			panic(Errorf(ValueError, "Cell is empty"))
		}
		return v.(*Cell).Value
	}, func(v, x V) { v.(*Cell).Value = x })
	defineCode(codeType)
	defineMethod(MethodType)
}

func defineCode(t *Type) {
	get := func(name string, fn func(*Code) V) { t.Getter(name, func(v V) V { return fn(v.(*Code)) }) }
	get("co_name", func(c *Code) V { return NewStr(c.Name) })
	get("co_qualname", func(c *Code) V { return NewStr(c.Qualname) })
	get("co_filename", func(c *Code) V { return NewStr(c.Unit.File) })
	get("co_firstlineno", func(c *Code) V { return I(c.Line) })
	get("co_argcount", func(c *Code) V { return I(c.Positional) })
	get("co_posonlyargcount", func(c *Code) V { return I(c.PositionalOnly) })
	get("co_freevars", func(c *Code) V { return stringTuple(c.Free) })
	get("co_kwonlyargcount", func(c *Code) V {
		from, to := c.keywordOnly()
		return I(to - from)
	})
	get("co_flags", func(c *Code) V { return I(3 | boolToInt(c.VarArgs)<<2 | boolToInt(c.VarKeywords)<<3 | int(c.Kind)) })
	get("co_cellvars", func(c *Code) V { return stringTuple(strings.Fields(c.Cells)) })
	get("co_nlocals", func(c *Code) V { return I(len(c.Names) + len(strings.Fields(c.Locals))) })
	get("co_varnames", func(c *Code) V {
		from, to := c.keywordOnly()
		return stringTuple(slices.Concat(c.Names[:c.Positional], c.Names[from:to], c.Names[c.Positional:from], c.Names[to:], strings.Fields(c.Locals)))
	})
}

func defineMethod(t *Type) {
	t.New("(function, instance, /)", func(a []V) V { return &Method{a[0], a[1]} })
	t.Getter("__func__", func(v V) V { return v.(*Method).Fn })
	t.Getter("__doc__", func(v V) V { return LookupAttr(v.(*Method).Fn, "__doc__") })
	t.Def("__repr__()", func(a []V) V {
		m := a[0].(*Method)
		return NewStr("<bound method " + ToStr(orNone(LookupAttr(m.Fn, "__qualname__"))).S + " of " + Repr(m.Self) + ">")
	})
	for _, t := range []*Type{t, builtinType} {
		t.Getter("__self__", func(v V) V { return asMethod(v).Self })
		t.Def("__hash__()", func(a []V) V { return I(int((address(asMethod(a[0]).Fn) ^ address(asMethod(a[0]).Self)) >> 4)) })
		t.Def("__eq__(other, /)", func(a []V) V {
			if a[1].Type() != t {
				return NotImplemented
			}
			return Bool(asMethod(a[0]) == asMethod(a[1]))
		})
	}
}

// asMethod takes a builtin function as one that is bound to None.
func asMethod(v V) Method {
	if m, ok := v.(*Method); ok {
		return *m
	}
	return Method{v, None}
}
