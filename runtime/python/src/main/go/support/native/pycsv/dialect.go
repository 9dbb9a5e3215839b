// Package pycsv is the module _csv: the reader, the writer and the dialects behind csv.
package pycsv

import (
	"joulebox/python/py"
)

const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// absent stands for a quote or escape character that a dialect lacks.
const absent = -1

var (
	csvError    = py.NewErrorType("_csv.Error", py.ExceptionType)
	dialectType = py.NewType("_csv.Dialect")
	dialects    = py.NewDict()
	fieldLimit  = 128 << 10
)

type dialect struct {
	delimiter, quote, escape       rune
	doubleQuote, skipSpace, strict bool
	terminator                     string
	quoting                        int
}

func (*dialect) Type() *py.Type { return dialectType }

func named(name py.V) py.V {
	found := dialects.Get(name)
	if found == nil {
		panic(py.Errorf(csvError, "unknown dialect"))
	}
	return found
}

func character(name string, v py.V, otherwise rune) rune {
	optional := name != "delimiter"
	if v == nil {
		return otherwise
	} else if v == py.None && optional {
		return absent
	}
	s, ok := py.Unwrap(v).(*py.Str)
	if !ok {
		panic(py.Errorf(py.TypeError, `"%s" must be string%s, not %s`, name, map[bool]string{true: " or None"}[optional], py.TypeName(v)))
	} else if s.Len() != 1 {
		panic(py.Errorf(py.TypeError, `"%s" must be a 1-character string`, name))
	}
	return s.Runes()[0]
}

var options = []string{"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict"}

// newDialect takes a dialect or its name, and then the options in order.
func newDialect(a []py.V) py.V {
	base, given := a[0], map[string]py.V{}
	if base != nil && py.IsInstance(base, py.StrType) {
		base = named(base)
	}
	for i, name := range options {
		if given[name] = a[i+1]; a[i+1] == nil && base != nil {
			given[name] = py.LookupAttr(base, name)
		}
	}
	flag := func(name string) bool { return given[name] != nil && py.Truth(given[name]) }
	d := &dialect{
		delimiter: character("delimiter", given["delimiter"], ','), quote: character("quotechar", given["quotechar"], '"'),
		escape: character("escapechar", given["escapechar"], absent), doubleQuote: given["doublequote"] == nil || flag("doublequote"),
		skipSpace: flag("skipinitialspace"), strict: flag("strict"), terminator: "\r\n",
	}
	if v := given["lineterminator"]; v != nil && !py.IsInstance(v, py.StrType) {
		panic(py.Errorf(py.TypeError, `"lineterminator" must be a string`))
	} else if v != nil {
		d.terminator = py.AsString(v)
	}
	if v := given["quoting"]; v != nil && v.Type() != py.IntType {
		panic(py.Errorf(py.TypeError, `"quoting" must be an integer`))
	} else if v == nil && d.quote == absent {
		d.quoting = quoteNone
	} else if d.quoting = py.IntOr(v, quoteMinimal); d.quoting < 0 || d.quoting > quoteNotNull {
		panic(py.Errorf(py.TypeError, `bad "quoting" value`))
	} else if d.quote == absent && d.quoting != quoteNone {
		panic(py.Errorf(py.TypeError, "quotechar must be set if quoting enabled"))
	}
	return d
}

// dialectOf reads the parameters (_, dialect=, /, **options).
func dialectOf(a []py.V) *dialect {
	var base []py.V
	if a[1] != nil {
		base = append(base, a[1])
	}
	keywords, _ := a[2].(*py.Dict)
	return py.Apply(dialectType, base, keywords).(*dialect)
}

func defineDialect() {
	t := dialectType
	t.New("(dialect=, delimiter=, doublequote=, escapechar=, lineterminator=, quotechar=, quoting=, skipinitialspace=, strict=)", newDialect)
	text := func(r rune) py.V {
		if r == absent {
			return py.None
		}
		return py.StrFromRunes([]rune{r})
	}
	for i, name := range options {
		t.Getter(name, func(v py.V) py.V {
			d := v.(*dialect)
			return []py.V{text(d.delimiter), py.Bool(d.doubleQuote), text(d.escape), py.NewStr(d.terminator), text(d.quote),
				py.I(d.quoting), py.Bool(d.skipSpace), py.Bool(d.strict)}[i]
		})
	}
	t.Def("__reduce__(*args)", func([]py.V) py.V { panic(py.Errorf(py.TypeError, "cannot pickle 'Dialect' instances")) })
}

func init() {
	py.Register("_csv", func(m *py.Module) {
		defineDialect()
		defineReader(m)
		defineWriter(m)
		for i, name := range []string{"MINIMAL", "ALL", "NONNUMERIC", "NONE", "STRINGS", "NOTNULL"} {
			m.Set("QUOTE_"+name, py.I(i))
		}
		m.Set("Error", csvError)
		m.Set("Dialect", dialectType)
		m.Set("__version__", py.NewStr("1.0"))
		m.Def("register_dialect(name, dialect=, /, **options)", func(a []py.V) py.V {
			if !py.IsInstance(a[0], py.StrType) {
				panic(py.Errorf(py.TypeError, "dialect name must be a string"))
			}
			dialects.Set(a[0], dialectOf(a))
			return nil
		})
		m.Def("unregister_dialect(name)", func(a []py.V) py.V { named(a[0]); dialects.Delete(a[0]); return nil })
		m.Def("get_dialect(name)", func(a []py.V) py.V { return named(a[0]) })
		m.Def("list_dialects()", func([]py.V) py.V { return &py.List{Items: py.Collect(dialects)} })
		m.Def("field_size_limit(new_limit=)", func(a []py.V) py.V {
			old := fieldLimit
			if a[0] != nil && a[0].Type() != py.IntType {
				panic(py.Errorf(py.TypeError, "limit must be an integer"))
			}
			fieldLimit = py.IntOr(a[0], old)
			return py.NewInt(old)
		})
	})
}
