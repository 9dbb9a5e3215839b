// Package bzip is the module _bzip, behind _bz2. A block of bzip2 is runs of bytes, in the order of their sorted
// rotations, as ranks in a list of recent bytes, in prefix codes that may change every 50 symbols.
package bzip

import (
	"math/bits"

	"joulebox/python/internal/packing"
	"joulebox/python/py"
)

const (
	blockMagic, endMagic = 0x314159265359, 0x177245385090
	levelSize            = 100_000
	groupSize            = 50
)

var crcTable [256]uint32

// update extends a CRC-32 whose bits go highest first.
func update(crc uint32, data ...byte) uint32 {
	crc = ^crc
	for _, b := range data {
		crc = crc<<8 ^ crcTable[byte(crc>>24)^b]
	}
	return ^crc
}

// promote moves an item to the front, and gives it.
func promote(list []byte, rank int) byte {
	item := list[rank]
	copy(list[1:], list[:rank])
	list[0] = item
	return item
}

type decoder struct {
	blockSize       int
	total, expected uint32

	tables            []*packing.Table // nil between blocks
	selectors, recent []byte
	symbols           int
	origin            int
	run, runWeight    int
	block             []byte
}

func require(holds bool) {
	if !holds {
		panic(packing.Corrupt("Invalid data stream"))
	}
}

func (f *decoder) Step(d *packing.Decoder) {
	if f.blockSize == 0 {
		for _, letter := range "BZh" {
			require(d.High(8) == int(letter))
		}
		level := d.High(8) - '0'
		require(1 <= level && level <= 9)
		f.blockSize = level * levelSize
	} else if f.tables != nil {
		f.readSymbols(d)
		f.finishBlock(d)
	} else if magic := d.High(48); magic == endMagic {
		require(uint32(d.High(32)) == f.total)
		d.Bytes(0)
		d.Done = true
	} else {
		require(magic == blockMagic)
		f.beginBlock(d)
	}
}

func (f *decoder) beginBlock(d *packing.Decoder) {
	f.expected = uint32(d.High(32))
	require(d.High(1) == 0) // no compressor has randomised a block since 1999
	f.origin, f.recent, f.symbols, f.run, f.runWeight, f.block = d.High(24), nil, 0, 0, 1, f.block[:0]
	rows := d.High(16)
	for b := range 256 {
		if rows<<(b/16)&0x8000 != 0 && d.High(1) == 1 {
			f.recent = append(f.recent, byte(b))
		}
	}
	tables, order := make([]*packing.Table, d.High(3)), []byte{0, 1, 2, 3, 4, 5}
	require(len(f.recent) > 0 && 2 <= len(tables) && len(tables) <= len(order))
	f.selectors = make([]byte, d.High(15))
	for i := range f.selectors {
		rank := 0
		for ; d.High(1) == 1; rank++ {
			require(rank+1 < len(tables))
		}
		f.selectors[i] = promote(order, rank)
	}
	for i := range tables {
		lengths, length := make([]byte, len(f.recent)+2), d.High(5)
		for symbol := range lengths {
			for require(1 <= length && length <= 20); d.High(1) == 1; require(1 <= length && length <= 20) {
				length += 1 - 2*d.High(1)
			}
			lengths[symbol] = byte(length)
		}
		tables[i] = packing.NewTable(lengths)
	}
	f.tables = tables
}

func (f *decoder) readSymbols(d *packing.Decoder) {
	for ; ; d.Commit() {
		require(f.symbols/groupSize < len(f.selectors))
		symbol := f.tables[f.selectors[f.symbols/groupSize]].Decode(d, bits.Reverse64(d.PeekHigh()))
		require(symbol >= 0)
		if f.symbols++; symbol < 2 {
			f.run, f.runWeight = f.run+f.runWeight<<symbol, 2*f.runWeight
			require(len(f.block)+f.run <= f.blockSize)
			continue
		}
		for f.runWeight = 1; f.run > 0; f.run-- {
			f.block = append(f.block, f.recent[0])
		}
		if symbol > len(f.recent) {
			return
		}
		f.block = append(f.block, promote(f.recent, symbol-1))
		require(len(f.block) <= f.blockSize)
	}
}

func (f *decoder) finishBlock(d *packing.Decoder) {
	require(f.origin < len(f.block))
	var places [257]int
	for _, b := range f.block {
		places[int(b)+1]++
	}
	for b := range 256 {
		places[b+1] += places[b]
	}
	// Each link has the next one above its own byte.
	links := make([]uint32, len(f.block))
	for i, b := range f.block {
		links[places[b]] = uint32(i)<<8 | uint32(b)
		places[b]++
	}
	start, link, same, last := len(d.Out), uint32(f.origin)<<8, 0, byte(0)
	for range links {
		link = links[link>>8]
		if b := byte(link); same == 4 {
			d.Out, same = packing.Repeat(d.Out, 1, int(b)), 0
		} else if d.Out = append(d.Out, b); b == last {
			same++
		} else {
			same, last = 1, b
		}
	}
	require(update(0, d.Out[start:]...) == f.expected)
	f.total, f.tables = bits.RotateLeft32(f.total, 1)^f.expected, nil
}

func init() {
	py.Register("_bzip", func(m *py.Module) {
		for b := range crcTable {
			crc := uint32(b) << 24
			for range 8 {
				crc = crc<<1 ^ 0x04c11db7*(crc>>31)
			}
			crcTable[b] = crc
		}
		m.Def("decoder()", func([]py.V) py.V { return &packing.Decoder{Format: &decoder{}, Error: py.OSError} })
		m.Def("encoder(level, /)", func(a []py.V) py.V {
			level := py.AsInt(a[0])
			return packing.NewEncoder(&encoder{blockSize: level*levelSize - 19, out: []byte{'B', 'Z', 'h', byte('0' + level)}})
		})
	})
}
