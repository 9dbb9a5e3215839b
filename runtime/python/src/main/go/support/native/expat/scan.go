package expat

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These are Expat's numbers for errors. pyexpat has their texts.
const (
	syntaxError, noElements, invalidToken, unclosedToken, partialCharacter = 2, 3, 4, 5, 6
	tagMismatch, duplicateAttribute, junkAfterRoot, misplacedReference     = 7, 8, 9, 10
	undefinedEntity, recursiveEntity, asynchronousEntity, badReference     = 11, 12, 13, 14
	binaryEntity, externalInAttribute, misplacedDeclaration                = 15, 16, 17
	unknownEncoding, incorrectEncoding, unclosedSection, externalFailed    = 18, 19, 20, 21
	notStandalone, unboundPrefix, undeclaredPrefix, badDeclaration         = 22, 27, 28, 30
	badPublicID, alreadyFinished, reservedXML, reservedXMLNS, reservedURI  = 32, 36, 38, 39, 40
	amplification                                                          = 43
)

// A failure is the panic for a document that is not well-formed, and starved that for a token that is not all there yet.
type (
	failure struct{ code, at int }
	starved struct{}
)

// scanner reads tokens from the document, or from an entity's text.
type scanner struct {
	text       string
	at, token  int
	isComplete bool
	// line and column are those of counted, and dropped is the bytes that came before text.
	line, column, counted, dropped int
}

func (s *scanner) require(holds bool, code int) {
	if !holds && code == invalidToken {
		panic(failure{code, s.at})
	} else if !holds {
		panic(failure{code, s.token})
	}
}

// exhausted is called at the end of the text, within a token.
func (s *scanner) exhausted(code int) {
	s.require(!s.isComplete, code)
	panic(starved{})
}

func (s *scanner) peek() byte {
	if s.at == len(s.text) {
		s.exhausted(unclosedToken)
	}
	return s.text[s.at]
}

func (s *scanner) take(word string) bool {
	rest := s.text[s.at:]
	if strings.HasPrefix(rest, word) {
		s.at += len(word)
		return true
	} else if len(rest) < len(word) && strings.HasPrefix(word, rest) {
		s.exhausted(unclosedToken)
	}
	return false
}

func (s *scanner) expect(word string) {
	for i := range len(word) {
		s.require(s.peek() == word[i], invalidToken)
		s.at++
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (s *scanner) space() bool {
	start := s.at
	for isSpace(s.peek()) {
		s.at++
	}
	return s.at > start
}

func isAllowed(r rune) bool {
	return r >= ' ' && r < 0xd800 || r >= 0xe000 && r < 0xfffe || r >= 0x10000 && r <= unicode.MaxRune || r < ' ' && isSpace(byte(r))
}

// character looks at the next one, and gives the size 0 if XML does not allow it.
func (s *scanner) character() (rune, int) {
	if c := s.peek(); ' ' <= c && c < utf8.RuneSelf {
		return rune(c), 1
	} else if !utf8.FullRuneInString(s.text[s.at:]) {
		s.exhausted(partialCharacter)
	}
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	if !isAllowed(r) || r == utf8.RuneError && size == 1 {
		return r, 0
	}
	return r, size
}

func startsName(r rune) bool {
	return 'a' <= r|0x20 && r|0x20 <= 'z' || r == '_' || r == ':' || r >= 0xc0 && (unicode.IsLetter(r) || unicode.Is(unicode.Nl, r))
}

// word reads the characters of a name, of which there may be none.
func (s *scanner) word() string {
	for start := s.at; ; {
		r, size := s.character()
		if size == 0 || !startsName(r) && !('0' <= r && r <= '9' || r == '-' || r == '.' || r >= 0xb7 && (r == 0xb7 || unicode.In(r, unicode.M, unicode.Nd))) {
			return s.text[start:s.at]
		}
		s.at += size
	}
}

func (s *scanner) name() string {
	r, _ := s.character()
	s.require(startsName(r), invalidToken)
	return s.word()
}

// until reads text up to an ending, and takes that too.
func (s *scanner) until(ending string) string {
	if !s.isComplete && !strings.Contains(s.text[s.at:], ending) {
		panic(starved{})
	}
	for start := s.at; ; {
		if s.peek() == ending[0] && s.take(ending) {
			return s.text[start : s.at-len(ending)]
		}
		_, size := s.character()
		s.require(size > 0, invalidToken)
		s.at += size
	}
}

func (s *scanner) quoted(code int) string {
	quote := s.peek()
	s.require(quote == '"' || quote == '\'', code)
	s.at++
	return s.until(s.text[s.at-1 : s.at])
}

// reference reads what follows "&". It gives the entity's name, or else the character.
func (s *scanner) reference() (name, character string) {
	if !s.take("#") {
		name = s.name()
		s.expect(";")
		return name, ""
	}
	base, value := 10, 0
	if s.take("x") {
		base = 16
	}
	for start := s.at; s.peek() != ';' || s.at == start; s.at++ {
		digit := strings.IndexRune("0123456789abcdef"[:base], unicode.ToLower(rune(s.peek())))
		s.require(digit >= 0, invalidToken)
		value = min(value*base+digit, unicode.MaxRune+1)
	}
	s.at++
	s.require(isAllowed(rune(value)), badReference)
	return "", string(rune(value))
}

// locate brings line and column up to the token.
func (s *scanner) locate() {
	for ; s.counted < s.token; s.counted++ {
		if c := s.text[s.counted]; c == '\n' || c == '\r' && !strings.HasPrefix(s.text[s.counted:], "\r\n") {
			s.line, s.column = s.line+1, 0
		} else if utf8.RuneStart(c) {
			s.column++
		}
	}
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")
