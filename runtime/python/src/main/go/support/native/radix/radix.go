// Package radix is the module _radix: the regrouping of bits behind base64 and base32.
package radix

import (
	"bytes"
	"math/bits"

	"joulebox/python/py"
)

// encode writes data in an alphabet of 2^n symbols, without padding.
func encode(a []py.V) py.V {
	data, alphabet := py.AsBytes(a[0]), py.AsBytes(a[1])
	width, mask := bits.Len(uint(len(alphabet)-1)), len(alphabet)-1
	text := make([]byte, 0, len(data)*8/width+1)
	pool, held := 0, 0
	for _, b := range data {
		for pool, held = pool<<8|int(b), held+8; held >= width; held -= width {
			text = append(text, alphabet[pool>>(held-width)&mask])
		}
	}
	if held > 0 {
		text = append(text, alphabet[pool<<(width-held)&mask])
	}
	return py.NewBytes(text)
}

// decode skips whatever is not in the alphabet. It returns the data and the number of symbols.
func decode(a []py.V) py.V {
	text, alphabet := py.AsBytes(a[0]), py.AsBytes(a[1])
	width := bits.Len(uint(len(alphabet) - 1))
	var data []byte
	pool, held, symbols := 0, 0, 0
	for _, symbol := range text {
		if value := bytes.IndexByte(alphabet, symbol); value >= 0 {
			symbols++
			if pool, held = pool<<width|value, held+width; held >= 8 {
				held -= 8
				data = append(data, byte(pool>>held))
			}
		}
	}
	return py.NewTuple(py.NewBytes(data), py.NewInt(symbols))
}

func init() {
	py.Register("_radix", func(m *py.Module) {
		m.Def("encode(data, alphabet, /)", encode)
		m.Def("decode(text, alphabet, /)", decode)
	})
}
