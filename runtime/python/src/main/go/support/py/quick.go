package py

// defineQuickCalls gives the builtins that inner loops call most their usual cases. See Builtin.quick.
func defineQuickCalls(m *Module) {
	quicken := func(in *Dict, name string, quick func(self V, args []V) V) { in.GetStr(name).(*Builtin).quick = quick }
	quicken(m.Dict, "len", func(_ V, a []V) V {
		if len(a) != 1 {
			return nil
		} else if l, ok := a[0].(*List); ok {
			return I(len(l.Items))
		}
		return NewInt(Len(a[0]))
	})
	quicken(m.Dict, "abs", func(_ V, a []V) V {
		if len(a) != 1 {
			return nil
		}
		return Abs(a[0])
	})
	quicken(m.Dict, "min", func(_ V, a []V) V { return extremeArgument(a, Lt) })
	quicken(m.Dict, "max", func(_ V, a []V) V { return extremeArgument(a, Gt) })
	quicken(m.Dict, "isinstance", func(_ V, a []V) V {
		if len(a) != 2 {
			return nil
		}
		return Bool(isInstance(a[0], a[1]))
	})
	quicken(m.Dict, "next", func(_ V, a []V) V {
		if len(a) == 1 {
			if g, ok := a[0].(*plainGenerator); ok {
				return yielded(g.resume(None, nil))
			}
		}
		return nil
	})
	quicken(ListType.dict, "append", func(self V, a []V) V {
		l, ok := self.(*List)
		if !ok || len(a) != 1 {
			return nil
		}
		l.append(a[0])
		return None
	})
	quicken(DictType.dict, "get", func(self V, a []V) V {
		d, ok := Unwrap(self).(*Dict)
		if !ok || len(a) != 1 && len(a) != 2 {
			return nil
		} else if v := d.Get(a[0]); v != nil {
			return v
		} else if len(a) == 2 {
			return a[1]
		}
		return None
	})
}

// extremeArgument is min or max of two arguments or more, and gives nil for fewer.
func extremeArgument(a []V, better Comparison) V {
	if len(a) < 2 {
		return nil
	}
	best := a[0]
	for _, v := range a[1:] {
		if x, y, ok := ints(v, best); !ok {
			if better.test(v, best) {
				best = v
			}
		} else if better == Lt {
			best = I(min(x, y))
		} else {
			best = I(max(x, y))
		}
	}
	return best
}
