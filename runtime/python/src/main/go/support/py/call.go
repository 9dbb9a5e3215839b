package py

import (
	"fmt"
	"unsafe"
)

// borrowed hides a slice of arguments from escape analysis, which would otherwise allocate it at every call through a
// function value. The callee may keep the values, but not the slice.
func borrowed(args []V) []V {
	header := [3]uintptr{uintptr(unsafe.Pointer(unsafe.SliceData(args))), uintptr(len(args)), uintptr(len(args))}
	return *(*[]V)(unsafe.Pointer(&header))
}

// argumentRoom is on the stack, and large enough for most signatures.
type argumentRoom [6]V

func (r *argumentRoom) take(n int) []V {
	if n <= len(r) {
		return r[:n:n]
	}
	return make([]V, n)
}

func Call(fn V, args ...V) V {
	if f, ok := fn.(*Function); ok && f.arity == len(args) && top.next != nil {
		body, caller := f.code.Body, top
		r := body(caller.reuseNext(f), borrowed(args))
		top = caller
		return r
	}
	if b, ok := fn.(*Builtin); ok && b.quick != nil && b.kind == function {
		if r := b.quick(nil, borrowed(args)); r != nil {
			return r
		}
	} else if t, ok := fn.(*Type); ok && t.plainEpoch == epoch && t.meta == nil {
		self := newObject(t)
		if r := (Callee{t.plainInit, self}).Call(args...); !IsNone(r) {
			panic(wrongInitResult(r))
		}
		return self
	}
	return Callee{fn, nil}.callInRoom(args)
}

// CallKw passes the last len(names) arguments by keyword.
//
//go:noinline
func CallKw(fn V, names []*Str, args ...V) V { return invoke(fn, nil, names, args) }

func (c Callee) Call(args ...V) V {
	if c.self == nil {
		return Call(c.fn, args...)
	}
	if f, ok := c.fn.(*Function); ok && f.arity == 1+len(args) && len(args) < 4 && top.next != nil {
		body, caller, room := f.code.Body, top, [4]V{c.self}
		if len(args) > 0 {
			if room[1] = args[0]; len(args) > 1 {
				if room[2] = args[1]; len(args) > 2 {
					room[3] = args[2]
				}
			}
		}
		r := body(caller.reuseNext(f), borrowed(room[:1+len(args)]))
		top = caller
		return r
	}
	if b, ok := c.fn.(*Builtin); ok && b.quick != nil && b.kind != function {
		if r := b.quick(c.self, borrowed(args)); r != nil {
			return r
		}
	}
	return c.callInRoom(args)
}

// callInRoom serves the usual calls by position, and leaves the rest to invoke. It copies the arguments once, to where
// there is a place for self in front of them, and nil for the parameters that were left out.
func (c Callee) callInRoom(args []V) V {
	var room [1 + len(argumentRoom{})]V
	if len(args) >= len(room) {
		return invoke(c.fn, c.self, nil, args)
	}
	for i := 0; i < len(args); i++ {
		room[1+i] = args[i]
	}
	if c.self == nil && !isRoutine(c.fn) {
		c = resolve(c.fn, len(args))
	}
	room[0] = c.self
	first := boolToInt(c.self == nil)
	a := room[first : 1+len(args)]
	if fn, ok := c.fn.(*Function); ok {
		absent := fn.arity - len(a)
		if uint(absent) > uint(len(fn.defaults)) || fn.arity > cap(a) {
			return fn.call(c.self, nil, args)
		}
		for i := range absent {
			room[1+len(args)+i] = fn.defaults[len(fn.defaults)-absent+i]
		}
		caller := top
		r := fn.code.Body(push(fn), borrowed(a[:fn.arity]))
		top = caller
		return r
	}
	b, ok := c.fn.(*Builtin)
	if !ok || !b.plain || len(b.optional) > cap(a) || !b.takes(len(a)) && (len(a) < b.required || !b.signature.VarArgs) {
		return invoke(c.fn, c.self, nil, args)
	}
	if b.isMethod() && a[0].Type() != b.owner {
		room[first] = b.receiver(a[0])
	}
	if rest := first + b.signature.Positional; b.signature.VarArgs && len(a) <= b.signature.Positional {
		room[rest] = emptyTuple
	} else if b.signature.VarArgs {
		packed := NewTuple(a[b.signature.Positional:]...)
		clear(room[rest:])
		room[rest] = packed
	}
	return orNone(b.fn(borrowed(a[:len(b.optional)])))
}

func isRoutine(v V) bool {
	_, isFunction := v.(*Function)
	_, isBuiltin := v.(*Builtin)
	return isFunction || isBuiltin
}

// resolve finds the function or builtin that a call of another value comes to, or else gives that value.
func resolve(fn V, arguments int) Callee {
	if t, ok := fn.(*Type); ok {
		if t.direct != nil && t.direct.takes(arguments) {
			return Callee{t.direct, nil}
		}
	} else if m, ok := fn.(*Method); ok {
		if isRoutine(m.Fn) {
			return Callee{m.Fn, m.Self}
		}
	} else if call := fn.Type().Lookup(sCall); bindsSelf(call) {
		return Callee{call, fn}
	}
	return Callee{fn, nil}
}

//go:noinline
func (c Callee) CallKw(names []*Str, args ...V) V { return invoke(c.fn, c.self, names, args) }

func CallMethod(v V, name string, args ...V) V { return invoke(GetAttr(v, name), nil, nil, args) }

// Apply is fn(*args, **kw). kw may be nil.
func Apply(fn V, args []V, kw *Dict) V {
	names, all := flatten(args, kw)
	return invoke(fn, nil, names, all)
}

func flatten(args []V, kw *Dict) ([]*Str, []V) {
	if kw == nil || kw.used == 0 {
		return nil, args
	}
	names, all := make([]*Str, 0, kw.used), append(make([]V, 0, len(args)+kw.used), args...)
	for key, v := range kw.All() {
		name, ok := Unwrap(key).(*Str)
		if !ok {
			panic(Errorf(TypeError, "keywords must be strings"))
		}
		names, all = append(names, name), append(all, v)
	}
	return names, all
}

// invoke calls fn, with self in front of the arguments unless it is nil.
func invoke(fn, self V, names []*Str, args []V) V {
	switch f := fn.(type) {
	case *Function:
		return f.call(self, names, args)
	case *Builtin:
		return f.call(self, names, args)
	}
	if self != nil {
		args = append([]V{self}, args...)
	}
	switch f := fn.(type) {
	case *Method:
		return invoke(f.Fn, f.Self, names, args)
	case *Type:
		if f.meta == nil || f.meta.Lookup(sCall) == typeCall {
			return f.instantiate(names, args)
		}
	}
	call := fn.Type().Lookup(sCall)
	if call == nil {
		panic(Errorf(TypeError, "'%s' object is not callable", TypeName(fn)))
	}
	return callBound(call, fn, names, args)
}

// callBound calls an attribute that was found in the class of self.
func callBound(attribute, self V, names []*Str, args []V) V {
	if bindsSelf(attribute) {
		if len(names) == 0 {
			return Callee{attribute, self}.Call(args...)
		}
		return invoke(attribute, self, names, args)
	}
	enter()
	r := invoke(bind(attribute, self, self.Type()), nil, names, args)
	leave()
	return r
}

// callSpecial calls a special method, and gives nil if the class has none.
func callSpecial(self V, name *Str, args ...V) V {
	if attribute := self.Type().Lookup(name); attribute != nil {
		return callBound(attribute, self, nil, args)
	}
	return nil
}

func IsCallable(v V) bool { return v.Type().Lookup(sCall) != nil }

// Spread gives the positional arguments of f(*iterable), which no later code can change.
//
//go:noinline
func Spread(iterable V) V {
	if _, ok := iterable.(*Tuple); ok {
		return iterable
	}
	all := NewList()
	ListExtend(all, iterable)
	return ListToTuple(all)
}

// OnlyKeywords gives the keywords of f(**mapping), for Apply.
//
//go:noinline
func OnlyKeywords(fn, mapping V) *Dict {
	kw, ok := mapping.(*Dict)
	if !ok {
		kw = NewDict()
		AddKeywords(kw, fn, mapping)
	}
	return kw
}

// AddKeywords adds a **mapping, or one written keyword, to the keywords of a call.
func AddKeywords(kw *Dict, fn, mapping V) {
	if _, ok := mapping.(*Dict); !ok && LookupAttr(mapping, "keys") == nil {
		panic(Errorf(TypeError, "%s argument after ** must be a mapping, not %s", calleeName(fn), TypeName(mapping)))
	}
	eachItem(mapping, func(key, v V) {
		if kw.Get(key) != nil {
			panic(Errorf(TypeError, "%s got multiple values for keyword argument %s", calleeName(fn), Repr(key)))
		}
		kw.Set(key, v)
	})
}

func calleeName(fn V) string {
	name := LookupAttr(fn, "__qualname__")
	if name == nil {
		return ToStr(fn).S
	}
	if module, ok := LookupAttr(fn, "__module__").(*Str); ok && module.S != "builtins" {
		return module.S + "." + ToStr(name).S + "()"
	}
	return ToStr(name).S + "()"
}

type builtinKind uint8

const (
	function builtinKind = iota
	method
	rawMethod
	classMethod
)

// Builtin is a function or method that is written in Go.
type Builtin struct {
	name, text string
	fn         func([]V) V
	// quick, if there is one, is tried first. It gets the caller's own arguments, and declines with nil. A method's self
	// may be of any class.
	quick  func(self V, args []V) V
	kind   builtinKind
	owner  *Type
	module string
	// These are read from text at the first call, to keep start-up short.
	signature *Signature
	optional  []bool
	required  int
	plain     bool // no keyword is required
}

var (
	builtinType          = NewType("builtin_function_or_method").final()
	methodDescriptorType = NewType("method_descriptor").final()
)

func (b *Builtin) Type() *Type {
	if b.kind == function {
		return builtinType
	}
	return methodDescriptorType
}

func (b *Builtin) isMethod() bool { return b.kind == method || b.kind == rawMethod }

// takes tells whether so many positional arguments need no binding. It is false until the signature has been read.
func (b *Builtin) takes(given int) bool {
	return b.plain && given >= b.required && given <= b.signature.Positional
}

func (b *Builtin) call(self V, names []*Str, args []V) V {
	if b.signature == nil {
		b.parse()
	}
	var room argumentRoom
	a, given := room.take(len(b.optional)), len(args)
	if self != nil {
		given++
	}
	if len(names) == 0 && b.takes(given) {
		place(a, self, args)
		if b.signature.VarArgs {
			a[b.signature.Positional] = emptyTuple
		}
	} else {
		b.bind(a, self, names, args)
	}
	if b.isMethod() && a[0].Type() != b.owner {
		a[0] = b.receiver(a[0])
	}
	return orNone(b.fn(borrowed(a)))
}

// receiver checks the self of a method, and gives what the method takes for it.
func (b *Builtin) receiver(self V) V {
	if !IsInstance(self, b.owner) {
		panic(Errorf(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object",
			b.name, b.owner.fullName(), TypeName(self)))
	} else if b.kind == method {
		return Unwrap(self)
	}
	return self
}

// place copies by hand, which beats memmove for so few.
func place(a []V, self V, args []V) {
	if self != nil {
		a[0], a = self, a[1:]
	}
	for i := 0; i < len(args); i++ {
		a[i] = args[i]
	}
}

func (b *Builtin) qualname() string {
	if b.owner != nil {
		return b.owner.Name + "." + b.name
	}
	return b.name
}

func init() {
	of := func(v V) *Builtin { return asMethod(v).Fn.(*Builtin) }
	defineGet(methodDescriptorType)
	for _, t := range []*Type{builtinType, methodDescriptorType} {
		t.Getter("__name__", func(v V) V { return NewStr(of(v).name) })
		t.Getter("__qualname__", func(v V) V { return NewStr(of(v).qualname()) })
		t.Set("__text_signature__", None)
	}
	methodDescriptorType.Getter("__objclass__", func(v V) V { return of(v).owner })
	for _, t := range []*Type{builtinType, methodDescriptorType, FunctionType, MethodType} {
		t.Def("__call__(*args, **kw)", func(a []V) V { return Apply(a[0], a[1].(*Tuple).Items, keywords(a[2])) })
	}
	builtinType.Getter("__module__", func(v V) V {
		if module := of(v).module; module != "" {
			return NewStr(module)
		}
		return None
	})
	builtinType.Def("__repr__()", func(a []V) V {
		if m, ok := a[0].(*Method); ok {
			return NewStr(fmt.Sprintf("<built-in method %s of %s object at %#x>", of(m).name, TypeName(m.Self), address(m.Self)))
		}
		return NewStr("<built-in function " + of(a[0]).name + ">")
	})
	methodDescriptorType.Def("__repr__()", func(a []V) V {
		b := a[0].(*Builtin)
		return NewStr("<method '" + b.name + "' of '" + b.owner.fullName() + "' objects>")
	})
}
