package py

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

func isLower(r rune) bool {
	return unicode.IsLower(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Other_Lowercase, r)
}

func isUpper(r rune) bool {
	return unicode.IsUpper(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Other_Uppercase, r)
}

func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

func inRanges(ranges string, r rune) bool {
	for ranges != "" && r >= utf8.RuneSelf {
		first, skip := utf8.DecodeRuneInString(ranges)
		last, size := utf8.DecodeRuneInString(ranges[skip:])
		if ranges = ranges[skip+size:]; r <= last {
			return r >= first
		}
	}
	return false
}

func isDigit(r rune) bool   { return unicode.IsDigit(r) || inRanges(otherDigits, r) }
func isNumeric(r rune) bool { return unicode.IsNumber(r) || inRanges(numberLetters, r) }

func isIdentifierStart(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nl) }

var specialCase map[rune][]string

// casesOf gives the cases of a character that are not those of Go's tables, by letterCase; or nil.
func casesOf(r rune) []string {
	if r < utf8.RuneSelf {
		return nil
	} else if specialCase == nil {
		specialCase = map[rune][]string{}
		for entry := range strings.SplitSeq(specialCases, " ") {
			fields := strings.Split(entry, ",")
			specialCase[[]rune(fields[0])[0]] = fields[1:]
		}
	}
	return specialCase[r]
}

type letterCase int

const (
	lowerCase letterCase = iota
	upperCase
	titleCase
	foldedCase
)

// recase puts each character in the case that choose gives, from the character and the one before it, or -1.
func (k *textKind) recase(v V, choose func(before, r rune) letterCase) V {
	s, before := k.read(v).S, rune(-1)
	out := make([]byte, 0, len(s))
	for s != "" {
		r, size := k.first(s)
		s = s[size:]
		if k.isBinary && r >= utf8.RuneSelf {
			out, before = append(out, byte(r)), ' '
			continue
		}
		switch to, special := choose(before, r), casesOf(r); {
		case special != nil:
			out = append(out, special[to]...)
		case to == upperCase:
			out = AppendRune(out, unicode.ToUpper(r))
		case to == titleCase:
			out = AppendRune(out, unicode.ToTitle(r))
		case to == foldedCase:
			out = AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
		case r == 'Σ' && before > 0 && isCased(before) && strings.IndexFunc(s, isCased) != 0:
			out = append(out, "ς"...)
		default:
			out = AppendRune(out, unicode.ToLower(r))
		}
		before = r
	}
	return k.make(frozen(out))
}

// count gives the number of characters that pass a test, and of all. Bytes beyond ASCII pass none.
func (k *textKind) count(v V, test func(rune) bool) (passed, all int) {
	for s := k.read(v).S; s != ""; all++ {
		r, size := k.first(s)
		if k.isBinary && r >= utf8.RuneSelf {
			r = utf8.RuneError
		}
		passed, s = passed+boolToInt(test(r)), s[size:]
	}
	return passed, all
}

func (k *textKind) defineClass(t *Type, name string, holdsIfEmpty bool, test func(rune) bool) {
	t.Def(name+"()", func(a []V) V {
		if s, ok := a[0].(*Str); ok && len(s.S) == 1 {
			return Bool(test(rune(s.S[0])))
		}
		passed, all := k.count(a[0], test)
		return Bool(passed == all && (all > 0 || holdsIfEmpty))
	})
}

func defineCaseMethods(t *Type, k *textKind) {
	change := func(name string, ifTrue, ifFalse letterCase, test func(before, r rune) bool) {
		t.Def(name+"()", func(a []V) V {
			return k.recase(a[0], func(before, r rune) letterCase {
				if test(before, r) {
					return ifTrue
				}
				return ifFalse
			})
		})
	}
	change("capitalize", titleCase, lowerCase, func(before, _ rune) bool { return before < 0 })
	change("title", titleCase, lowerCase, func(before, _ rune) bool { return before < 0 || !isCased(before) })
	change("swapcase", upperCase, lowerCase, func(_, r rune) bool { return isLower(r) })
	for to, name := range []string{lowerCase: "lower()", upperCase: "upper()"} {
		t.Def(name, func(a []V) V {
			if s, ok := a[0].(*Str); ok && s.IsASCII() {
				return s.shiftCase("Aa"[to])
			}
			return k.recase(a[0], func(_, _ rune) letterCase { return letterCase(to) })
		})
	}
	// casedAs holds if there is a cased character, and each is as expected after the one before it.
	casedAs := func(name string, expected func(afterCased bool, r rune) bool) {
		t.Def(name+"()", func(a []V) V {
			afterCased, wrong := false, false
			cased, _ := k.count(a[0], func(r rune) bool {
				wrong, afterCased = wrong || isCased(r) && !expected(afterCased, r), isCased(r)
				return afterCased
			})
			return Bool(cased > 0 && !wrong)
		})
	}
	casedAs("islower", func(_ bool, r rune) bool { return isLower(r) })
	casedAs("isupper", func(_ bool, r rune) bool { return isUpper(r) })
	casedAs("istitle", func(afterCased bool, r rune) bool { return afterCased == isLower(r) })
	k.defineClass(t, "isalpha", false, unicode.IsLetter)
	k.defineClass(t, "isdigit", false, isDigit)
	k.defineClass(t, "isalnum", false, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
	k.defineClass(t, "isspace", false, k.isSpace)
	k.defineClass(t, "isascii", true, func(r rune) bool { return r < utf8.RuneSelf })
}

func defineUnicodeMethods(t *Type) {
	k := strText
	k.defineClass(t, "isdecimal", false, unicode.IsDigit)
	k.defineClass(t, "isnumeric", false, isNumeric)
	k.defineClass(t, "isprintable", true, unicode.IsPrint)
	t.Def("casefold()", func(a []V) V { return k.recase(a[0], func(_, _ rune) letterCase { return foldedCase }) })
	t.Def("isidentifier()", func(a []V) V {
		passed, all := k.count(a[0], func(r rune) bool {
			return isIdentifierStart(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc)
		})
		return Bool(passed == all && strings.IndexFunc(AsString(a[0]), isIdentifierStart) == 0)
	})
}
