package deflate

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"joulebox/python/internal/packing"
	"joulebox/python/py"
)

type stage int

const (
	atHeader stage = iota
	atBlock
	inStored
	inCoded
	atTrailer
)

type inflater struct {
	checksum
	stage
	windowBits          int
	dictionary          py.V
	isLast              bool
	storedLeft          int
	literals, distances *packing.Table
}

func (f *inflater) Clone() packing.Format { twin := *f; return &twin }

func require(holds bool, problem string) {
	if !holds {
		panic(packing.Corrupt("Error -3 while decompressing data: " + problem))
	}
}

func (f *inflater) Step(d *packing.Decoder) {
	start := len(d.Out)
	switch f.stage {
	case atHeader:
		f.header(d)
	case atBlock:
		f.block(d)
	case inStored:
		part := d.Bytes(min(f.storedLeft, max(min(d.Available(), 256), 1)))
		d.Out, f.storedLeft = append(d.Out, part...), f.storedLeft-len(part)
		if f.add(part); f.storedLeft == 0 {
			f.endBlock()
		}
	case inCoded:
		defer func() { f.add(d.Out[start:]) }()
		f.symbols(d)
	case atTrailer:
		if d.Bytes(0); f.wrapping == zlib {
			require(uint32(d.High(32)) == f.sum, "incorrect data check")
		} else if f.wrapping == gzip {
			require(uint32(d.Low(32)) == f.sum, "incorrect data check")
			require(uint32(d.Low(32)) == f.size, "incorrect length check")
		}
		d.Done = true
	}
}

func (f *inflater) header(d *packing.Decoder) {
	found, presets := bare, f.wrapping == bare && f.dictionary != py.None
	if f.wrapping != bare {
		head := d.High(16)
		if found = zlib; head == 0x1f8b && f.wrapping != zlib {
			found = gzip
			skipGzipHeader(d)
		} else {
			require(f.wrapping != gzip && head%31 == 0, "incorrect header check")
			require(head>>8&15 == 8, "unknown compression method")
			require(head>>12+8 <= f.windowBits, "invalid window size")
			if presets = head&0x20 != 0; presets {
				wanted := uint32(d.High(32))
				if f.dictionary == py.None {
					panic(packing.Corrupt("Error 2 while decompressing data"))
				} else if adler(1, py.AsBytes(f.dictionary)) != wanted {
					panic(packing.Corrupt("Error -3 while setting zdict: invalid input data"))
				}
			}
		}
	}
	if presets {
		d.Out = slices.Clone(py.AsBytes(f.dictionary))
		d.Sent = len(d.Out)
	}
	f.begin(found)
	f.stage = atBlock
}

func skipGzipHeader(d *packing.Decoder) {
	const hasChecksum, hasExtra, hasName, hasComment = 2, 4, 8, 16
	require(d.Low(8) == 8, "unknown compression method")
	flags := d.Low(8)
	require(flags < 32, "unknown header flags set")
	if d.Bytes(6); flags&hasExtra != 0 {
		d.Bytes(d.Low(16))
	}
	for _, text := range []int{hasName, hasComment} {
		for flags&text != 0 && d.Low(8) != 0 {
		}
	}
	if sum := crc32.ChecksumIEEE(d.In[:d.Bit/8]); flags&hasChecksum != 0 {
		require(binary.LittleEndian.Uint16(d.Bytes(2)) == uint16(sum), "header crc mismatch")
	}
}

func (f *inflater) endBlock() {
	if f.stage = atBlock; f.isLast {
		f.stage = atTrailer
	}
}

var fixedTables [2]*packing.Table

func (f *inflater) block(d *packing.Decoder) {
	f.isLast = d.Low(1) == 1
	switch kind := d.Low(2); kind {
	case stored:
		d.Bytes(0)
		f.storedLeft = d.Low(16)
		require(d.Low(16) == f.storedLeft^0xffff, "invalid stored block lengths")
		f.stage = inStored
	case fixed:
		if fixedTables[0] == nil {
			fixedTables = [2]*packing.Table{packing.NewTable(fixedLiterals), packing.NewTable(fixedDistances)}
		}
		f.literals, f.distances, f.stage = fixedTables[0], fixedTables[1], inCoded
	default:
		require(kind == dynamic, "invalid block type")
		f.readTables(d)
		f.stage = inCoded
	}
}

func (f *inflater) readTables(d *packing.Decoder) {
	literals, distances, count := d.Low(5)+257, d.Low(5)+1, d.Low(4)+4
	require(literals <= literalCodes && distances <= distanceCodes, "too many length or distance symbols")
	lengths := make([]byte, len(lengthOrder), literals+distances)
	for _, symbol := range lengthOrder[:count] {
		lengths[symbol] = byte(d.Low(3))
	}
	table := packing.NewTable(lengths)
	require(table.Spare == 0, "invalid code lengths set")
	for lengths = lengths[:0]; len(lengths) < literals+distances; {
		length, times := table.Decode(d, d.PeekLow()), 1
		switch length {
		case 16:
			require(len(lengths) > 0, "invalid bit length repeat")
			length, times = int(lengths[len(lengths)-1]), 3+d.Low(2)
		case 17:
			length, times = 0, 3+d.Low(3)
		case 18:
			length, times = 0, 11+d.Low(7)
		}
		require(len(lengths)+times <= literals+distances, "invalid bit length repeat")
		for range times {
			lengths = append(lengths, byte(length))
		}
	}
	require(lengths[endOfBlock] > 0, "invalid code -- missing end-of-block")
	f.literals, f.distances = packing.NewTable(lengths[:literals]), packing.NewTable(lengths[literals:])
	usable := func(t *packing.Table) bool { return t.Spare == 0 || t.Spare > 0 && t.Longest <= 1 }
	require(usable(f.literals), "invalid literal/lengths set")
	require(usable(f.distances), "invalid distances set")
}

func (f *inflater) symbols(d *packing.Decoder) {
	for ; !d.Full(); d.Commit() {
		symbol := f.literals.Decode(d, d.PeekLow())
		if uint(symbol) < endOfBlock {
			d.Out = append(d.Out, byte(symbol))
			continue
		} else if symbol == endOfBlock {
			f.endBlock()
			return
		}
		require(uint(symbol) < literalCodes, "invalid literal/length code")
		length := maxMatch
		if base, extra := join(symbol-endOfBlock-1, lengthPrecision); symbol < literalCodes-1 {
			length = minMatch + base + d.Low(extra)
		}
		symbol = f.distances.Decode(d, d.PeekLow())
		require(uint(symbol) < distanceCodes, "invalid distance code")
		base, extra := join(symbol, distancePrecision)
		distance := 1 + base + d.Low(extra)
		require(distance <= len(d.Out), "invalid distance too far back")
		d.Out = packing.Repeat(d.Out, distance, length)
	}
}
