// Package shortcut puts Go in front of the methods of a class that is written in Python. A shortcut handles the usual
// case, and gives nil, having changed nothing, for any other. The method then runs, so it alone raises errors.
package shortcut

import (
	"strings"

	"joulebox/python/py"
)

// Fast gets the arguments as a builtin does.
type Fast = func(a []py.V) py.V

// Method defines a shortcut. The signature names the parameters as the method does, without self.
func Method(class *py.Type, signature string, fast Fast) {
	class.DefRaw(signature, before(class, signature, fast))
}

// ClassMethod is Method for a class method. The shortcut is not taken for a subclass.
func ClassMethod(class *py.Type, signature string, fast Fast) {
	class.ClassMethod(signature, before(class, signature, only(class, fast)))
}

// New is ClassMethod for __new__.
func New(class *py.Type, parameters string, fast Fast) {
	class.StaticMethod("__new__(cls, /, "+parameters+")", before(class, "__new__("+parameters+")", only(class, fast)))
}

func only(class *py.Type, fast Fast) Fast {
	return func(a []py.V) py.V {
		if t, ok := a[0].(*py.Type); !ok || t != class {
			return nil
		}
		return fast(a)
	}
}

func before(class *py.Type, signature string, fast Fast) Fast {
	name, text, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	slow := py.GetAttr(class, name)
	if bound, ok := slow.(*py.Method); ok {
		slow = bound.Fn
	}
	leading, _, _ := strings.Cut(text, "*")
	isSeparator := func(r rune) bool { return strings.ContainsRune(",=* ", r) }
	names, positional := strings.FieldsFunc(text, isSeparator), 1+len(strings.FieldsFunc(leading, isSeparator))
	return func(a []py.V) py.V {
		if result := fast(a); result != nil {
			return result
		}
		args, keywords := make([]py.V, 0, len(a)), []*py.Str(nil)
		for i, v := range a {
			if v != nil {
				if i > len(args) || i >= positional || keywords != nil {
					keywords = append(keywords, py.Intern(names[i-1]))
				}
				args = append(args, v)
			}
		}
		return py.CallKw(slow, keywords, args...)
	}
}

// Comparisons defines the rich comparisons from an order of -1, 0 or 1.
func Comparisons(class *py.Type, parameters string, order func(a, b py.V) (int, bool)) {
	outcomes := [][3]bool{{true, false, false}, {true, true, false}, {false, true, false}, {false, true, true}, {false, false, true}}
	for i, name := range []string{"__lt__", "__le__", "__eq__", "__ge__", "__gt__"} {
		holds := outcomes[i]
		Method(class, name+"("+parameters+")", func(a []py.V) py.V {
			if sign, ok := order(a[0], a[1]); ok {
				return py.Bool(holds[sign+1])
			}
			return nil
		})
	}
}

// Int reads a small int, and no bool or subclass.
func Int(v py.V) (int, bool) {
	n, ok := v.(py.Int)
	return n.Value(), ok
}
