// Package dates is the module _datetime_shortcuts: making, adding, comparing, reading and writing dates, in front of
// _pydatetime's methods. Subclasses, zones whose offset changes, and all that is out of range are left to those.
package dates

import (
	"cmp"
	"math"
	"strings"

	"joulebox/python/internal/shortcut"
	"joulebox/python/py"
)

// longestSpan is over 10,000 years, and the sum of seven fits an int.
const longestSpan = 1 << 59

var offsetSlot = py.Attr{Name: "_offset"}

// The place of a datetime's zone among its attributes, and the hash that is yet to be computed.
const zoneAt, noHash = len(moment{}), -1

// A library is one import of _pydatetime.
type library struct {
	span, date, datetime, timezone *py.Type
	utc                            py.V
	spans, dates, datetimes        *py.Stencil
}

func (l *library) readSpan(v py.V) (int, bool) {
	if v.Type() != l.span {
		return 0, false
	}
	parts := l.spans.Values(v)
	days := py.AsInt(parts[0])
	return days*day + py.AsInt(parts[1])*second + py.AsInt(parts[2]), max(days, -days) < longestSpan/day
}

func split(span int) (days, seconds, microseconds py.V) {
	rest := (span%day + day) % day
	return py.I((span - rest) / day), py.I(rest / second), py.I(rest % second)
}

func (l *library) makeSpan(span int) py.V {
	days, seconds, microseconds := split(span)
	return l.spans.Make(days, seconds, microseconds, py.I(noHash))
}

// fields gives the number that a class has.
func (l *library) fields(class *py.Type) int {
	if class == l.date {
		return 3
	}
	return zoneAt
}

// read gives no zone for what is neither a date nor a datetime.
func (l *library) read(v py.V) (m moment, zone py.V) {
	var parts []py.V
	switch v.Type() {
	case l.date:
		parts, zone = l.dates.Values(v)[:3], py.None
	case l.datetime:
		parts = l.datetimes.Values(v)
		parts, zone = parts[:zoneAt], parts[zoneAt]
	}
	for i, part := range parts {
		m[i] = py.AsInt(part)
	}
	return m, zone
}

func (l *library) make(class *py.Type, m moment, zone py.V) py.V {
	if class == l.date {
		return l.dates.Make(py.I(m[0]), py.I(m[1]), py.I(m[2]), py.I(noHash))
	}
	return l.datetimes.Make(py.I(m[0]), py.I(m[1]), py.I(m[2]), py.I(m[3]), py.I(m[4]), py.I(m[5]), py.I(m[6]), zone, py.I(noHash), py.I(0))
}

func (l *library) offset(zone py.V) (int, bool) {
	if zone == nil || zone.Type() != l.timezone {
		return 0, false
	}
	return l.readSpan(offsetSlot.Get(zone))
}

func (l *library) difference(a, b py.V) (int, bool) {
	x, first := l.read(a)
	y, other := l.read(b)
	if first == nil || a.Type() != b.Type() {
		return 0, false
	} else if first == other {
		return x.count() - y.count(), true
	}
	ahead, ok1 := l.offset(first)
	behind, ok2 := l.offset(other)
	return x.count() - ahead - y.count() + behind, ok1 && ok2
}

func (l *library) shift(v, by py.V, sign int) py.V {
	m, zone := l.read(v)
	span, ok := l.readSpan(by)
	if v.Type() == l.date {
		span -= (span%day + day) % day
	}
	if count := m.count() + sign*span; ok && zone != nil && inRange(count) {
		return l.make(v.Type(), momentAt(count), zone)
	}
	return nil
}

func (l *library) defineSpan() {
	shortcut.New(l.span, "days=, seconds=, microseconds=, milliseconds=, minutes=, hours=, weeks=", func(a []py.V) py.V {
		total := 0
		for i, unit := range [...]int{day, second, 1, 1000, minute, hour, 7 * day} {
			if a[i+1] != nil {
				n, ok := shortcut.Int(a[i+1])
				if total += n * unit; !ok || max(n, -n) > longestSpan/unit {
					return nil
				}
			}
		}
		return l.makeSpan(total)
	})
	combine := func(a, b py.V, sign int) (int, bool) {
		x, ok1 := l.readSpan(a)
		y, ok2 := l.readSpan(b)
		return x + sign*y, ok1 && ok2
	}
	for i, name := range []string{"__add__", "__sub__"} {
		shortcut.Method(l.span, name+"(other)", func(a []py.V) py.V {
			if span, ok := combine(a[0], a[1], 1-2*i); ok {
				return l.makeSpan(span)
			}
			return nil
		})
	}
	shortcut.Comparisons(l.span, "other", func(a, b py.V) (int, bool) {
		span, ok := combine(a, b, -1)
		return cmp.Compare(span, 0), ok
	})
	py.RankBy(l.span, l.rankSpans)
	shortcut.Method(l.span, "total_seconds()", func(a []py.V) py.V {
		if span, ok := l.readSpan(a[0]); ok {
			return py.TrueDiv(py.I(span), py.I(second))
		}
		return nil
	})
}

func (l *library) construct(a []py.V) py.V {
	class, zone := a[0].(*py.Type), py.None
	var m moment
	for i := range l.fields(class) {
		if n, ok := shortcut.Int(a[i+1]); ok {
			m[i] = n
		} else if a[i+1] != nil {
			return nil
		}
	}
	if class == l.datetime {
		if zone = cmp.Or(a[8], zone); a[9] != nil && a[9] != py.I(0) || zone != py.None && zone.Type() != l.timezone {
			return nil
		}
	}
	if !m.isValid() {
		return nil
	}
	return l.make(class, m, zone)
}

// defineArithmetic defines what a date and a datetime have alike.
func (l *library) defineArithmetic(class *py.Type) {
	for _, name := range []string{"__add__", "__radd__"} {
		shortcut.Method(class, name+"(other)", func(a []py.V) py.V {
			if a[0].Type() != class {
				return nil
			}
			return l.shift(a[0], a[1], 1)
		})
	}
	shortcut.Method(class, "__sub__(other)", func(a []py.V) py.V {
		if a[0].Type() != class {
			return nil
		} else if a[1].Type() == l.span {
			return l.shift(a[0], a[1], -1)
		} else if span, ok := l.difference(a[0], a[1]); ok {
			return l.makeSpan(span)
		}
		return nil
	})
	shortcut.Comparisons(class, "other", func(a, b py.V) (int, bool) {
		if a.Type() != class || b.Type() != class {
			return 0, false
		}
		span, ok := l.difference(a, b)
		return cmp.Compare(span, 0), ok
	})
	py.RankBy(class, l.rank)
}

// getter defines a method of a date, which a datetime inherits or has too.
func (l *library) getter(class *py.Type, signature string, get func(m moment, zone py.V, a []py.V) py.V) {
	shortcut.Method(class, signature, func(a []py.V) py.V {
		if m, zone := l.read(a[0]); zone != nil {
			return get(m, zone, a)
		}
		return nil
	})
}

func (l *library) fromTimestamp(a []py.V) py.V {
	offset, ok := l.offset(a[2])
	if class := a[1].Type(); !ok || class != py.IntType && class != py.FloatType {
		return nil
	}
	whole, fraction := math.Modf(py.AsFloat(a[1]))
	if !(math.Abs(whole) < longestSpan/second) {
		return nil
	}
	count := unixEpoch + int(whole)*second + int(math.RoundToEven(fraction*second))
	if !inRange(count) || !inRange(count+offset) {
		return nil
	}
	return l.make(l.datetime, momentAt(count+offset), a[2])
}

func written(m moment, template string) py.V {
	if text, ok := m.format(template); ok {
		return py.NewStr(text)
	}
	return nil
}

// isoTemplates are by the separator, and then without and with microseconds.
var isoTemplates = map[string][2]string{
	"T": {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S.%f"},
	" ": {"%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M:%S.%f"},
}

func (l *library) isoFormat(m moment, zone py.V, a []py.V) py.V {
	separator := "T"
	if given, ok := a[1].(*py.Str); ok {
		separator = given.S
	} else if a[1] != nil {
		return nil
	}
	template := isoTemplates[separator][min(m[6], 1)]
	if template == "" || a[2] != nil || zone != py.None && zone != l.utc {
		return nil
	} else if zone == l.utc {
		template += "+00:00"
	}
	return written(m, template)
}

func (l *library) fromISOFormat(a []py.V) py.V {
	text, ok := a[1].(*py.Str)
	if !ok || len(text.S) < len("2000-01-01T00:00:00") {
		return nil
	}
	m, rest, ok := scan(text.S, isoTemplates[text.S[10:11]][min(strings.Count(text.S, "."), 1)])
	if ok && rest == "" {
		return l.make(l.datetime, m, py.None)
	} else if ok && (rest == "Z" || rest == "+00:00") {
		return l.make(l.datetime, m, l.utc)
	}
	return nil
}

func (l *library) parse(class *py.Type, text py.V, template string) py.V {
	if s, ok := text.(*py.Str); ok {
		if m, rest, ok := scan(s.S, template); ok && rest == "" {
			return l.make(class, m, py.None)
		}
	}
	return nil
}

func (l *library) defineText() {
	for _, name := range []string{"isoformat()", "__str__()"} {
		l.getter(l.date, name, func(m moment, _ py.V, _ []py.V) py.V { return written(m, "%Y-%m-%d") })
	}
	l.getter(l.datetime, "isoformat(sep=, timespec=)", l.isoFormat)
	l.getter(l.date, "strftime(format)", func(m moment, _ py.V, a []py.V) py.V {
		// The C library does not pad a year.
		if template, ok := a[1].(*py.Str); ok && m[0] >= 1000 {
			return written(m, template.S)
		}
		return nil
	})
	shortcut.ClassMethod(l.date, "fromisoformat(date_string)", func(a []py.V) py.V { return l.parse(l.date, a[1], "%Y-%m-%d") })
	shortcut.ClassMethod(l.datetime, "fromisoformat(date_string)", l.fromISOFormat)
	shortcut.ClassMethod(l.datetime, "strptime(date_string, format)", func(a []py.V) py.V {
		if template, ok := a[2].(*py.Str); ok {
			return l.parse(l.datetime, a[1], template.S)
		}
		return nil
	})
}

func install(a []py.V) py.V {
	l := &library{span: a[0].(*py.Type), date: a[1].(*py.Type), datetime: a[2].(*py.Type), timezone: a[3].Type(), utc: a[3]}
	l.spans = py.NewStencil(l.span, "_days", "_seconds", "_microseconds", "_hashcode")
	l.dates = py.NewStencil(l.date, "_year", "_month", "_day", "_hashcode")
	l.datetimes = py.NewStencil(l.datetime, strings.Fields("_year _month _day _hour _minute _second _microsecond _tzinfo _hashcode _fold")...)
	l.defineSpan()
	shortcut.New(l.date, "year, month=, day=", l.construct)
	shortcut.New(l.datetime, "year, month=, day=, hour=, minute=, second=, microsecond=, tzinfo=, *, fold=", l.construct)
	l.defineArithmetic(l.date)
	l.defineArithmetic(l.datetime)
	l.defineText()
	l.getter(l.date, "toordinal()", func(m moment, _ py.V, _ []py.V) py.V { return py.I(m.ordinal()) })
	l.getter(l.date, "weekday()", func(m moment, _ py.V, _ []py.V) py.V { return py.I((m.ordinal() + 6) % 7) })
	l.getter(l.date, "isoweekday()", func(m moment, _ py.V, _ []py.V) py.V { return py.I((m.ordinal()+6)%7 + 1) })
	l.defineHashes()
	l.getter(l.datetime, "timestamp()", func(m moment, zone py.V, _ []py.V) py.V {
		if offset, ok := l.offset(zone); ok {
			return py.TrueDiv(py.I(m.count()-offset-unixEpoch), py.I(second))
		}
		return nil
	})
	l.getter(l.datetime, "date()", func(m moment, _ py.V, _ []py.V) py.V { return l.make(l.date, m, nil) })
	shortcut.ClassMethod(l.datetime, "fromtimestamp(timestamp, tz=)", l.fromTimestamp)
	return nil
}

func init() {
	py.Register("_datetime_shortcuts", func(m *py.Module) { m.Def("install(timedelta, date, datetime, utc, /)", install) })
}
