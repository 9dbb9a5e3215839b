// Package deflate is the module _deflate, behind zlib: RFC 1951, bare or in the wrapping of RFC 1950 or RFC 1952.
package deflate

import (
	"bytes"
	"hash/crc32"
	"math/bits"
	"slices"

	"joulebox/python/internal/packing"
	"joulebox/python/py"
)

type wrapping int

const (
	bare wrapping = iota
	zlib
	gzip
	either
)

const (
	minMatch, maxMatch          = 3, 258
	endOfBlock                  = 256
	literalCodes, distanceCodes = 286, 30
	stored, fixed, dynamic      = 0, 1, 2
)

var (
	lengthOrder    = []byte{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	fixedLiterals  = slices.Concat(bytes.Repeat([]byte{8}, 144), bytes.Repeat([]byte{9}, 112), bytes.Repeat([]byte{7}, 24), bytes.Repeat([]byte{8}, 8))
	fixedDistances = bytes.Repeat([]byte{5}, 32)
)

// Lengths and distances are coded like small floats: a code has the exponent and so many bits of the value, and extra
// bits have the rest.
const lengthPrecision, distancePrecision = 2, 1

func split(value, precision int) (code, extraBits int) {
	extraBits = max(bits.Len(uint(value))-1-precision, 0)
	return extraBits<<precision + value>>extraBits, extraBits
}

func join(code, precision int) (base, extraBits int) {
	extraBits = max(code>>precision-1, 0)
	return (code - extraBits<<precision) << extraBits, extraBits
}

func adler(sum uint32, data []byte) uint32 {
	const modulus = 65521
	low, high := uint64(sum&0xffff), uint64(sum>>16)
	for part := range slices.Chunk(data, 1<<20) {
		for _, b := range part {
			low += uint64(b)
			high += low
		}
		low, high = low%modulus, high%modulus
	}
	return uint32(high%modulus<<16 | low%modulus)
}

// A checksum is what a wrapping's trailer says of the data.
type checksum struct {
	wrapping
	sum, size uint32
}

func (c *checksum) begin(w wrapping) {
	if *c = (checksum{wrapping: w}); w == zlib {
		c.sum = 1
	}
}

func (c *checksum) add(data []byte) {
	if c.size += uint32(len(data)); c.wrapping == zlib {
		c.sum = adler(c.sum, data)
	} else if c.wrapping == gzip {
		c.sum = crc32.Update(c.sum, crc32.IEEETable, data)
	}
}

func init() {
	py.Register("_deflate", func(m *py.Module) {
		m.Def("adler32(data, value, /)", func(a []py.V) py.V { return py.I(int(adler(uint32(py.AsInt(a[1])), py.AsBytes(a[0])))) })
		m.Def("decoder(error, wrapping, window_bits, dictionary, /)", func(a []py.V) py.V {
			f := &inflater{windowBits: py.AsInt(a[2]), dictionary: a[3]}
			f.wrapping = wrapping(py.AsInt(a[1]))
			return &packing.Decoder{Format: f, Error: a[0].(*py.Type), History: 32 << 10}
		})
		m.Def("encoder(wrapping, window_bits, level, memory_level, strategy, dictionary, /)", func(a []py.V) py.V {
			return packing.NewEncoder(newDeflater(wrapping(py.AsInt(a[0])), py.AsInt(a[1]), py.AsInt(a[2]), py.AsInt(a[3]), py.AsInt(a[4]), py.AsBytes(a[5])))
		})
	})
}
