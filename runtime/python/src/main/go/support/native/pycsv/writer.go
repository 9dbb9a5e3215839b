package pycsv

import (
	"strings"

	"joulebox/python/py"
)

var writerType = py.NewType("_csv.writer")

type writer struct {
	*dialect
	write py.V
}

func (*writer) Type() *py.Type { return writerType }

func isNumber(v py.V) bool {
	for _, name := range []string{"__index__", "__int__", "__float__", "__complex__"} {
		if v.Type().Lookup(py.Intern(name)) != nil {
			return true
		}
	}
	return py.IsInstance(v, py.ComplexType)
}

func (w *writer) alwaysQuotes(v py.V) bool {
	return w.quoting == quoteAll || w.quoting == quoteNonNumeric && !isNumber(v) ||
		w.quoting == quoteStrings && py.IsInstance(v, py.StrType) || w.quoting == quoteNotNull && v != py.None
}

func (w *writer) appendField(out []byte, v py.V) []byte {
	text, start, quoted := "", len(out), w.alwaysQuotes(v)
	if s, ok := py.Unwrap(v).(*py.Str); ok {
		text = s.S
	} else if v != py.None {
		text = py.ToStr(v).S
	}
	for text != "" {
		c, size := py.DecodeRune(text)
		if c == w.delimiter || c == w.escape || c == w.quote || c == '\n' || c == '\r' || strings.ContainsRune(w.terminator, c) {
			switch {
			case w.quoting != quoteNone && c == w.quote && w.doubleQuote:
				out, quoted = py.AppendRune(out, c), true
			case w.quoting != quoteNone && c != w.quote && c != w.escape:
				quoted = true
			case w.escape == absent:
				panic(py.Errorf(csvError, "need to escape, but no escapechar set"))
			default:
				out = py.AppendRune(out, w.escape)
			}
		}
		out, text = append(out, text[:size]...), text[size:]
	}
	if quoted {
		field := string(out[start:])
		out = py.AppendRune(append(py.AppendRune(out[:start], w.quote), field...), w.quote)
	}
	return out
}

func (w *writer) writeRow(row py.V) py.V {
	if t := row.Type(); t.Lookup(py.Intern("__iter__")) == nil && t.Lookup(py.Intern("__getitem__")) == nil {
		panic(py.Errorf(csvError, "iterable expected, not %s", py.TypeName(row)))
	}
	out, count := make([]byte, 0, 128), 0
	for v := range py.Each(row) {
		if count++; count > 1 {
			out = py.AppendRune(out, w.delimiter)
		}
		out = w.appendField(out, v)
	}
	if count == 1 && len(out) == 0 {
		if w.quoting == quoteNone {
			panic(py.Errorf(csvError, "single empty field record must be quoted"))
		}
		out = py.AppendRune(py.AppendRune(out, w.quote), w.quote)
	}
	return py.Call(w.write, py.NewStr(string(append(out, w.terminator...))))
}

func defineWriter(m *py.Module) {
	writerType.Getter("dialect", func(v py.V) py.V { return v.(*writer).dialect })
	writerType.Def("writerow(row, /)", func(a []py.V) py.V { return a[0].(*writer).writeRow(a[1]) })
	writerType.Def("writerows(rows, /)", func(a []py.V) py.V {
		for row := range py.Each(a[1]) {
			a[0].(*writer).writeRow(row)
		}
		return nil
	})
	m.Set("Writer", writerType)
	m.Def("writer(file, dialect=, /, **options)", func(a []py.V) py.V {
		write := py.LookupAttr(a[0], "write")
		if write == nil || !py.IsCallable(write) {
			panic(py.Errorf(py.TypeError, `argument 1 must have a "write" method`))
		}
		return &writer{dialectOf(a), write}
	})
}
