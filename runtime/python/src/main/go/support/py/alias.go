package py

import (
	"slices"
	"strings"
)

// alias is a subscripted builtin class, such as list[int].
type alias struct {
	origin V
	args   *Tuple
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

func newAlias(origin, args V) V { return &alias{origin, asTuple(args)} }

func typeReprs(items []V, separator string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		if t, ok := item.(*Type); ok && (t != NoneType || separator == ", ") {
			parts[i] = t.dottedName()
		} else if ok {
			parts[i] = "None"
		} else if item == Ellipsis {
			parts[i] = "..."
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
	parameters, values := typeParameters(args.Items...), asTuple(key).Items
	if len(parameters) == 0 {
		panic(Errorf(TypeError, "%s is not a generic class", Repr(generic)))
	} else if len(parameters) != len(values) {
		panic(Errorf(TypeError, "Wrong number of arguments for %s; actual %d, expected %d", Repr(generic), len(values), len(parameters)))
	}
	result := slices.Clone(args.Items)
	for i, arg := range result {
		inner := typeParameters(arg)
		for j, parameter := range inner {
			inner[j] = values[slices.Index(parameters, parameter)]
		}
		if isTypeVariable(arg) {
			result[i] = inner[0]
		} else if inner != nil {
			result[i] = GetItem(arg, &Tuple{inner})
		}
	}
	return result
}

func unite(operands ...V) V {
	var args []V
	for _, operand := range operands {
		members := []V{operand}
		switch x := operand.(type) {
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
	identity := func(v V) V { return NewTuple(v.(*alias).origin, v.(*alias).args) }
	t.New("(origin, args, /)", func(a []V) V { return newAlias(a[0], a[1]) })
	t.Getter("__origin__", func(v V) V { return v.(*alias).origin })
	t.Getter("__args__", func(v V) V { return v.(*alias).args })
	t.Getter("__parameters__", func(v V) V { return &Tuple{typeParameters(v.(*alias).args.Items...)} })
	t.Def("__mro_entries__(bases, /)", func(a []V) V { return NewTuple(a[0].(*alias).origin) })
	t.Def("__call__(*args, **kw)", func(a []V) V { return Apply(a[0].(*alias).origin, a[1].(*Tuple).Items, keywords(a[2])) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(identity(a[0]))) })
	t.Def("__eq__(other, /)", func(a []V) V {
		if other, ok := Unwrap(a[1]).(*alias); ok {
			return Bool(Equal(identity(a[0]), identity(other)))
		}
		return NotImplemented
	})
	t.Def("__getitem__(key, /)", func(a []V) V {
		g := a[0].(*alias)
		return &alias{g.origin, &Tuple{substitute(g, g.args, a[1])}}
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
		return NewStr(typeReprs([]V{g.origin}, ", ") + "[" + args + "]")
	})
	defineUnion(unionType)
}

func defineUnion(t *Type) {
	members := func(v V) V { return Call(FrozenSetType, v.(*union).args) }
	t.Getter("__args__", func(v V) V { return v.(*union).args })
	t.Getter("__parameters__", func(v V) V { return &Tuple{typeParameters(v.(*union).args.Items...)} })
	t.Def("__repr__()", func(a []V) V { return NewStr(typeReprs(a[0].(*union).args.Items, " | ")) })
	t.Def("__hash__()", func(a []V) V { return NewInt(Hash(members(a[0]))) })
	t.Def("__getitem__(key, /)", func(a []V) V { return unite(substitute(a[0], a[0].(*union).args, a[1])...) })
	t.Def("__eq__(other, /)", func(a []V) V {
		if a[1].Type() != t {
			return NotImplemented
		}
		return Bool(Equal(members(a[0]), members(a[1])))
	})
}
