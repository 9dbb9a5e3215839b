// Package operator is the module _operator: the functions of operator that are called most, or must not bind.
package operator

import (
	"crypto/subtle"
	"strings"

	"joulebox/python/py"
)

// getter is an itemgetter or an attrgetter.
type getter struct {
	class *py.Type
	keys  []py.V
	get   []func(py.V) py.V
}

func (g *getter) Type() *py.Type { return g.class }

func defineGetter(m *py.Module, name string, reader func(key py.V) func(py.V) py.V) {
	t := py.NewType("operator." + name)
	t.New("(first, /, *rest)", func(a []py.V) py.V {
		g := &getter{class: t, keys: append([]py.V{a[0]}, a[1].(*py.Tuple).Items...)}
		for _, key := range g.keys {
			g.get = append(g.get, reader(key))
		}
		return g
	})
	t.Def("__call__(obj, /)", func(a []py.V) py.V {
		g := a[0].(*getter)
		if len(g.get) == 1 {
			return g.get[0](a[1])
		}
		values := make([]py.V, len(g.get))
		for i, get := range g.get {
			values[i] = get(a[1])
		}
		return &py.Tuple{Items: values}
	})
	t.Def("__reduce__()", func(a []py.V) py.V { return py.NewTuple(t, py.NewTuple(a[0].(*getter).keys...)) })
	t.Def("__repr__()", func(a []py.V) py.V {
		keys := py.Repr(py.NewList(a[0].(*getter).keys...))
		return py.NewStr("operator." + name + "(" + keys[1:len(keys)-1] + ")")
	})
	m.Set(name, t)
}

func attributeReader(key py.V) func(py.V) py.V {
	if !py.IsInstance(key, py.StrType) {
		panic(py.Errorf(py.TypeError, "attribute name must be a string"))
	}
	var sites []py.Attr
	for name := range strings.SplitSeq(py.AsString(key), ".") {
		sites = append(sites, py.Attr{Name: name})
	}
	return func(v py.V) py.V {
		for i := range sites {
			v = sites[i].Get(v)
		}
		return v
	}
}

func compareDigests(a []py.V) py.V {
	var parts [2][]byte
	for i, v := range a {
		if !py.IsInstance(a[0], py.StrType) || !py.IsInstance(a[1], py.StrType) {
			parts[i] = py.AsBytes(v)
		} else if parts[i] = []byte(py.AsString(v)); !py.AsStr(v).IsASCII() {
			panic(py.Errorf(py.TypeError, "comparing strings with non-ASCII characters is not supported"))
		}
	}
	return py.Bool(subtle.ConstantTimeCompare(parts[0], parts[1]) == 1)
}

func init() {
	py.Register("_operator", func(m *py.Module) {
		for name, apply := range map[string]func(a, b py.V) py.V{
			"add": py.Add, "sub": py.Sub, "mul": py.Mul, "truediv": py.TrueDiv, "floordiv": py.FloorDiv, "mod": py.Mod,
			"pow": py.Pow, "lshift": py.LShift, "rshift": py.RShift, "and_": py.And, "or_": py.Or, "xor": py.Xor,
			"matmul": py.MatMul, "getitem": py.GetItem, "iadd": py.IAdd,
		} {
			m.Def(name+"(a, b, /)", func(a []py.V) py.V { return apply(a[0], a[1]) })
		}
		for name, op := range map[string]py.Comparison{"lt": py.Lt, "le": py.Le, "eq": py.Eq, "ne": py.Ne, "gt": py.Gt, "ge": py.Ge} {
			m.Def(name+"(a, b, /)", func(a []py.V) py.V { return py.Compare(op, a[0], a[1]) })
		}
		for name, apply := range map[string]func(py.V) py.V{"neg": py.Neg, "pos": py.Pos, "invert": py.Invert, "index": py.Index} {
			m.Def(name+"(a, /)", func(a []py.V) py.V { return apply(a[0]) })
		}
		m.Def("_compare_digest(a, b, /)", compareDigests)
		defineGetter(m, "attrgetter", attributeReader)
		defineGetter(m, "itemgetter", func(key py.V) func(py.V) py.V {
			return func(v py.V) py.V { return py.GetItem(v, key) }
		})
	})
}
