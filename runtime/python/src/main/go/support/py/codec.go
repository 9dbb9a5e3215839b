package py

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A codec handles one character at a time. encode gives nil for one that it lacks. decode gives the reason why the
// first size bytes are wrong, or "". A codec with runs reports all the characters in a row that it lacks as one error.
type codec struct {
	name, lacks string
	encode      func(out []byte, r rune) []byte
	decode      func(b []byte) (r rune, size int, problem string)
	mark        string
	runs        bool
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

// What decode may give in place of a character.
const (
	nothing    = -1 - iota // an escaped line break
	verbatim               // each byte stands for itself
	unfinished             // with a problem that more bytes may mend
)

// windows1252 has the characters for the bytes 0x80 to 0x9f.
const windows1252 = "€\x00‚ƒ„…†‡ˆ‰Š‹Œ\x00Ž\x00\x00‘’“”•–—˜™š›œ\x00žŸ"

var codecSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// findCodec gives nil for one that the core lacks. It looks at the start of the data, if any, to learn the byte order.
func findCodec(name string, data []byte) *codec {
	switch key := codecSeparators.Replace(strings.ToLower(name)); key {
	case "utf8", "u8":
		return &codec{"utf-8", "surrogates not allowed", encodeUTF8, decodeUTF8, "", true, uncheckedUTF8()}
	case "utf8sig":
		return &codec{"utf-8", "surrogates not allowed", encodeUTF8, decodeUTF8, "\ufeff", true, uncheckedUTF8()}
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
		return &codec{name: key, encode: encodeEscaped, decode: escapeDecoder()}
	case "rawunicodeescape":
		return &codec{name: key, encode: encodeRawEscaped, decode: decodeRawEscaped}
	}
	return nil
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
		return unfinished, len(b), "unexpected end of data"
	} else if len(b) == 2 && b[0] == 0xed && b[1]&0xe0 == 0xa0 {
		// The start of a surrogate, which a handler may let pass.
		return unfinished, 1, "invalid continuation byte"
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
	return &codec{name: name, lacks: lacks, runs: true,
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
				return unfinished, len(b), "truncated data"
			} else if r := read(b); utf8.ValidRune(r) {
				return r, width, ""
			} else if width == 4 && isSurrogate(r) {
				return 0, width, "code point in surrogate code point range(0xd800, 0xe000)"
			} else if width == 4 {
				return 0, width, "code point not in range(0x110000)"
			} else if r >= 0xdc00 {
				return 0, width, "illegal encoding"
			} else if len(b) < 4 {
				return unfinished, len(b), "unexpected end of data"
			} else if utf16.DecodeRune(r, read(b[2:])) != utf8.RuneError {
				return utf16.DecodeRune(r, read(b[2:])), 4, ""
			}
			return 0, width, "illegal UTF-16 surrogate"
		}}
}
