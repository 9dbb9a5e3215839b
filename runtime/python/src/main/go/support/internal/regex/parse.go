// Package regex matches Python's regular expressions. A pattern is parsed to a tree, compiled to instructions, and
// run by a backtracking machine whose choice points are on the heap, so a long text cannot exhaust the stack.
package regex

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// The flags have the values of Python's re module.
const (
	IgnoreCase = 2
	Locale     = 4
	Multiline  = 8
	DotAll     = 16
	Unicode    = 32
	Verbose    = 64
	ASCII      = 256
)

const (
	unbounded = math.MaxInt32
	// maxNesting is about where CPython's own parser runs out of recursion.
	maxNesting = 500
)

// Error is a fault in a pattern. Position is -1 if it has no single place.
type Error struct {
	Message  string
	Position int
}

type kind uint8

const (
	literal kind = iota
	oneOf
	sequence
	choice
	group
	repeat
	anchor
	reference
	look
	atomic
	conditional
)

type node struct {
	kind     kind
	char     rune // a literal, or an anchor's letter
	test     func(rune) bool
	children []*node
	number   int // of a group
	min, max int
	flags    int
	lazy     bool
	negated  bool
	behind   bool
}

type parser struct {
	text   []rune
	at     int
	flags  int
	bytes  bool
	depth  int
	groups []*node // nil while a group is open
	names  []string
}

func (p *parser) fail(position int, format string, args ...any) {
	panic(&Error{fmt.Sprintf(format, args...), position})
}

func (p *parser) peek() rune {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return -1
}

func (p *parser) take(r rune) bool {
	if p.peek() != r {
		return false
	}
	p.at++
	return true
}

// run takes at most limit characters out of the given ones.
func (p *parser) run(allowed string, limit int) string {
	start := p.at
	for p.at-start < limit && p.peek() > 0 && strings.ContainsRune(allowed, p.peek()) {
		p.at++
	}
	return string(p.text[start:p.at])
}

const (
	octal   = "01234567"
	decimal = "0123456789"
)

// alternatives := terms ('|' terms)*
func (p *parser) alternatives() *node {
	branches := []*node{p.terms()}
	for p.take('|') {
		branches = append(branches, p.terms())
	}
	if len(branches) == 1 {
		return branches[0]
	}
	return &node{kind: choice, children: branches}
}

// terms := (atom quantifier?)*
func (p *parser) terms() *node {
	var items []*node
	repeated := false
	for p.skipLayout(); p.peek() >= 0 && p.peek() != '|' && p.peek() != ')'; p.skipLayout() {
		start := p.at
		least, most, found := p.quantifier()
		if !found {
			if item := p.atom(len(items) == 0); item != nil {
				items, repeated = append(items, item), false
			}
			continue
		}
		if len(items) == 0 || items[len(items)-1].kind == anchor {
			p.fail(start, "nothing to repeat")
		}
		if repeated {
			p.fail(start, "multiple repeat")
		}
		loop := &node{kind: repeat, children: []*node{items[len(items)-1]}, min: least, max: most, lazy: p.take('?')}
		if !loop.lazy && p.take('+') {
			loop = &node{kind: atomic, children: []*node{loop}}
		}
		items[len(items)-1], repeated = loop, true
	}
	return &node{kind: sequence, children: items}
}

func (p *parser) skipLayout() {
	for p.flags&Verbose != 0 {
		if p.take('#') {
			for p.peek() >= 0 && !p.take('\n') {
				p.at++
			}
		} else if p.run(" \t\n\r\v\f", unbounded) == "" {
			return
		}
	}
}

// quantifier := '*' | '+' | '?' | '{' digits? (',' digits?)? '}'
func (p *parser) quantifier() (least, most int, found bool) {
	start := p.at
	switch {
	case p.take('*'):
		return 0, unbounded, true
	case p.take('+'):
		return 1, unbounded, true
	case p.take('?'):
		return 0, 1, true
	case p.take('{') && p.peek() != '}':
		low := p.run(decimal, unbounded)
		high := low
		if p.take(',') {
			high = p.run(decimal, unbounded)
		}
		if p.take('}') {
			least, _ = strconv.Atoi(low)
			most = unbounded
			if high != "" {
				most, _ = strconv.Atoi(high)
			}
			if max(least, most) > unbounded {
				p.fail(start+1, "the repetition number is too large")
			}
			if most < least {
				p.fail(start+1, "min repeat greater than max repeat")
			}
			return least, most, true
		}
	}
	p.at = start
	return 0, 0, false
}

func (p *parser) literal(char rune) *node {
	if p.flags&IgnoreCase == 0 {
		return &node{kind: literal, char: char}
	}
	return &node{kind: oneOf, test: caseless(func(r rune) bool { return r == char }, p.flags)}
}

// atom returns nil for a comment and for flags.
func (p *parser) atom(first bool) *node {
	char := p.peek()
	p.at++
	switch char {
	case '.':
		all := p.flags&DotAll != 0
		return &node{kind: oneOf, test: func(r rune) bool { return all || r != '\n' }}
	case '^', '$':
		return &node{kind: anchor, char: char, flags: p.flags}
	case '[':
		return p.set()
	case '(':
		return p.parenthesis(first)
	case '\\':
		return p.escape()
	}
	return p.literal(char)
}

func (p *parser) escape() *node {
	start, char := p.at-1, p.peek()
	if test := category(char, p.flags); test != nil {
		p.at++
		return &node{kind: oneOf, test: test}
	}
	if p.run("AZbB", 1) != "" {
		return &node{kind: anchor, char: char, flags: p.flags}
	}
	if '1' <= char && char <= '9' {
		isOctal := len(p.run(octal, 3)) == 3
		p.at = start + 1
		if !isOctal {
			number, _ := strconv.Atoi(p.run(decimal, 2))
			if number > len(p.groups) {
				p.fail(start+1, "invalid group reference %d", number)
			}
			return p.reference(number, start)
		}
	}
	return p.literal(p.escapedCharacter())
}

func (p *parser) reference(number, position int) *node {
	if p.groups[number-1] == nil {
		p.fail(position, "cannot refer to an open group")
	}
	least, most := p.groups[number-1].width()
	return &node{kind: reference, number: number, flags: p.flags, min: least, max: most}
}

// escapedCharacter reads what follows a backslash.
func (p *parser) escapedCharacter() rune {
	start, char := p.at-1, p.peek()
	if char < 0 {
		p.fail(start, "bad escape (end of pattern)")
	}
	if digits := p.run(octal, 3); digits != "" {
		value, _ := strconv.ParseInt(digits, 8, 32)
		if value > 0o377 {
			p.fail(start, `octal escape value \%s outside of range 0-0o377`, digits)
		}
		return rune(value)
	}
	p.at++
	if i := strings.IndexRune("abfnrtv", char); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	if i := strings.IndexRune("xuU", char); i == 0 || i > 0 && !p.bytes {
		digits := p.run(decimal+"abcdefABCDEF", 2<<i)
		if len(digits) < 2<<i {
			p.fail(start, `incomplete escape \%c%s`, char, digits)
		}
		value, _ := strconv.ParseInt(digits, 16, 64)
		if value > unicode.MaxRune {
			p.fail(start, `bad escape \%c%s`, char, digits)
		}
		return rune(value)
	}
	if isLetter(char) || isDigit(char) {
		p.fail(start, `bad escape \%c`, char)
	}
	return char
}

// set := '^'? (member ('-' member)?)+ ']'
func (p *parser) set() *node {
	start := p.at - 1
	negated := p.take('^')
	var ranges [][2]rune
	var categories []func(rune) bool
	member := func() rune {
		char := p.peek()
		if char < 0 {
			p.fail(start, "unterminated character set")
		}
		p.at++
		if char != '\\' {
			return char
		}
		if test := category(p.peek(), p.flags); test != nil {
			p.at++
			categories = append(categories, test)
			return -1
		}
		return p.escapedCharacter()
	}
	for first := true; first || !p.take(']'); first = false {
		from := p.at
		low := member()
		high := low
		if p.peek() == '-' && p.at+1 < len(p.text) && p.text[p.at+1] != ']' {
			p.at++
			if high = member(); low < 0 || high < low {
				p.fail(from, "bad character range %s", string(p.text[from:p.at]))
			}
		}
		ranges = append(ranges, [2]rune{low, high})
	}
	inRanges := caseless(func(r rune) bool {
		for _, span := range ranges {
			if span[0] <= r && r <= span[1] {
				return true
			}
		}
		return false
	}, p.flags)
	return &node{kind: oneOf, test: func(r rune) bool {
		for _, test := range categories {
			if test(r) {
				return !negated
			}
		}
		return inRanges(r) != negated
	}}
}
