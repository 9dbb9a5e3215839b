package regex

import "unicode"

// A class matches one character. The first 256 answers are tabulated.
type class struct {
	low  [256]bool
	test func(rune) bool
}

func newClass(test func(rune) bool) *class {
	c := &class{test: test}
	for r := range c.low {
		c.low[r] = test(rune(r))
	}
	return c
}

func (c *class) has(r rune) bool {
	if r < 256 {
		return c.low[uint8(r)]
	}
	return c.test(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func isWord(r rune, flags int) bool {
	if r < 128 || flags&ASCII != 0 {
		return r == '_' || isDigit(r) || isLetter(r)
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r)
}

func isSpace(r rune, flags int) bool {
	return r == ' ' || '\t' <= r && r <= '\r' || flags&ASCII == 0 && (0x1c <= r && r <= 0x1f || unicode.IsSpace(r))
}

// category is the test that \d, \s, \w or a capital of theirs stands for, or nil.
func category(letter rune, flags int) func(rune) bool {
	wanted := letter&0x20 != 0
	switch letter {
	case 'd', 'D':
		return func(r rune) bool { return (isDigit(r) || flags&ASCII == 0 && unicode.IsDigit(r)) == wanted }
	case 's', 'S':
		return func(r rune) bool { return isSpace(r, flags) == wanted }
	case 'w', 'W':
		return func(r rune) bool { return isWord(r, flags) == wanted }
	}
	return nil
}

// caseless widens a test to every case of a character, if the flags ask for that.
func caseless(test func(rune) bool, flags int) func(rune) bool {
	switch {
	case flags&IgnoreCase == 0:
		return test
	case flags&ASCII != 0:
		return func(r rune) bool { return test(r) || isLetter(r) && test(r^0x20) }
	}
	return func(r rune) bool {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if test(other) {
				return true
			}
		}
		return test(r) || test(unicode.ToLower(r)) || test(unicode.ToUpper(r))
	}
}

func lower(r rune, flags int) rune {
	if flags&IgnoreCase == 0 || flags&ASCII != 0 && r > 127 {
		return r
	}
	return unicode.ToLower(r)
}
