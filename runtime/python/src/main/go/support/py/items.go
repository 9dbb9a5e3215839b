package py

import (
	"bytes"
	"slices"
	"strings"
)

func Len(v V) int {
	switch x := v.(type) {
	case *List:
		return len(x.Items)
	case *Str:
		return x.Len()
	case *Tuple:
		return len(x.Items)
	case *Dict:
		return x.used
	case *Set:
		return x.used
	case *Bytes:
		return len(x.B)
	case *ByteArray:
		return len(x.B)
	}
	r := callSpecial(v, sLen)
	if r == nil {
		panic(Errorf(TypeError, "object of type '%s' has no len()", TypeName(v)))
	} else if AsInt(r) < 0 {
		panic(Errorf(ValueError, "__len__() should return >= 0"))
	}
	return AsInt(r)
}

// itemsOf gives the items of an exact list or tuple, without copying them.
func itemsOf(v V) ([]V, bool) {
	if t, ok := v.(*Tuple); ok {
		return t.Items, true
	} else if l, ok := v.(*List); ok {
		return l.Items, true
	}
	return nil, false
}

func GetItem(v, key V) V {
	if l, ok := v.(*List); ok {
		if i, ok := key.(Int); ok {
			if at := i.Value() + len(l.Items)&(i.Value()>>63); uint(at) < uint(len(l.Items)) {
				return l.Items[at]
			}
		}
	} else if t, ok := v.(*Tuple); ok {
		if i, ok := key.(Int); ok && uint(i.Value()) < uint(len(t.Items)) {
			return t.Items[i.Value()]
		}
	} else if s, ok := v.(*Str); ok {
		if i, ok := key.(Int); ok && s.Extra == 0 && uint(i.Value()) < uint(len(s.S)) {
			return &asciiChars[s.S[i.Value()]&0x7f]
		}
	}
	return getItem(v, key)
}

// plainDict gives the dictionary in an instance of a subclass of dict that inherits a method, such as a Counter.
func (o *Object) plainDict(method *Str) *Dict {
	if d, ok := o.native.(*Dict); ok && inherits(o.Type(), DictType, method) {
		return d
	}
	return nil
}

// inherits tells whether a class has a method as a builtin class defines it.
func inherits(class, builtin *Type, method *Str) bool {
	b, ok := class.Lookup(method).(*Builtin)
	return ok && b.owner == builtin && b.name == method.S
}

// orMissing completes a subscript of a dictionary, which has found v.
func orMissing(v, dict, key V) V {
	if v != nil {
		return v
	} else if v = callSpecial(dict, sMissing, key); v != nil {
		return v
	}
	panic(NewError(KeyError, key))
}

func getItem(v, key V) V {
	switch x := v.(type) {
	case *Dict:
		if r := x.Get(key); r != nil {
			return r
		}
		panic(NewError(KeyError, key))
	case *Str:
		if i, ok := key.(Int); ok && uint(i.Value()) < uint(x.Len()) {
			return x.at(i.Value())
		}
		return x.subscript(key)
	case *List:
		key = Resolved(key)
		if slice, ok := key.(*Slice); ok {
			return &List{pick(x.Items, slice.span(len(x.Items)))}
		}
		return x.Items[position(key, len(x.Items), "list", "list index")]
	case *Tuple:
		if slice, ok := key.(*Slice); ok {
			s := slice.span(len(x.Items))
			if s.step == 1 && s.count == len(x.Items) {
				return x
			}
			return &Tuple{pick(x.Items, s)}
		}
		return x.Items[position(key, len(x.Items), "tuple", "tuple index")]
	case *Bytes, *ByteArray:
		return subscriptBytes(v, key)
	case *Object:
		if d := x.plainDict(sGetitem); d != nil {
			return orMissing(d.Get(key), v, key)
		}
	}
	if r := callSpecial(v, sGetitem, key); r != nil {
		return r
	}
	t, isClass := v.(*Type)
	if !isClass {
		panic(Errorf(TypeError, "'%s' object is not subscriptable", TypeName(v)))
	} else if t == TypeType {
		return newAlias(v, key)
	} else if hook := LookupAttr(t, "__class_getitem__"); hook != nil {
		return Call(hook, key)
	}
	panic(Errorf(TypeError, "type '%s' is not subscriptable", t.Name))
}

func SetItem(v, key, value V) { StoreItem(value, v, key) }

// StoreItem is SetItem with its arguments in the order in which Python evaluates them.
func StoreItem(value, v, key V) {
	if l, ok := v.(*List); ok {
		if i, ok := key.(Int); ok && uint(i.Value()) < uint(len(l.Items)) {
			l.Items[i.Value()] = value
			return
		}
	} else if o, ok := v.(*Object); ok {
		if d := o.plainDict(sSetitem); d != nil {
			v = d
		}
	}
	switch x := v.(type) {
	case *List:
		x.store(key, value)
	case *Dict:
		x.Set(key, value)
	case *ByteArray:
		x.store(key, value)
	default:
		if callSpecial(v, sSetitem, key, value) == nil {
			panic(Errorf(TypeError, "'%s' object does not support item assignment", TypeName(v)))
		}
	}
}

func DelItem(v, key V) {
	if callSpecial(v, sDelitem, key) == nil {
		panic(Errorf(TypeError, "'%s' object doesn't support item deletion", TypeName(v)))
	}
}

// In is Contains with its arguments in the order in which Python evaluates them.
func In(item, container V) bool { return Contains(container, item) }

func Contains(container, item V) bool {
	switch x := container.(type) {
	case *Dict:
		return x.Get(item) != nil
	case *Set:
		return x.Has(item)
	case *Str:
		s, ok := Unwrap(item).(*Str)
		if !ok {
			panic(Errorf(TypeError, "'in <string>' requires string as left operand, not %s", TypeName(item)))
		}
		return strings.Contains(x.S, s.S)
	case *List:
		return indexOf(&x.Items, item, 0, len(x.Items)) >= 0
	case *Tuple:
		return indexOf(&x.Items, item, 0, len(x.Items)) >= 0
	case *Bytes, *ByteArray:
		if tryIndex(item) != nil {
			return slices.Contains(AsBytes(container), asByte(item))
		}
		return bytes.Contains(AsBytes(container), AsBytes(item))
	case *Object:
		if d := x.plainDict(sContains); d != nil {
			return d.Get(item) != nil
		}
	}
	if r := callSpecial(container, sContains, item); r != nil {
		return Truth(r)
	}
	if !isIterable(container) {
		panic(Errorf(TypeError, "argument of type '%s' is not iterable", TypeName(container)))
	}
	return yields(container, item)
}

func yields(iterable, item V) bool {
	for v := range Each(iterable) {
		if Same(v, item) {
			return true
		}
	}
	return false
}

func indexOf(items *[]V, item V, from, to int) int {
	for i := from; i < to && i < len(*items); i++ {
		if Same((*items)[i], item) {
			return i
		}
	}
	return -1
}

// position checks an index into n items. The names are for the errors of a wrong type and of a wrong value.
func position(key V, n int, kind, indexName string) int {
	small, ok := key.(Int)
	i := small.Value()
	if !ok {
		index := tryIndex(key)
		if index == nil {
			panic(Errorf(TypeError, "%s indices must be integers or slices, not %s", kind, TypeName(key)))
		} else if !AsBig(index).IsInt64() {
			panic(Errorf(IndexError, "cannot fit 'int' into an index-sized integer"))
		}
		i = AsInt(index)
	}
	if i < 0 {
		i += n
	}
	if uint(i) >= uint(n) {
		panic(Errorf(IndexError, "%s out of range", indexName))
	}
	return i
}

// repeatCount bounds a repetition of size bytes to what the 32-bit fields of a Str can describe.
func repeatCount(n, size int) int {
	if size > 0 && n > (1<<31-1)/size {
		panic(NewError(MemoryError))
	}
	return max(n, 0) * min(size, 1)
}

// defineContainer gives special methods to a class that Len, Contains and Iter know by its Go type.
func defineContainer(t *Type) {
	t.Def("__len__()", func(a []V) V { return I(Len(a[0])) })
	t.Def("__contains__(item, /)", func(a []V) V { return Bool(Contains(a[0], a[1])) })
	t.Def("__iter__()", func(a []V) V { return Iter(a[0]) })
	defineComparisons(t)
}

func defineSequence(t *Type, repeat func(v V, n int) V) {
	defineContainer(t)
	t.Def("__getitem__(key, /)", func(a []V) V { return GetItem(a[0], a[1]) })
	t.Def("__repr__()", func(a []V) V { return NewStr(Repr(a[0])) })
	for _, name := range []string{"__mul__", "__rmul__"} {
		t.Def(name+"(count, /)", func(a []V) V {
			count := tryIndex(a[1])
			if count == nil {
				return NotImplemented
			}
			return repeat(a[0], AsInt(count))
		})
	}
}
