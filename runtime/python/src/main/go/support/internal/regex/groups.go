package regex

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// parenthesis reads what follows '('. first says that nothing precedes it in its branch.
func (p *parser) parenthesis(first bool) *node {
	start := p.at - 1
	if p.depth++; p.depth > maxNesting {
		p.fail(start, "groups nested more than %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	if !p.take('?') {
		return p.capture(start, "")
	}
	switch {
	case p.peek() < 0:
		p.fail(p.at, "unexpected end of pattern")
	case p.take(':'):
		return p.body(start)
	case p.take('>'):
		return &node{kind: atomic, children: []*node{p.body(start)}}
	case p.take('#'):
		for !p.take(')') {
			if p.at++; p.at > len(p.text) {
				p.fail(start, "missing ), unterminated comment")
			}
		}
		return nil
	case p.take('('):
		return p.conditional(start)
	case p.take('P'):
		if p.take('<') {
			return p.capture(start, p.name('>'))
		}
		if p.take('=') {
			return p.reference(p.groupNamed(p.name(')'), start+4), start+4)
		}
	case p.peek() == '-' || flagOf(p.peek()) != 0:
		return p.flagGroup(start, first)
	default:
		behind := p.take('<')
		if sign := p.run("=!", 1); sign != "" {
			return &node{kind: look, behind: behind, negated: sign == "!", children: []*node{p.body(start)}}
		}
	}
	p.fail(start+1, "unknown extension %s", string(p.text[start+1:min(p.at+1, len(p.text))]))
	return nil
}

func (p *parser) body(start int) *node {
	inner := p.alternatives()
	p.close(start)
	return inner
}

func (p *parser) close(start int) {
	if !p.take(')') {
		p.fail(start, "missing ), unterminated subpattern")
	}
}

func (p *parser) name(end rune) string {
	start := p.at
	length := slices.Index(p.text[start:], end)
	if length == 0 || start == len(p.text) {
		p.fail(start, "missing group name")
	}
	if length < 0 {
		p.fail(start, "missing %c, unterminated name", end)
	}
	p.at += length + 1
	return string(p.text[start : start+length])
}

func (p *parser) groupNamed(name string, position int) int {
	index := slices.Index(p.names, name)
	if index < 0 {
		p.fail(position, "unknown group name '%s'", name)
	}
	return index + 1
}

func (p *parser) capture(start int, name string) *node {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			p.fail(start+4, "bad character in group name '%s'", name)
		}
	}
	number := len(p.groups) + 1
	if earlier := slices.Index(p.names, name); name != "" && earlier >= 0 {
		p.fail(start+4, "redefinition of group name '%s' as group %d; was group %d", name, number, earlier+1)
	}
	p.groups, p.names = append(p.groups, nil), append(p.names, name)
	made := &node{kind: group, number: number, children: []*node{p.body(start)}}
	p.groups[number-1] = made
	return made
}

// conditional := (name | number) ')' terms ('|' terms)? ')'
func (p *parser) conditional(start int) *node {
	name := p.name(')')
	number, err := strconv.Atoi(name)
	if err != nil {
		number = p.groupNamed(name, start+3)
	} else if number < 1 {
		p.fail(start+3, "bad group number")
	}
	yes, no := p.terms(), &node{kind: sequence}
	if p.take('|') {
		no = p.terms()
	}
	if p.peek() == '|' {
		p.fail(p.at, "conditional backref with more than two branches")
	}
	p.close(start)
	return &node{kind: conditional, number: number, min: start + 3, children: []*node{yes, no}}
}

func flagOf(letter rune) int {
	if i := strings.IndexRune("iLmsuxa", letter); i >= 0 {
		return [...]int{IgnoreCase, Locale, Multiline, DotAll, Unicode, Verbose, ASCII}[i]
	}
	return 0
}

func (p *parser) flagLetters() (flags int) {
	for ; flagOf(p.peek()) != 0; p.at++ {
		flags |= flagOf(p.peek())
	}
	return flags
}

// flagGroup := letters ')' | letters? ('-' letters)? ':' alternatives ')'
func (p *parser) flagGroup(start int, first bool) *node {
	on, off := p.flagLetters(), 0
	if p.take(')') {
		if !first || p.depth > 1 {
			p.fail(start, "global flags not at the start of the expression")
		}
		p.flags |= on
		return nil
	}
	if p.take('-') {
		off = p.flagLetters()
	}
	if !p.take(':') {
		if isLetter(p.peek()) {
			p.fail(p.at, "unknown flag")
		}
		p.fail(p.at, "missing -, : or )")
	}
	if on&Unicode != 0 && !p.bytes {
		off |= ASCII
	}
	outer := p.flags
	p.flags = (outer | on) &^ off
	inner := p.body(start)
	p.flags = outer
	return inner
}
