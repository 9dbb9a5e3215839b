package py

import (
	"math"
	"slices"

	"unicode/utf8"
)

var builtins *Module

// lazyBuiltins are in modules of their own, which are linked only if the program mentions them.
// PythonLibrary.java has the same table.
var lazyBuiltins = map[string]string{
	"open": "_io", "input": "_stdin", "memoryview": "_memoryview",
	"ExceptionGroup": "_groups", "BaseExceptionGroup": "_groups",
}

func chr(v V) *Str {
	n := AsInt(v)
	if uint(n) > utf8.MaxRune {
		panic(Errorf(ValueError, "chr() arg not in range(0x110000)"))
	}
	return charStr(rune(n))
}

func ord(v V) V {
	if _, isText := textOf(v); !isText {
		panic(Errorf(TypeError, "ord() expected string of length 1, but %s found", TypeName(v)))
	} else if v = Unwrap(v); Len(v) != 1 {
		panic(Errorf(TypeError, "ord() expected a character, but string of length %d found", Len(v)))
	} else if s, ok := v.(*Str); ok {
		r, _ := DecodeRune(s.S)
		return I(int(r))
	}
	return GetItem(v, I(0))
}

// extreme is min and max, with the arguments (first, second, third, rest, key, default).
func extreme(name string, better func(a, b V) bool, a []V) V {
	candidates, rest, key, otherwise := a[0], a[3].(*Tuple).Items, a[4], a[5]
	if a[1] != nil && otherwise != nil {
		panic(Errorf(TypeError, "Cannot specify a default for %s() with multiple positional arguments", name))
	} else if a[1] != nil && len(rest) == 0 && key == nil {
		best := a[boolToInt(better(a[1], a[0]))]
		if a[2] != nil && better(a[2], best) {
			return a[2]
		}
		return best
	} else if a[1] != nil {
		candidates = &Tuple{slices.Concat(a[:2+boolToInt(a[2] != nil)], rest)}
	}
	var best, bestKey V
	for v := range Each(candidates) {
		k := v
		if Given(key) {
			k = Call(key, v)
		}
		if best == nil || better(k, bestKey) {
			best, bestKey = v, k
		}
	}
	if best != nil {
		return best
	} else if otherwise == nil {
		panic(Errorf(ValueError, "%s() iterable argument is empty", name))
	}
	return otherwise
}

func sum(a []V) V {
	total := a[1]
	if total == nil {
		total = I(0)
	} else if IsInstance(total, StrType) {
		panic(Errorf(TypeError, "sum() can't sum strings [use ''.join(seq) instead]"))
	}
	it := Iter(a[0])
	v := it.Next()
	for ; v != nil && isMachineInt(total); v = it.Next() {
		if total = Add(total, v); !isMachineInt(v) && v.Type() != BoolType {
			v = it.Next()
			break
		}
	}
	if f, ok := total.(Float); ok && v != nil {
		total, v = sumFloats(f.Value(), v, it)
	}
	for ; v != nil; v = it.Next() {
		total = Add(total, v)
	}
	return total
}

func isMachineInt(v V) bool {
	if _, ok := v.(Int); ok {
		return true
	}
	wide, ok := v.(*BigInt)
	return ok && wide.Value.IsInt64()
}

// sumFloats adds v and the items after it by Neumaier's method, up to one that is no plain number, which it gives back.
func sumFloats(total float64, v V, it Iterator) (sum, rest V) {
	lost := 0.0
	for ; v != nil; v = it.Next() {
		if f, ok := v.(Float); ok {
			x := f.Value()
			next := total + x
			if math.Abs(total) >= math.Abs(x) {
				lost += total - next + x
			} else {
				lost += x - next + total
			}
			total = next
		} else if n := Unwrap(v); isMachineInt(n) || n.Type() == BoolType {
			total += AsFloat(n)
		} else {
			break
		}
	}
	if lost != 0 && isFinite(lost) {
		total += lost
	}
	return NewFloat(total), v
}

// anyIs tells whether the truth of any item is wanted.
func anyIs(iterable V, wanted bool) bool {
	for v := range Each(iterable) {
		if Truth(v) == wanted {
			return true
		}
	}
	return false
}

func next(a []V) V {
	if a[0].Type().Lookup(sNext) == nil {
		panic(Errorf(TypeError, "'%s' object is not an iterator", TypeName(a[0])))
	} else if a[1] == nil {
		return callSpecial(a[0], sNext)
	}
	it, ok := a[0].(Iterator)
	if !ok {
		it = &classIterator{a[0]}
	}
	if v := it.Next(); v != nil {
		return v
	}
	return a[1]
}

func iterate(a []V) V {
	fn, sentinel := a[0], a[1]
	if sentinel == nil {
		return iterObject(a[0])
	}
	return NewIterator(callableIteratorType, func() (v V) {
		if fn == nil || catching(StopIteration, func() { v = Call(fn) }) != nil || Same(v, sentinel) {
			fn, v = nil, nil
		}
		return v
	})
}

func power(a []V) V {
	if !Given(a[2]) {
		return Pow(a[0], a[1])
	} else if rank(a[0]) == notNumber && (rank(Unwrap(a[0])) != intRank || a[0].Type().Lookup(opPow.forward) != IntType.Lookup(opPow.forward)) {
		return CallMethod(a[0], "__pow__", a[1], a[2])
	} else if rank(Unwrap(a[0])) != intRank || rank(Unwrap(a[1])) != intRank || rank(Unwrap(a[2])) != intRank {
		panic(Errorf(TypeError, "pow() 3rd argument not allowed unless all arguments are integers"))
	}
	return modularPower(AsBig(a[0]), AsBig(a[1]), AsBig(a[2]))
}

func round(a []V) V {
	if r := callSpecial(a[0], Intern("__round__"), a[1:1+boolToInt(Given(a[1]))]...); r != nil {
		return r
	}
	panic(Errorf(TypeError, "type %s doesn't define __round__ method", TypeName(a[0])))
}

// Sorted is the builtin sorted. key may be nil.
func Sorted(iterable, key V, reverse bool) V {
	l := &List{Collect(iterable)}
	l.Sort(key, reverse)
	return l
}

func defineReflection(m *Module) {
	m.Def("getattr(object, name, default=, /)", func(a []V) V {
		if a[2] == nil {
			return getAttr(a[0], attributeName(a[1]))
		} else if v := lookupAttr(a[0], attributeName(a[1])); v != nil {
			return v
		}
		return a[2]
	})
	m.Def("hasattr(object, name, /)", func(a []V) V { return Bool(lookupAttr(a[0], attributeName(a[1])) != nil) })
	m.Def("setattr(object, name, value, /)", func(a []V) V { setAttr(a[0], attributeName(a[1]), a[2]); return nil })
	m.Def("delattr(object, name, /)", func(a []V) V { setAttr(a[0], attributeName(a[1]), nil); return nil })
	m.Def("isinstance(object, class, /)", func(a []V) V { return Bool(isInstance(a[0], a[1])) })
	m.Def("issubclass(class, other, /)", func(a []V) V { return Bool(isSubclass(a[0], a[1])) })
	m.Def("callable(object, /)", func(a []V) V { return Bool(IsCallable(a[0])) })
	m.Def("id(object, /)", func(a []V) V {
		if s, ok := a[0].(*Str); ok {
			return NewUint64(uint64(address(s.canonical())))
		}
		return NewUint64(uint64(address(a[0])))
	})
	m.Def("globals()", func([]V) V { return callerGlobals() })
	m.Def("dir(object, /)", func(a []V) V { return Sorted(callSpecial(a[0], Intern("__dir__")), nil, false) })
	m.Def("vars(object, /)", func(a []V) V {
		if d := LookupAttr(a[0], "__dict__"); d != nil {
			return d
		}
		panic(Errorf(TypeError, "vars() argument must have __dict__ attribute"))
	})
	m.Def("__import__(name, globals=, locals=, fromlist=, level=)", importBuiltin)
	m.Def("exec(source, globals=, locals=, /)", exec)
	for _, name := range []string{"eval", "compile"} {
		m.Def(name+"(*args, **kw)", func([]V) V { panic(notCompiled(name)) })
	}
}

func defineFunctions(m *Module) {
	m.Def("print(*args, sep=, end=, file=, flush=)", printValues)
	m.Def("len(object, /)", func(a []V) V { return NewInt(Len(a[0])) })
	m.Def("abs(x, /)", func(a []V) V { return Abs(a[0]) })
	m.Def("repr(object, /)", func(a []V) V { return NewStr(Repr(a[0])) })
	m.Def("ascii(object, /)", func(a []V) V { return NewStr(ascii(Repr(a[0]))) })
	m.Def("format(value, spec=, /)", func(a []V) V {
		if a[1] == nil {
			return NewStr(Format(a[0], ""))
		}
		return NewStr(Format(a[0], AsString(a[1])))
	})
	m.Def("hash(object, /)", func(a []V) V { return NewInt(Hash(a[0])) })
	m.Def("chr(i, /)", func(a []V) V { return chr(a[0]) })
	m.Def("ord(c, /)", func(a []V) V {
		if s, ok := a[0].(*Str); ok && len(s.S) == 1 {
			return I(int(s.S[0]))
		}
		return ord(a[0])
	})
	m.Def("bin(number, /)", func(a []V) V { return NewStr(Format(Index(a[0]), "#b")) })
	m.Def("oct(number, /)", func(a []V) V { return NewStr(Format(Index(a[0]), "#o")) })
	m.Def("hex(number, /)", func(a []V) V { return NewStr(Format(Index(a[0]), "#x")) })
	m.Def("divmod(x, y, /)", func(a []V) V { return DivMod(a[0], a[1]) })
	m.Def("pow(base, exp, mod=)", power)
	m.Def("round(number, ndigits=)", round)
	m.Def("min(first, second=, third=, /, *rest, key=, default=)", func(a []V) V { return extreme("min", Less, a) })
	m.Def("max(first, second=, third=, /, *rest, key=, default=)", func(a []V) V { return extreme("max", Greater, a) })
	m.Def("sum(iterable, /, start=)", sum)
	m.Def("any(iterable, /)", func(a []V) V { return Bool(anyIs(a[0], true)) })
	m.Def("all(iterable, /)", func(a []V) V { return Bool(!anyIs(a[0], false)) })
	m.Def("sorted(iterable, /, *, key=, reverse=)", func(a []V) V { return Sorted(a[0], a[1], flag(a[2])) })
	m.Def("iter(object, sentinel=, /)", iterate)
	m.Def("next(iterator, default=, /)", next)
	m.Def("aiter(iterable, /)", func(a []V) V { return AsyncIter(a[0]) })
	m.Def("anext(iterator, default=, /)", func(a []V) V {
		if a[1] == nil {
			return AsyncNext(a[0])
		}
		return anextOr(a[0], a[1])
	})
	m.Def("exit(code=)", raiseExit)
	m.Def("quit(code=)", raiseExit)
}

func raiseExit(a []V) V { panic(NewError(SystemExit, a[:boolToInt(Given(a[0]))]...)) }

func newBuiltinsModule() *Module {
	m := newModule("builtins")
	defineFunctions(m)
	defineReflection(m)
	for _, t := range []*Type{
		ObjectType, TypeType, IntType, BoolType, FloatType, ComplexType, StrType, BytesType, ByteArrayType, ListType,
		TupleType, DictType, SetType, FrozenSetType, RangeType, SliceType, propertyType, classMethodType,
		staticMethodType, superType, enumerateType, zipType, mapType, filterType, reversedType,
	} {
		m.Set(t.Name, t)
	}
	for pending := []*Type{BaseException}; len(pending) > 0; pending = append(pending[1:], pending[0].subclasses...) {
		if t := pending[0]; t.module == "builtins" {
			m.Set(t.Name, t)
		}
	}
	for name, v := range map[string]V{
		"IOError": OSError, "EnvironmentError": OSError, "NotImplemented": NotImplemented, "Ellipsis": Ellipsis,
		"None": None, "True": True, "False": False, "__debug__": True,
	} {
		m.Set(name, v)
	}
	m.lazy = lazyBuiltins
	defineQuickCalls(m)
	return m
}
