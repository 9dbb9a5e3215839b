package py

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A codec handles one character at a time. encode gives nil for one that it lacks. decode gives the reason why the
// first size bytes are wrong, or "".
type codec struct {
	name, lacks string
	encode      func(out []byte, r rune) []byte
	decode      func(b []byte) (r rune, size int, problem string)
	mark        string
	// unchecked is set for the Unicode encodings, and serves surrogatepass.
	unchecked *uncheckedCodec
}

// An uncheckedCodec takes a surrogate for a character. decode gives no surrogate if the bytes do not start with one.
type uncheckedCodec struct {
	encode func(out []byte, r rune) []byte
	decode func(b []byte) (r rune, size int)
}

func uncheckedUTF8() *uncheckedCodec {
	return &uncheckedCodec{AppendRune, func(b []byte) (rune, int) {
		if len(b) < 3 || b[1]&0xc0 != 0x80 || b[2]&0xc0 != 0x80 {
			return 0, 0
		}
		return DecodeRune(string(b[:3]))
	}}
}

func (c *codec) startsWithSurrogate(b []byte) bool {
	if c.unchecked == nil {
		return false
	}
	r, _ := c.unchecked.decode(b)
	return isSurrogate(r)
}

// nothing is what an escaped line break decodes to.
const nothing = -1

// windows1252 has the characters for the bytes 0x80 to 0x9f.
const windows1252 = "€\x00‚ƒ„…†‡ˆ‰Š‹Œ\x00Ž\x00\x00‘’“”•–—˜™š›œ\x00žŸ"

var codecSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// findCodec gives nil for one that the core lacks. It looks at the start of the data, if any, to learn the byte order.
func findCodec(name string, data []byte) *codec {
	switch key := codecSeparators.Replace(strings.ToLower(name)); key {
	case "utf8", "u8":
		return &codec{"utf-8", "surrogates not allowed", encodeUTF8, decodeUTF8, "", uncheckedUTF8()}
	case "utf8sig":
		return &codec{"utf-8", "surrogates not allowed", encodeUTF8, decodeUTF8, "\ufeff", uncheckedUTF8()}
	case "ascii", "usascii":
		return singleByteCodec("ascii", "ordinal not in range(128)", 128, nil)
	case "latin1", "latin", "l1", "iso88591":
		return singleByteCodec("latin-1", "ordinal not in range(256)", 256, nil)
	case "cp1252", "windows1252":
		return singleByteCodec("charmap", "character maps to <undefined>", 256, []rune(windows1252))
	case "utf16", "utf16le", "utf16be", "utf32", "utf32le", "utf32be":
		width, marked := map[byte]int{'1': 2, '3': 4}[key[3]], len(key) == 5
		bigEndian := strings.HasSuffix(key, "be") || marked && strings.HasPrefix(string(data), "\x00\x00\xfe\xff"[4-width:])
		c := unitCodec(width, bigEndian)
		if marked {
			c.mark = string(c.encode(nil, 0xfeff))
		}
		return c
	case "unicodeescape":
		return &codec{"unicodeescape", "", encodeEscaped, decodeEscaped, "", nil}
	}
	return nil
}

// throughRegistry encodes or decodes with a codec of the library. That is linked if the program may need it.
func throughRegistry(v V, encoding, errors string) V {
	if loaders["encodings"] == nil {
		panic(Errorf(LookupError, "unknown encoding: %s", encoding))
	}
	return CallMethod(Import("_codecs"), "_convert_text", v, NewStr(encoding), NewStr(errors))
}

func encodeUTF8(out []byte, r rune) []byte {
	if isSurrogate(r) {
		return nil
	}
	return utf8.AppendRune(out, r)
}

func decodeUTF8(b []byte) (rune, int, string) {
	if r, size := utf8.DecodeRune(b); size > 1 || r != utf8.RuneError {
		return r, size, ""
	} else if b[0] < 0xc2 || b[0] > 0xf4 {
		return 0, 1, "invalid start byte"
	} else if !utf8.FullRune(b) {
		return 0, len(b), "unexpected end of data"
	}
	size := 1
	for !utf8.FullRune(b[:size+1]) {
		size++
	}
	return 0, size, "invalid continuation byte"
}

// singleByteCodec maps bytes under limit to themselves, except that high replaces those from 0x80 on.
func singleByteCodec(name, lacks string, limit rune, high []rune) *codec {
	replaced := func(r rune) bool { return r >= 0x80 && int(r-0x80) < len(high) }
	return &codec{name: name, lacks: lacks,
		encode: func(out []byte, r rune) []byte {
			if r < limit && !replaced(r) {
				return append(out, byte(r))
			} else if i := slices.Index(high, r); i >= 0 {
				return append(out, byte(0x80+i))
			}
			return nil
		},
		decode: func(b []byte) (rune, int, string) {
			if r := rune(b[0]); r < limit && !replaced(r) {
				return r, 1, ""
			} else if replaced(r) && high[r-0x80] != 0 {
				return high[r-0x80], 1, ""
			}
			return 0, 1, lacks
		}}
}

// unitCodec is UTF-16 or UTF-32.
func unitCodec(width int, bigEndian bool) *codec {
	shift, order := func(i int) int { return 8 * i }, "le"
	if bigEndian {
		shift, order = func(i int) int { return 8 * (width - 1 - i) }, "be"
	}
	read := func(b []byte) (unit rune) {
		for i := range width {
			unit |= rune(b[i]) << shift(i)
		}
		return unit
	}
	write := func(out []byte, unit rune) []byte {
		for i := range width {
			out = append(out, byte(unit>>shift(i)))
		}
		return out
	}
	return &codec{name: fmt.Sprintf("utf-%d-%s", 8*width, order), lacks: "surrogates not allowed",
		unchecked: &uncheckedCodec{write, func(b []byte) (rune, int) {
			if len(b) < width {
				return 0, 0
			}
			return read(b), width
		}},
		encode: func(out []byte, r rune) []byte {
			if isSurrogate(r) {
				return nil
			} else if high, low := utf16.EncodeRune(r); width == 2 && r > 0xffff {
				return write(write(out, high), low)
			}
			return write(out, r)
		},
		decode: func(b []byte) (rune, int, string) {
			if len(b) < width {
				return 0, len(b), "truncated data"
			} else if r := read(b); utf8.ValidRune(r) {
				return r, width, ""
			} else if width == 4 && isSurrogate(r) {
				return 0, width, "code point in surrogate code point range(0xd800, 0xe000)"
			} else if width == 4 {
				return 0, width, "code point not in range(0x110000)"
			} else if r >= 0xdc00 {
				return 0, width, "illegal encoding"
			} else if len(b) < 4 {
				return 0, len(b), "unexpected end of data"
			} else if utf16.DecodeRune(r, read(b[2:])) != utf8.RuneError {
				return utf16.DecodeRune(r, read(b[2:])), 4, ""
			}
			return 0, width, "illegal UTF-16 surrogate"
		}}
}

func encodeEscaped(out []byte, r rune) []byte {
	if r >= utf8.RuneSelf {
		return append(out, escapeRune(r)...)
	}
	return appendEscaped(out, r, -1)
}

func decodeEscaped(b []byte) (rune, int, string) {
	if b[0] != '\\' {
		return rune(b[0]), 1, ""
	} else if len(b) == 1 {
		return 0, 1, "\\ at end of string"
	} else if i := strings.IndexByte(`abfnrtv\'"`, b[1]); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\'\""[i]), 2, ""
	} else if b[1] == '\n' {
		return nothing, 2, ""
	} else if b[1] == 'N' {
		return 0, 2, "\\N escapes not supported (can't load unicodedata module)"
	}
	if digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[b[1]]; digits > 0 {
		if len(b) >= 2+digits {
			if n := parseInt(string(b[2:2+digits]), 16); n != nil && uint(AsInt(n)) <= utf8.MaxRune {
				return rune(AsInt(n)), 2 + digits, ""
			}
		}
		return 0, 2, fmt.Sprintf("truncated \\%c%s escape", b[1], strings.Repeat("X", digits))
	}
	r, size := rune(0), 1
	for ; size < min(len(b), 4) && b[size] >= '0' && b[size] <= '7'; size++ {
		r = r*8 + rune(b[size]-'0')
	}
	if size == 1 {
		r = '\\'
	}
	return r, size, ""
}

// handleError calls a handler that the core lacks, and gives the replacement and the place at which to go on.
func handleError(errors string, e *Exception, length int) (V, int) {
	if errors == "strict" || strings.HasPrefix(errors, "surrogate") {
		panic(e)
	} else if loaders["_codecs"] == nil {
		panic(Errorf(LookupError, "unknown error handler name '%s'", errors))
	}
	result := Unpack(Call(CallMethod(Import("_codecs"), "lookup_error", NewStr(errors)), e), 2)
	return result[0], clamp(result[1], 0, length)
}

func Encode(s *Str, encoding, errors string) []byte {
	if encoding == "utf-8" && (s.IsASCII() || utf8.ValidString(s.S)) {
		return []byte(s.S)
	}
	c, runes := findCodec(encoding, nil), s.Runes()
	if c == nil {
		return AsBytes(throughRegistry(s, encoding, errors))
	}
	out := append(make([]byte, 0, len(s.S)+4), c.mark...)
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if longer := c.encode(out, r); longer != nil {
			out = longer
			continue
		}
		substitute := ""
		switch {
		case errors == "ignore":
		case errors == "replace":
			substitute = "?"
		case errors == "backslashreplace":
			substitute = escapeRune(r)
		case errors == "xmlcharrefreplace":
			substitute = fmt.Sprintf("&#%d;", r)
		case errors == "surrogateescape" && r >= 0xdc80 && r <= 0xdcff:
			out = append(out, byte(r))
		case errors == "surrogatepass" && c.unchecked != nil:
			out = c.unchecked.encode(out, r)
		default:
			end := i + 1
			for end < len(runes) && c.encode(nil, runes[end]) == nil {
				end++
			}
			replacement, next := handleError(errors, NewError(UnicodeEncodeError, NewStr(c.name), s, I(i), I(end), NewStr(c.lacks)), len(runes))
			if text, ok := Unwrap(replacement).(*Str); ok {
				replacement = NewBytes(Encode(text, encoding, "strict")[len(c.mark):])
			}
			out, i = append(out, AsBytes(replacement)...), next-1
		}
		for _, r := range substitute {
			out = c.encode(out, r)
		}
	}
	return out
}

func Decode(data []byte, encoding, errors string) *Str {
	if encoding == "utf-8" && utf8.Valid(data) {
		return NewStr(string(data))
	}
	c, out, at := findCodec(encoding, data), make([]byte, 0, len(data)), 0
	if c == nil {
		return AsStr(throughRegistry(NewBytes(slices.Clone(data)), encoding, errors))
	} else if c.name == "utf-8" && strings.HasPrefix(frozen(data), c.mark) {
		// As in CPython, an error's positions count from after this mark, and from before the others.
		data = data[len(c.mark):]
	} else if strings.HasPrefix(frozen(data), c.mark) {
		at = len(c.mark)
	}
	for at < len(data) {
		r, size, problem := c.decode(data[at:])
		switch {
		case problem == "" && r == nothing:
		case problem == "":
			out = AppendRune(out, r)
		case errors == "ignore":
		case errors == "replace":
			out = AppendRune(out, utf8.RuneError)
		case errors == "backslashreplace" || errors == "surrogateescape":
			for _, b := range data[at : at+size] {
				if errors == "surrogateescape" {
					out = AppendRune(out, 0xdc00+rune(b))
				} else {
					out = append(out, escapeRune(rune(b))...)
				}
			}
		case errors == "surrogatepass" && c.startsWithSurrogate(data[at:]):
			r, size = c.unchecked.decode(data[at:])
			out = AppendRune(out, r)
		default:
			e := NewError(UnicodeDecodeError, NewStr(c.name), NewBytes(slices.Clone(data)), I(at), I(at+size), NewStr(problem))
			replacement, next := handleError(errors, e, len(data))
			out, size = append(out, AsString(replacement)...), next-at
		}
		at += size
	}
	return NewStr(frozen(out))
}
