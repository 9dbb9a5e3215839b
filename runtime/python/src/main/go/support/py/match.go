package py

// isAbstractly asks collections.abc about a class that is not builtin. A program that has not imported it has no
// such sequences or mappings, apart from deque.
func isAbstractly(v V, name string) bool {
	for _, moduleName := range []string{"collections.abc", "_collections_abc"} {
		if module := modules.GetStr(moduleName); module != nil {
			return isInstance(v, GetAttr(module, name))
		}
	}
	return name == "Sequence" && v.Type().layout.Name == "deque"
}

// MatchSequence gives the items for n sequence patterns, or nil. star is the place of the starred one, or -1.
func MatchSequence(v V, n, star int) []V {
	switch Unwrap(v).(type) {
	case *List, *Tuple, *Range:
	case *Str, *Bytes, *ByteArray, Int, *singleton:
		return nil
	default:
		if !isAbstractly(v, "Sequence") {
			return nil
		}
	}
	if length := Len(v); star < 0 && length == n {
		if t, ok := v.(*Tuple); ok && n > 0 {
			return t.Items
		}
		return append([]V{}, Unpack(v, n)...)
	} else if star >= 0 && length >= n-1 {
		return UnpackStar(v, n, star)
	}
	return nil
}

// MatchMapping gives the value of each key, followed by a dictionary of the rest if that is wanted; or nil.
func MatchMapping(v V, wantsRest bool, keys ...V) []V {
	switch Unwrap(v).(type) {
	case *Dict, *mappingProxy:
	default:
		if !isAbstractly(v, "Mapping") {
			return nil
		}
	}
	values, absent := []V{}, newObject(ObjectType)
	for _, key := range keys {
		value := CallMethod(v, "get", key, absent)
		if value == V(absent) {
			return nil
		}
		values = append(values, value)
	}
	if wantsRest {
		rest := NewDict()
		eachItem(v, rest.Set)
		for _, key := range keys {
			rest.Delete(key)
		}
		values = append(values, rest)
	}
	return values
}

// MatchClass gives the attributes for the positional and then the named patterns, or nil.
func MatchClass(v, pattern V, positional int, named ...string) []V {
	class, ok := pattern.(*Type)
	if !ok {
		panic(Errorf(TypeError, "called match pattern must be a type"))
	}
	if !isInstance(v, class) {
		return nil
	}
	values, names := []V{}, []string{}
	if positional > 0 {
		accepted := 0
		if declared := LookupAttr(class, "__match_args__"); declared != nil {
			all := Collect(declared)
			accepted = len(all)
			for _, name := range all[:min(positional, accepted)] {
				names = append(names, AsString(name))
			}
		} else if matchesItself(class.layout) {
			accepted, values = 1, append(values, v)
		}
		if positional > accepted {
			panic(Errorf(TypeError, "%s() accepts %d positional sub-pattern%s (%d given)",
				class.Name, accepted, plural(accepted), positional))
		}
	}
	for _, name := range append(names, named...) {
		value := LookupAttr(v, name)
		if value == nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

func matchesItself(t *Type) bool {
	switch t {
	case BoolType, IntType, FloatType, StrType, BytesType, ByteArrayType, ListType, TupleType, DictType, SetType, FrozenSetType:
		return true
	}
	return false
}
