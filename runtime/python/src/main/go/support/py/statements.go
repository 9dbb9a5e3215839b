package py

import "math"

// This file and match.go hold what the translation of single statements and expressions calls.

// Unpack gives exactly n items, which the caller must read before it runs any other code.
func Unpack(v V, n int) []V {
	if items, ok := itemsOf(v); ok && len(items) == n {
		return items
	} else if t, ok := Unwrap(v).(*Tuple); ok && len(t.Items) == n && inherits(v.Type(), TupleType, sIter) {
		return t.Items
	}
	it, items := unpackIter(v), make([]V, n)
	for i := range items {
		if items[i] = it.Next(); items[i] == nil {
			panic(Errorf(ValueError, "not enough values to unpack (expected %d, got %d)", n, i))
		}
	}
	if it.Next() != nil {
		panic(Errorf(ValueError, "too many values to unpack (expected %d)", n))
	}
	return items
}

func unpackIter(v V) Iterator {
	if !isIterable(v) {
		panic(Errorf(TypeError, "cannot unpack non-iterable %s object", TypeName(v)))
	}
	return Iter(v)
}

// UnpackStar is Unpack for n targets, of which the one at star takes a list of the rest.
func UnpackStar(v V, n, star int) []V {
	all, ok := itemsOf(v)
	if !ok {
		all = Collect(unpackIter(v))
	}
	if len(all) < n-1 {
		panic(Errorf(ValueError, "not enough values to unpack (expected at least %d, got %d)", n-1, len(all)))
	}
	end := len(all) - (n - 1 - star)
	items := append(make([]V, 0, n), all[:star]...)
	return append(append(items, NewList(all[star:end]...)), all[end:]...)
}

// The functions that build displays and comprehensions take the container as a V, as generated code holds it.

//go:noinline
func ListAppend(list, v V) { list.(*List).append(v) }

func ListExtend(list, iterable V) {
	if _, ok := itemsOf(iterable); !ok && !isIterable(iterable) {
		panic(Errorf(TypeError, "Value after * must be an iterable, not %s", TypeName(iterable)))
	}
	list.(*List).extend(iterable)
}

//go:noinline
func ListItems(sequence V) []V {
	items, _ := itemsOf(sequence)
	return items
}

func ListToTuple(list V) V   { return &Tuple{list.(*List).Items} }
func SetAdd(set, v V)        { set.(*Set).Add(v) }
func DictSet(dict, key, v V) { dict.(*Dict).Set(key, v) }

//go:noinline
func AsKeywords(dict V) *Dict { return keywords(dict) }

func DictUpdate(dict, mapping V) {
	if _, ok := mapping.(*Dict); !ok && LookupAttr(mapping, "keys") == nil {
		panic(Errorf(TypeError, "'%s' object is not a mapping", TypeName(mapping)))
	}
	eachItem(mapping, dict.(*Dict).Set)
}

// DictOf takes keys and values in turn, and leaves out a key whose value is nil.
func DictOf(pairs ...V) V {
	d := NewDict()
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != nil {
			d.Set(pairs[i], pairs[i+1])
		}
	}
	return d
}

func SetOf(items ...V) V {
	s := NewSet()
	for _, item := range items {
		s.Add(item)
	}
	return s
}

// NewConstantSet is a display of three constants or more, which CPython fills from a frozenset. The order shows it.
func NewConstantSet(items *Tuple) V {
	return SetOf(Collect(SetOf(items.Items...))...).(*Set).copy(SetType)
}

// Infinity is the value of a literal that is too large for a float.
var Infinity = math.Inf(1)

// TypeParameter makes the T of "def f[T: bound]". kind is its class in typing. bound is None, or a function that gives
// the bound, or the constraints if isConstrained.
func TypeParameter(kind string, name, bound V, isConstrained bool) V {
	options := NewDict()
	if kind != "TypeVarTuple" {
		options.SetStr("infer_variance", True)
	}
	parameter := Apply(GetAttr(Import("typing"), kind), []V{name}, options)
	if bound != None {
		CallMethod(parameter, "_postpone", bound, Bool(isConstrained))
	}
	return parameter
}

// Join makes the string of an f-string from its parts, which are all of type *Str.
//
//go:noinline
func Join(parts ...V) V { return emptyStr.joinExact(parts) }

// Field is one replacement field of an f-string. conversion is 0, 'r', 's' or 'a', and spec may be nil.
func Field(v V, conversion byte, spec V) V {
	switch conversion {
	case 'r':
		v = NewStr(Repr(v))
	case 's':
		v = ToStr(v)
	case 'a':
		v = NewStr(ascii(Repr(v)))
	}
	if spec != nil {
		return NewStr(Format(v, spec.(*Str).S))
	} else if s, ok := v.(*Str); ok {
		return s
	} else if isPlainNumber(v) {
		return ToStr(v)
	}
	return NewStr(Format(v, ""))
}

// ContextExit gives the bound __exit__ or __aexit__ of a with statement, after checking that both halves exist.
func ContextExit(manager V, async bool) V {
	enter, exit, protocol := sEnter, sExit, "context manager"
	if async {
		enter, exit, protocol = sAenter, sAexit, "asynchronous context manager"
	}
	t := manager.Type()
	if t.Lookup(enter) == nil {
		panic(Errorf(TypeError, "'%s' object does not support the %s protocol", TypeName(manager), protocol))
	}
	if t.Lookup(exit) == nil {
		panic(Errorf(TypeError, "'%s' object does not support the %s protocol (missed %s method)", TypeName(manager), protocol, exit.S))
	}
	return bind(t.Lookup(exit), manager, t)
}

func ContextEnter(manager V, async bool) V {
	if program.KeepsLocals {
		attend(manager)
	}
	if async {
		return callSpecial(manager, sAenter)
	}
	return callSpecial(manager, sEnter)
}

// CallExit calls the result of ContextExit. e is nil if the block raised nothing.
func CallExit(exit V, e *Exception) V {
	if e == nil {
		return Call(exit, None, None, None)
	}
	return Call(exit, e.Type(), e, e.tracebackOrNone())
}

// AssertionFailed gives what a failed assert panics.
//
//go:noinline
func AssertionFailed(message ...V) *Exception { return NewError(AssertionError, message...) }

// AsRaised is for except* clauses, whose exceptions the module _groups chooses, and gives nil for None.
func AsRaised(v V) *Exception { return optionalException(v) }
