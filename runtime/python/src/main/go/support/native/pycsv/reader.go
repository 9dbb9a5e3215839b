package pycsv

import (
	"strings"
	"unicode/utf8"

	"joulebox/python/py"
)

var readerType = py.NewType("_csv.reader")

type state int

const (
	recordStart state = iota
	fieldStart
	inField
	escaped
	afterEscapedBreak
	inQuotes
	escapedInQuotes
	quoteInQuotes
	recordEnd
)

// lineEnd is fed to the parser after the characters of each line.
const lineEnd = -2

type reader struct {
	*dialect
	lines      py.Iterator
	lineNumber int

	state     state
	row       []py.V
	field     []byte
	length    int // of field, in characters
	isNumeric bool
	pieces    []string
}

func (*reader) Type() *py.Type { return readerType }

func (r *reader) Next() py.V {
	r.state, r.row, r.field, r.length, r.isNumeric = recordStart, nil, r.field[:0], 0, false
	for {
		item := r.lines.Next()
		if item == nil {
			if len(r.field) == 0 && r.state != inQuotes {
				return nil
			} else if r.strict {
				panic(py.Errorf(csvError, "unexpected end of data"))
			}
			r.save(recordStart)
			return &py.List{Items: r.row}
		}
		line, ok := py.Unwrap(item).(*py.Str)
		if !ok {
			panic(py.Errorf(csvError, "iterator should return strings, not %s (the file should be opened in text mode)", py.TypeName(item)))
		}
		if r.lineNumber++; r.state == recordStart && r.splitPlain(line.S) {
			return r.plainRow(line.IsASCII())
		}
		for rest := line.S; rest != ""; {
			c, size := rune(rest[0]), 1
			if c >= utf8.RuneSelf {
				c, size = py.DecodeRune(rest)
			}
			r.feed(c)
			rest = rest[size:]
		}
		if r.feed(lineEnd); r.state == recordStart {
			return &py.List{Items: r.row}
		}
	}
}

// splitPlain finds the fields of the usual line, in which each is a piece of the text, and reports whether it is one.
func (r *reader) splitPlain(line string) bool {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	if r.escape != absent || r.skipSpace || r.quoting > quoteAll || r.delimiter >= utf8.RuneSelf || r.quote >= utf8.RuneSelf ||
		line == "" || len(line) > fieldLimit || strings.IndexByte(line, '\n') >= 0 || strings.IndexByte(line, '\r') >= 0 {
		return false
	}
	delimiter, quote := byte(r.delimiter), byte(r.quote)
	for r.pieces = r.pieces[:0]; ; line = line[1:] {
		end := 0
		if line != "" && line[0] == quote {
			if end = strings.IndexByte(line[1:], quote) + 2; end == 1 || end < len(line) && line[end] != delimiter {
				return false
			}
			r.pieces = append(r.pieces, line[1:end-1])
		} else {
			for end < len(line) && line[end] != delimiter {
				end++
			}
			r.pieces = append(r.pieces, line[:end])
		}
		if line = line[end:]; line == "" {
			return true
		}
	}
}

func (r *reader) plainRow(isASCII bool) py.V {
	row, texts := make([]py.V, len(r.pieces)), make([]py.Str, len(r.pieces))
	for i, piece := range r.pieces {
		if texts[i].S = piece; !isASCII {
			texts[i].Extra = py.NewStr(piece).Extra
		}
		row[i] = &texts[i]
	}
	return &py.List{Items: row}
}

func (r *reader) add(c rune, next state) {
	if r.length++; r.length > fieldLimit {
		panic(py.Errorf(csvError, "field larger than field limit (%d)", fieldLimit))
	} else if c == lineEnd {
		c = '\n'
	}
	r.field, r.state = py.AppendRune(r.field, c), next
}

func (r *reader) save(next state) {
	var value py.V = py.NewStr(string(r.field))
	if r.isNumeric {
		value = py.Call(py.FloatType, value)
	}
	r.row, r.field, r.length, r.isNumeric, r.state = append(r.row, value), r.field[:0], 0, false, next
}

// endsField saves the field if c is a delimiter or ends the record.
func (r *reader) endsField(c rune) bool {
	switch c {
	case lineEnd:
		r.save(recordStart)
	case '\n', '\r':
		r.save(recordEnd)
	case r.delimiter:
		r.save(fieldStart)
	default:
		return false
	}
	return true
}

func (r *reader) feed(c rune) {
	isQuote, isBreak := c == r.quote && r.quoting != quoteNone, c == '\n' || c == '\r'
	switch r.state {
	case recordStart, fieldStart:
		switch {
		case r.state == recordStart && c == lineEnd:
		case r.state == recordStart && isBreak:
			r.state = recordEnd
		case isQuote:
			r.state = inQuotes
		case c == r.escape:
			r.state = escaped
		case c == ' ' && r.skipSpace:
			r.state = fieldStart
		case !r.endsField(c):
			r.isNumeric = r.quoting == quoteNonNumeric
			r.add(c, inField)
		}
	case escaped:
		if r.add(c, inField); isBreak {
			r.state = afterEscapedBreak
		}
	case inField, afterEscapedBreak:
		if c == r.escape {
			r.state = escaped
		} else if (c != lineEnd || r.state == inField) && !r.endsField(c) {
			r.add(c, inField)
		}
	case inQuotes:
		switch {
		case c == lineEnd:
		case c == r.escape:
			r.state = escapedInQuotes
		case isQuote && r.doubleQuote:
			r.state = quoteInQuotes
		case isQuote:
			r.state = inField
		default:
			r.add(c, inQuotes)
		}
	case escapedInQuotes:
		r.add(c, inQuotes)
	case quoteInQuotes:
		switch {
		case isQuote:
			r.add(c, inQuotes)
		case r.endsField(c):
		case r.strict:
			panic(py.Errorf(csvError, "'%c' expected after '%c'", r.delimiter, r.quote))
		default:
			r.add(c, inField)
		}
	case recordEnd:
		if c == lineEnd {
			r.state = recordStart
		} else if !isBreak {
			panic(py.Errorf(csvError, "new-line character seen in unquoted field - do you need to open the file with newline=''?"))
		}
	}
}

func defineReader(m *py.Module) {
	readerType.Iterable()
	readerType.Getter("dialect", func(v py.V) py.V { return v.(*reader).dialect })
	readerType.Getter("line_num", func(v py.V) py.V { return py.NewInt(v.(*reader).lineNumber) })
	m.Set("Reader", readerType)
	m.Def("reader(iterable, dialect=, /, **options)", func(a []py.V) py.V { return &reader{lines: py.Iter(a[0]), dialect: dialectOf(a)} })
	m.Def("_as_dict(names, row, /)", func(a []py.V) py.V {
		names, isList := a[0].(*py.List)
		if !isList {
			names = &py.List{Items: py.Collect(a[0])}
		}
		row := py.ListItems(a[1])
		record := py.NewDictFor(len(names.Items))
		for i := range min(len(names.Items), len(row)) {
			record.Set(names.Items[i], row[i])
		}
		return record
	})
}
