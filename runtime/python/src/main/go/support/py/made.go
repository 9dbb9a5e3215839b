package py

// madeFunction gives a function whose parameters are known only at run time, as for a dataclass or a named tuple. The
// arguments are (name, parameters, positional, body). It passes all of its arguments to the body by position. With None
// for a body, it stores each in the attribute of that name of the first.
func madeFunction(a []V) V {
	code := &Code{Name: AsString(a[0]), Qualname: AsString(a[0]), Unit: &Unit{File: "<string>", globals: callerGlobals()}}
	var sites []Attr
	for name := range Each(a[1]) {
		code.Names, sites = append(code.Names, AsString(name)), append(sites, Attr{Name: AsString(name)})
	}
	code.Positional = AsInt(a[2])
	body := a[3]
	code.Body = func(f *Frame, args []V) V {
		if f.Line = 1; !IsNone(body) {
			return Call(body, args...)
		}
		for i := 1; i < len(args); i++ {
			sites[i].Set(args[i], args[0])
		}
		return None
	}
	return NewFunction(code)
}

// tupleGetter gives the function that reads one field of a named tuple.
func tupleGetter(index V) V {
	return newBuiltin("field(record, /)", func(a []V) V {
		if t, ok := Unwrap(a[0]).(*Tuple); ok {
			return GetItem(t, index)
		}
		panic(Errorf(TypeError, "descriptor for index '%d' for tuple subclasses doesn't apply to a '%s' object", AsInt(index), TypeName(a[0])))
	})
}

// newRecord is the body of a named tuple's __new__. Its arguments are the class and the fields.
func newRecord() V {
	b := newBuiltin("new_record(cls, /, *fields)", func(a []V) V { return CallMethod(TupleType, "__new__", a...) })
	b.quick = func(_ V, a []V) V {
		if len(a) == 0 {
			return nil
		}
		class, ok := a[0].(*Type)
		if !ok || !class.heap || class.layout != TupleType {
			return nil
		}
		o := newObject(class)
		o.native = NewTuple(a[1:]...)
		return o
	}
	return b
}
