package py

import (
	"slices"
	"strings"
)

// alias is a subscripted builtin class, such as list[int].
type alias struct {
	origin   V
	args     *Tuple
	unpacked bool
}

// union is such as int | None.
type union struct{ args *Tuple }

var (
	aliasType = NewType("types.GenericAlias")
	unionType = NewType("types.UnionType").final()
)

func (*alias) Type() *Type { return aliasType }
func (*union) Type() *Type { return unionType }

func (g *alias) forward(name *Str) V {
	if name.S == "__bases__" || name.S == "__copy__" || name.S == "__deepcopy__" {
		return nil
	}
	return lookupAttr(g.origin, name)
}

func asTuple(v V) *Tuple {
	if tuple, ok := v.(*Tuple); ok {
		return tuple
	}
	return NewTuple(v)
}

func newAlias(origin, args V) V { return &alias{origin: origin, args: asTuple(args)} }

func typeReprs(items []V, separator string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		if t, ok := item.(*Type); ok && (t != NoneType || separator == ", ") {
			parts[i] = t.dottedName()
		} else if ok {
			parts[i] = "None"
		} else if item == Ellipsis {
			parts[i] = "..."
		} else if list, ok := item.(*List); ok {
			parts[i] = "[" + typeReprs(list.Items, ", ") + "]"
		} else {
			parts[i] = Repr(item)
		}
	}
	return strings.Join(parts, separator)
}

func isTypeVariable(v V) bool {
	name := v.Type().Name
	return name == "TypeVar" || name == "ParamSpec" || name == "TypeVarTuple"
}

// typeParameters lists the type variables in args, each once.
func typeParameters(args ...V) (parameters []V) {
	for _, arg := range args {
		var inner []V
		if _, isClass := arg.(*Type); isTypeVariable(arg) {
			inner = []V{arg}
		} else if nested := LookupAttr(arg, "__parameters__"); nested != nil && !isClass {
			inner = Collect(nested)
		}
		for _, parameter := range inner {
			if !slices.Contains(parameters, parameter) {
				parameters = append(parameters, parameter)
			}
		}
	}
	return parameters
}

func substitute(generic V, args *Tuple, key V) []V {
	parameters := typeParameters(args.Items...)
	if len(parameters) == 0 {
		panic(Errorf(TypeError, "%s is not a generic class", Repr(generic)))
	}
	var given V = asTuple(key)
	for _, parameter := range parameters {
		if prepare := LookupAttr(parameter, "__typing_prepare_subst__"); prepare != nil {
			given = Call(prepare, generic, given)
		}
	}
	values := Collect(given)
	if len(parameters) != len(values) {
		amount := map[bool]string{true: "many", false: "few"}[len(values) > len(parameters)]
		panic(Errorf(TypeError, "Too %s arguments for %s; actual %d, expected %d", amount, Repr(generic), len(values), len(parameters)))
	}
	var result []V
	for _, arg := range args.Items {
		var inner []V
		for _, parameter := range typeParameters(arg) {
			if value := values[slices.Index(parameters, parameter)]; parameter.Type().Name == "TypeVarTuple" {
				inner = append(inner, Collect(value)...)
			} else {
				inner = append(inner, value)
			}
		}
		switch {
		case isTypeVariable(arg):
			result = append(result, CallMethod(arg, "__typing_subst__", inner[0]))
		case flag(LookupAttr(arg, "__typing_is_unpacked_typevartuple__")):
			result = append(result, inner...)
		case typeParameters(arg) != nil:
			result = append(result, GetItem(arg, &Tuple{inner}))
		default:
			result = append(result, arg)
		}
	}
	return result
}

func unite(operands ...V) V {
	var args []V
	for _, operand := range operands {
		members := []V{operand}
		switch x := Unwrap(operand).(type) {
		case *union:
			members = x.args.Items
		case *Type, *alias:
		default:
			if members[0] = NoneType; operand != None {
				return NotImplemented
			}
		}
		for _, member := range members {
			if indexOf(&args, member, 0, len(args)) < 0 {
				args = append(args, member)
			}
		}
	}
	if len(args) == 1 {
		return args[0]
	}
	return &union{&Tuple{args}}
}

func init() {
	for _, t := range []*Type{TypeType, aliasType, unionType} {
		t.Def("__or__(other, /)", func(a []V) V { return unite(a[0], a[1]) })
		t.Def("__ror__(other, /)", func(a []V) V { return unite(a[1], a[0]) })
	}
	t := aliasType
	identity := func(v V) V { return NewTuple(v.(*alias).origin, v.(*alias).args, Bool(v.(*alias).unpacked)) }
	t.New("(origin, args, /)", func(a []V) V { return newAlias(a[0], a[1]) })
	t.Getter("__origin__", func(v V) V { return v.(*alias).origin })
	t.Getter("__args__", func(v V) V { return v.(*alias).args })
	t.Getter("__parameters__", func(v V) V { return &Tuple{typeParameters(v.(*alias).args.Items...)} })
	t.Getter("__unpacked__", func(v V) V { return Bool(v.(*alias).unpacked) })
	t.Getter("__typing_unpacked_tuple_args__", func(v V) V {
		if g := v.(*alias); g.unpacked && g.origin == V(TupleType) {
			return g.args
		}
		return None
	})
	t.Def("__iter__()", func(a []V) V { return Iter(NewTuple(&alias{a[0].(*alias).origin, a[0].(*alias).args, true})) })
	t.DefRaw("__reduce__()", func(a []V) V {
		g := Unwrap(a[0]).(*alias)
		return NewTuple(a[0].Type(), NewTuple(g.origin, g.args))
	})
	t.Def("__subclasscheck__(subclass, /)", func([]V) V {
		panic(Errorf(TypeError, "issubclass() argument 2 cannot be a parameterized generic"))
	})
	t.Def("__mro_entries__(bases, /)", func(a []V) V { return NewTuple(a[0].(*alias).origin) })
	t.Def("__call__(*args, **kw)", func(a []V) V {
		made := Apply(a[0].(*alias).origin, a[1].(*Tuple).Items, keywords(a[2]))
		if instanceOf(made) != nil {
			catching(AttributeError, func() { SetAttr(made, "__orig_class__", a[0]) })
		}
		return made
	})
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(identity(a[0]))) })
	t.Def("__eq__(other, /)", func(a []V) V {
		if other, ok := Unwrap(a[1]).(*alias); ok {
			return Bool(Equal(identity(a[0]), identity(other)))
		}
		return NotImplemented
	})
	t.Def("__getitem__(key, /)", func(a []V) V {
		g := a[0].(*alias)
		return &alias{g.origin, &Tuple{substitute(g, g.args, a[1])}, g.unpacked}
	})
	t.Def("__instancecheck__(instance, /)", func([]V) V {
		panic(Errorf(TypeError, "isinstance() argument 2 cannot be a parameterized generic"))
	})
	t.Def("__repr__()", func(a []V) V {
		g := a[0].(*alias)
		args := typeReprs(g.args.Items, ", ")
		if args == "" {
			args = "()"
		}
		return NewStr(strings.Repeat("*", boolToInt(g.unpacked)) + typeReprs([]V{g.origin}, ", ") + "[" + args + "]")
	})
	defineUnion(unionType)
}

func defineUnion(t *Type) {
	members := func(v V) V { return Call(FrozenSetType, v.(*union).args) }
	t.Getter("__args__", func(v V) V { return v.(*union).args })
	t.Getter("__parameters__", func(v V) V { return &Tuple{typeParameters(v.(*union).args.Items...)} })
	t.Def("__repr__()", func(a []V) V { return NewStr(typeReprs(a[0].(*union).args.Items, " | ")) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(members(a[0]))) })
	t.Def("__getitem__(key, /)", func(a []V) V {
		members := substitute(a[0], a[0].(*union).args, a[1])
		for _, member := range members[1:] {
			members[0] = Or(members[0], member)
		}
		return members[0]
	})
	t.Def("__eq__(other, /)", func(a []V) V {
		if a[1].Type() != t {
			return NotImplemented
		}
		return Bool(Equal(members(a[0]), members(a[1])))
	})
}
