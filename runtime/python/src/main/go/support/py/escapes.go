package py

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// These are the codecs unicode_escape and raw_unicode_escape.

func encodeEscaped(out []byte, r rune) []byte {
	if r >= utf8.RuneSelf {
		return append(out, escapeRune(r)...)
	}
	return appendEscaped(out, r, -1)
}

func encodeRawEscaped(out []byte, r rune) []byte {
	if r > 0xff {
		return append(out, escapeRune(r)...)
	}
	return append(out, byte(r))
}

// escapeDecoder serves one text, and warns of the first escape in it that is deprecated.
func escapeDecoder() func([]byte) (rune, int, string) {
	warned := false
	return func(b []byte) (rune, int, string) {
		r, size, problem := decodeEscaped(b)
		if isOctal := size == 4 && r > 0xff; (r == verbatim || isOctal) && !warned && loaders["warnings"] != nil {
			warned = true
			kind := map[bool]string{true: "octal "}[isOctal]
			message := fmt.Sprintf("invalid %sescape sequence '%s'", kind, Decode(b[:size], "latin-1", "strict").S)
			CallMethod(Import("warnings"), "warn", NewStr(message), GetAttr(builtins, "DeprecationWarning"))
		}
		return r, size, problem
	}
}

func decodeEscaped(b []byte) (rune, int, string) {
	if b[0] != '\\' {
		return rune(b[0]), 1, ""
	} else if len(b) == 1 {
		return unfinished, 1, "\\ at end of string"
	} else if i := strings.IndexByte(`abfnrtv\'"`, b[1]); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\'\""[i]), 2, ""
	}
	switch b[1] {
	case '\n':
		return nothing, 2, ""
	case 'N':
		return decodeNamed(b)
	case 'x', 'u', 'U':
		return decodeHexadecimal(b, "illegal Unicode character")
	}
	r, size := rune(0), 1
	for ; size < min(len(b), 4) && b[size] >= '0' && b[size] <= '7'; size++ {
		r = r*8 + rune(b[size]-'0')
	}
	if size == 1 {
		return verbatim, 2, ""
	}
	return r, size, ""
}

func decodeRawEscaped(b []byte) (rune, int, string) {
	switch {
	case b[0] != '\\':
		return rune(b[0]), 1, ""
	case len(b) == 1:
		return unfinished, 1, ""
	case b[1] == 'u' || b[1] == 'U':
		return decodeHexadecimal(b, `\Uxxxxxxxx out of range`)
	}
	return verbatim, 2, ""
}

// decodeHexadecimal counts the digits of a short escape as part of the error.
func decodeHexadecimal(b []byte, tooLarge string) (rune, int, string) {
	digits := 2 << strings.IndexByte("xuU", b[1])
	end := min(len(b), 2+digits)
	size := end - len(bytes.TrimLeft(b[2:end], "0123456789abcdefABCDEF"))
	if size < 2+digits {
		problem := fmt.Sprintf("truncated \\%c%s escape", b[1], strings.Repeat("X", digits))
		if size == len(b) {
			return unfinished, size, problem
		}
		return 0, size, problem
	}
	code, _ := strconv.ParseUint(string(b[2:size]), 16, 32)
	if code > utf8.MaxRune {
		return 0, size, tooLarge
	}
	return rune(code), size, ""
}

func decodeNamed(b []byte) (rune, int, string) {
	const malformed = `malformed \N character escape`
	if len(b) > 2 && b[2] != '{' {
		return 0, 2, malformed
	}
	end := bytes.IndexByte(b, '}')
	if end < 0 {
		return unfinished, len(b), malformed
	} else if end == 3 {
		return 0, end, malformed
	} else if loaders["unicodedata"] == nil {
		panic(Errorf(UnicodeError, `\N escapes not supported (can't load unicodedata module)`))
	}
	code := CallMethod(Import("unicodedata"), "_code_of", Decode(b[3:end], "latin-1", "strict"))
	if code == None {
		return 0, end + 1, "unknown Unicode character name"
	}
	return rune(AsInt(code)), end + 1, ""
}
