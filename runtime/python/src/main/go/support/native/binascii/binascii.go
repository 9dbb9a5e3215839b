// Package binascii is the module of that name: conversions between bytes and their spellings in ASCII.
package binascii

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"hash/crc32"
	"strings"

	"joulebox/python/py"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var asciiError = py.NewErrorType("binascii.Error", py.ValueError)

func fail(format string, args ...any) { panic(py.Errorf(asciiError, format, args...)) }

func flag(v py.V) bool { return v != nil && py.Truth(v) }

// spelling reads bytes, or a string of ASCII.
func spelling(v py.V) []byte {
	s, ok := py.Unwrap(v).(*py.Str)
	if !ok {
		return py.AsBytes(v)
	} else if !s.IsASCII() {
		panic(py.Errorf(py.ValueError, "string argument should contain only ASCII characters"))
	}
	return []byte(s.S)
}

// sextets turns groups of six bits into bytes.
type sextets struct {
	out         []byte
	pool, count int
}

func (s *sextets) add(value int) {
	if s.pool, s.count = s.pool<<6|value, s.count+1; s.count%4 != 1 {
		s.out = append(s.out, byte(s.pool>>(-2*s.count&6)))
	}
}

// fromBase64 skips what is not in the alphabet unless strict, and ends at the first padding that completes a group.
func fromBase64(text []byte, strict bool) []byte {
	var values [256]byte
	for i := range base64Digits {
		values[base64Digits[i]] = byte(i + 1)
	}
	s, pads := sextets{out: make([]byte, 0, len(text)*3/4)}, 0
	for i, c := range text {
		switch held := s.count % 4; {
		case c == '=' && strict && i == 0:
			fail("Leading padding not allowed")
		case c == '=' && strict && held == 0:
			fail("Excess padding not allowed")
		case c == '=':
			if pads++; held >= 2 && held+pads >= 4 {
				if strict && i+1 < len(text) {
					fail("Excess data after padding")
				}
				return s.out
			}
		case values[c] == 0 && strict:
			fail("Only base64 data is allowed")
		case values[c] == 0:
		case strict && pads > 0:
			fail("Discontinuous padding not allowed")
		default:
			pads = 0
			s.add(int(values[c] - 1))
		}
	}
	if s.count%4 == 1 {
		fail("Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", s.count)
	} else if s.count%4 != 0 {
		fail("Incorrect padding")
	}
	return s.out
}

func fromUU(text []byte) []byte {
	if len(text) == 0 {
		text = []byte{0}
	}
	var s sextets
	for size, rest := int(text[0]-' ')&63, text[1:]; ; rest = rest[min(1, len(rest)):] {
		if len(s.out) == size {
			if len(bytes.Trim(rest, " `\r\n")) > 0 {
				fail("Trailing garbage")
			}
			return s.out
		} else if len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' {
			s.add(0)
		} else if rest[0] < ' ' || rest[0] > '`' {
			fail("Illegal char")
		} else {
			s.add(int(rest[0]-' ') & 63)
		}
	}
}

func toUU(data []byte, backtick bool) []byte {
	if len(data) > 45 {
		fail("At most 45 bytes at once")
	}
	out := []byte{byte(' ' + len(data))}
	for _, c := range base64.StdEncoding.AppendEncode(nil, data) {
		out = append(out, byte(' '+max(strings.IndexByte(base64Digits, c), 0)))
	}
	if backtick {
		out = bytes.ReplaceAll(out, []byte(" "), []byte("`"))
	}
	return append(out, '\n')
}

func fromQuoted(text []byte, header bool) (out []byte) {
	for len(text) > 0 {
		c := text[0]
		switch text = text[1:]; {
		case c == '_' && header:
			out = append(out, ' ')
		case c != '=':
			out = append(out, c)
		case len(text) == 0:
		case text[0] == '\n' || text[0] == '\r':
			_, text, _ = bytes.Cut(text, []byte("\n"))
		case text[0] == '=':
			out, text = append(out, c), text[1:]
		default:
			if value, _ := hex.AppendDecode(nil, text[:min(2, len(text))]); len(value) == 1 {
				c, text = value[0], text[2:]
			}
			out = append(out, c)
		}
	}
	return out
}

// toQuoted writes quoted-printable lines of at most 76 characters, which end as the data's first line does.
func toQuoted(data []byte, quoteTabs, isText, header bool) (out []byte) {
	ending, column := "\n", 0
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		ending = "\r\n"
	}
	escape := func(c byte) { out = append(out, '=', "0123456789ABCDEF"[c>>4], "0123456789ABCDEF"[c&15]) }
	room := func(size int, mayBreak bool) {
		if column += size; column >= 76 && mayBreak {
			out, column = append(append(out, '='), ending...), size
		}
	}
	for i := 0; i < len(data); i++ {
		c, last, next := data[i], i+1 == len(data), data[min(i+1, len(data)-1)]
		isBlank, isBreak := c == ' ' || c == '\t', c == '\r' || c == '\n'
		switch {
		case c > '~' || c == '=' || c == '_' && header || isBreak && !isText || isBlank && (last || quoteTabs) ||
			c < ' ' && !isBreak && !isBlank || c == '.' && column == 0 && (last || next == '\n' || next == '\r' || next == 0):
			room(3, true)
			escape(c)
		case c == '\n' || c == '\r' && next == '\n':
			if end := len(out) - 1; end >= 0 && (out[end] == ' ' || out[end] == '\t') {
				blank := out[end]
				out = out[:end]
				escape(blank)
			}
			if out, column = append(out, ending...), 0; c == '\r' {
				i++
			}
		default:
			if room(1, !last && next != '\n'); c == ' ' && header {
				c = '_'
			}
			out = append(out, c)
		}
	}
	return out
}

func fromHex(a []py.V) py.V {
	text := spelling(a[0])
	if len(text)%2 != 0 {
		fail("Odd-length string")
	}
	data, err := hex.AppendDecode(nil, text)
	if err != nil {
		fail("Non-hexadecimal digit found")
	}
	return py.NewBytes(data)
}

func toHex(a []py.V) py.V {
	var separation []py.V
	if a[1] != nil {
		separation = []py.V{a[1], py.I(py.IntOr(a[2], 1))}
	}
	return py.NewBytes([]byte(py.AsString(py.CallMethod(py.NewBytes(py.AsBytes(a[0])), "hex", separation...))))
}

// lowBits reads the start of a checksum, which may be any integer.
func lowBits(v py.V) uint32 {
	if v == nil {
		return 0
	}
	return uint32(py.AsInt(py.And(py.Index(v), py.I(1<<32-1))))
}

func init() {
	py.Register("binascii", func(m *py.Module) {
		m.Set("Error", asciiError)
		m.Set("Incomplete", py.NewErrorType("binascii.Incomplete", py.ExceptionType))
		m.Def("a2b_base64(data, /, *, strict_mode=)", func(a []py.V) py.V { return py.NewBytes(fromBase64(spelling(a[0]), flag(a[1]))) })
		m.Def("b2a_base64(data, /, *, newline=)", func(a []py.V) py.V {
			text := base64.StdEncoding.AppendEncode(nil, py.AsBytes(a[0]))
			if a[1] == nil || flag(a[1]) {
				text = append(text, '\n')
			}
			return py.NewBytes(text)
		})
		m.Def("a2b_uu(data, /)", func(a []py.V) py.V { return py.NewBytes(fromUU(spelling(a[0]))) })
		m.Def("b2a_uu(data, /, *, backtick=)", func(a []py.V) py.V { return py.NewBytes(toUU(py.AsBytes(a[0]), flag(a[1]))) })
		m.Def("a2b_qp(data, header=)", func(a []py.V) py.V { return py.NewBytes(fromQuoted(spelling(a[0]), flag(a[1]))) })
		m.Def("b2a_qp(data, quotetabs=, istext=, header=)", func(a []py.V) py.V {
			return py.NewBytes(toQuoted(py.AsBytes(a[0]), flag(a[1]), a[2] == nil || flag(a[2]), flag(a[3])))
		})
		m.Def("a2b_hex(hexstr, /)", fromHex)
		m.Def("unhexlify(hexstr, /)", fromHex)
		m.Def("b2a_hex(data, sep=, bytes_per_sep=)", toHex)
		m.Def("hexlify(data, sep=, bytes_per_sep=)", toHex)
		m.Def("crc32(data, crc=, /)", func(a []py.V) py.V {
			return py.I(int(crc32.Update(lowBits(a[1]), crc32.IEEETable, py.AsBytes(a[0]))))
		})
		m.Def("crc_hqx(data, crc, /)", func(a []py.V) py.V {
			crc := uint16(lowBits(a[1]))
			for _, b := range py.AsBytes(a[0]) {
				crc ^= uint16(b) << 8
				for range 8 {
					crc = crc<<1 ^ 0x1021*(crc>>15)
				}
			}
			return py.I(int(crc))
		})
	})
}
