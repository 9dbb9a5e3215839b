package sre

import (
	"joulebox/python/internal/regex"
	"joulebox/python/py"
)

// cursor is the result of Pattern.scanner. Each match starts where the one before it ended.
type cursor struct {
	pattern            *pattern
	subject            *subject
	from               int
	wasEmpty, finished bool
}

var cursorType = py.NewType("_sre.SRE_Scanner")

func (*cursor) Type() *py.Type { return cursorType }

func (c *cursor) next(mode regex.Mode) py.V {
	if !c.finished {
		if m := c.pattern.find(c.subject, c.from, mode, c.wasEmpty); m != nil {
			c.from, c.wasEmpty = m.spans[1], m.spans[0] == m.spans[1]
			return m
		}
	}
	c.finished = true
	return py.None
}

func defineCursor(patternType *py.Type) {
	patternType.Def("scanner(string, pos=, endpos=)", func(a []py.V) py.V {
		p := a[0].(*pattern)
		s := p.subject(a[1], a[2], a[3])
		return &cursor{pattern: p, subject: s, from: s.pos}
	})
	cursorType.Def("match()", func(a []py.V) py.V { return a[0].(*cursor).next(regex.Prefix) })
	cursorType.Def("search()", func(a []py.V) py.V { return a[0].(*cursor).next(regex.Search) })
}
