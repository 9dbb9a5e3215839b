package py

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// throughRegistry encodes or decodes with a codec of the library. That is linked if the program may need it.
func throughRegistry(v V, encoding, errors string) V {
	if loaders["encodings"] == nil {
		panic(Errorf(LookupError, "unknown encoding: %s", encoding))
	}
	return CallMethod(Import("_codecs"), "_convert_text", v, NewStr(encoding), NewStr(errors))
}

// Coders gives the registry's encoder and decoder for a text file, or None if each part of it can be decoded by itself.
// In UTF-16 and UTF-32, surrogateescape may go on in the middle of a unit.
func Coders(encoding, errors string) V {
	c := findCodec(encoding, nil)
	isPlain := c != nil && (c.runs || c.unchecked != nil && errors != "surrogateescape")
	if isPlain || loaders["encodings"] == nil {
		return None
	}
	return CallMethod(Import("_codecs"), "_coders", NewStr(encoding), NewStr(errors))
}

// handleError calls a handler that the core lacks, and gives the replacement and the place at which to go on.
func handleError(errors string, e *Exception) (V, int) {
	if errors == "strict" || errors == "surrogateescape" || errors == "surrogatepass" {
		panic(e)
	} else if loaders["_codecs"] == nil {
		panic(Errorf(LookupError, "unknown error handler name '%s'", errors))
	}
	result := Unpack(CallMethod(Import("_codecs"), "_recover", NewStr(errors), e), 2)
	return result[0], AsInt(result[1])
}

// substitute encodes what one of the usual handlers makes of a character, and gives nil if it makes nothing of it.
func (c *codec) substitute(out []byte, r rune, errors string) []byte {
	text := ""
	switch {
	case errors == "ignore":
	case errors == "replace":
		text = "?"
	case errors == "backslashreplace":
		text = escapeRune(r)
	case errors == "xmlcharrefreplace":
		text = fmt.Sprintf("&#%d;", r)
	case errors == "surrogateescape" && c.runs && r >= 0xdc80 && r <= 0xdcff:
		return append(out, byte(r))
	case errors == "surrogatepass" && c.unchecked != nil:
		return c.unchecked.encode(out, r)
	default:
		return nil
	}
	for _, r := range text {
		out = c.encode(out, r)
	}
	return out
}

// replace encodes a handler's answer. The Unicode encodings take only ASCII for text, and only whole units for bytes.
func (c *codec) replace(out []byte, replacement V, e *Exception) []byte {
	text, isText := Unwrap(replacement).(*Str)
	if !isText {
		if len(AsBytes(replacement))%len(c.encode(nil, ' ')) != 0 {
			panic(e)
		}
		return append(out, AsBytes(replacement)...)
	}
	for _, r := range text.Runes() {
		if out = c.encode(out, r); out == nil || c.unchecked != nil && r >= utf8.RuneSelf {
			panic(e)
		}
	}
	return out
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
	for at := 0; at < len(runes); {
		longer := c.encode(out, runes[at])
		if longer == nil {
			longer = c.substitute(out, runes[at], errors)
		}
		if longer != nil {
			out, at = longer, at+1
			continue
		}
		start, end, name := at, at+1, c.name
		for c.runs && end < len(runes) && c.encode(nil, runes[end]) == nil {
			end++
		}
		// A character map offers the whole run to surrogateescape, where the others take what they can of it.
		for name == "charmap" && errors == "surrogateescape" && start > 0 && isSurrogate(runes[start-1]) {
			start--
		}
		if c.mark != "" {
			name = strings.TrimSuffix(name, "-le")
		}
		e := NewError(UnicodeEncodeError, NewStr(name), s, I(start), I(end), NewStr(c.lacks))
		replacement, next := handleError(errors, e)
		out, at = c.replace(out, replacement, e), next
	}
	return out
}

func Decode(data []byte, encoding, errors string) *Str {
	if encoding == "utf-8" && utf8.Valid(data) {
		return NewStr(string(data))
	}
	c, at := findCodec(encoding, data), 0
	if c == nil {
		return AsStr(throughRegistry(NewBytes(slices.Clone(data)), encoding, errors))
	} else if c.name == "utf-8" && strings.HasPrefix(frozen(data), c.mark) {
		// As in CPython, an error's positions count from after this mark, and from before the others.
		data = data[len(c.mark):]
	} else if strings.HasPrefix(frozen(data), c.mark) {
		at = len(c.mark)
	}
	text, _ := c.decodeFrom(data, at, errors, true)
	return text
}

// decodePart has the arguments (data, encoding, errors, final, start), and gives the text and the place of its end.
func decodePart(a []V) V {
	data, encoding, at := AsBytes(a[0]), AsString(a[1]), AsInt(a[4])
	if encoding == "utf-8" && utf8.Valid(data[at:]) {
		return NewTuple(NewStr(string(data[at:])), I(len(data)))
	}
	text, end := findCodec(encoding, nil).decodeFrom(data, at, stringOr(a[2], "strict"), Truth(a[3]))
	return NewTuple(text, I(end))
}

// decodeFrom stops before an unfinished character, unless the data is final.
func (c *codec) decodeFrom(data []byte, at int, errors string, final bool) (*Str, int) {
	out := make([]byte, 0, len(data))
	for at < len(data) {
		r, size, problem := c.decode(data[at:])
		switch {
		case r == unfinished && !final:
			return NewStr(frozen(out)), at
		case problem == "" && r >= 0:
			out = AppendRune(out, r)
		case r == nothing:
		case problem == "":
			for _, b := range data[at : at+size] {
				out = AppendRune(out, rune(b))
			}
		case errors == "ignore":
		case errors == "replace":
			out = AppendRune(out, utf8.RuneError)
		case errors == "backslashreplace":
			for _, b := range data[at : at+size] {
				out = append(out, escapeRune(rune(b))...)
			}
		case errors == "surrogateescape" && data[at] >= utf8.RuneSelf:
			for end := at + size; at < end && data[at] >= utf8.RuneSelf; at++ {
				out = AppendRune(out, 0xdc00+rune(data[at]))
			}
			continue
		case errors == "surrogatepass" && c.startsWithSurrogate(data[at:]):
			r, size = c.unchecked.decode(data[at:])
			out = AppendRune(out, r)
		default:
			e := NewError(UnicodeDecodeError, NewStr(c.name), NewBytes(slices.Clone(data)), I(at), I(at+size), NewStr(problem))
			replacement, next := handleError(errors, e)
			// The handler may have changed the data.
			out, size, data = append(out, AsString(replacement)...), next-at, AsBytes(e.field("object"))
		}
		at += size
	}
	return NewStr(frozen(out)), at
}
