package deflate

import (
	"encoding/binary"
	"slices"

	"joulebox/python/internal/packing"
)

const (
	noFlush, partialFlush, syncFlush, fullFlush, finish, blockFlush = 0, 1, 2, 3, 4, 5
	filtered, huffmanOnly, runsOnly, fixedOnly                      = 1, 2, 3, 4
	// lookahead is what must be there after a position for its match not to depend on where the input was cut.
	lookahead  = maxMatch + minMatch + 1
	mostStored = 0xffff
)

// An effort says at what match length the search is cut to a quarter, is not tried at the next byte, and ends; and how
// many candidates it tries. The figures are zlib's for each level.
type effort struct{ good, lazy, nice, tries int }

var efforts = []effort{{}, {4, 4, 8, 4}, {4, 5, 16, 8}, {4, 6, 32, 32}, {4, 4, 16, 16}, {8, 16, 32, 32}, {8, 16, 128, 128},
	{8, 32, 128, 256}, {32, 128, 258, 1024}, {32, 258, 258, 4096}}

// deflater makes the choices that zlib makes, since programs print, compare and hash what they compress.
type deflater struct {
	checksum
	effort
	blockWriter
	level, strategy int
	mostTokens      int
	lastFlush       int

	// Positions are indices of data, of which 0 is never matched. at is the next to code, and those before hashed are
	// in the chains. data loses only whole windows, so that a position keeps its place in previous.
	data                   []byte
	at, hashed, blockStart int
	blockEnd               int
	latest, previous       []int32
	hashShift              int
	held                   token // what was found at the byte before at, if its length is not 0
}

func newDeflater(w wrapping, windowBits, level, memoryLevel, strategy int, dictionary []byte) *deflater {
	z := &deflater{effort: efforts[level], level: level, strategy: strategy, mostTokens: 1<<(memoryLevel+6) - 1,
		latest: make([]int32, 1<<(memoryLevel+7)), previous: make([]int32, 1<<windowBits), hashShift: (memoryLevel + 9) / 3}
	z.begin(w)
	z.data = slices.Clone(dictionary[max(len(dictionary)-len(z.previous), 0):])
	z.at, z.blockStart, z.blockEnd = len(z.data), len(z.data), len(z.data)
	if strategy >= huffmanOnly {
		level = 0
	}
	if w == gzip {
		z.out = []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, "4400000002"[level] - '0', 3}
	} else if w == zlib {
		head := (windowBits-8)<<12 | 8<<8 | int("0011112333"[level]-'0')<<6 | min(len(dictionary), 1)<<5
		if z.out = binary.BigEndian.AppendUint16(nil, uint16(head+31-head%31)); len(dictionary) > 0 {
			z.out = binary.BigEndian.AppendUint32(z.out, adler(1, dictionary))
		}
	}
	return z
}

func (z *deflater) Clone() packing.Encoder {
	twin := *z
	twin.data, twin.latest, twin.previous = slices.Clone(z.data), slices.Clone(z.latest), slices.Clone(z.previous)
	twin.out, twin.tokens = slices.Clone(z.out), slices.Clone(z.tokens)
	return &twin
}

// search gives the longest match at the current position, if it is longer than the given length.
func (z *deflater) search(best int) (found token) {
	data, at, mask := z.data, z.at, len(z.previous)-1
	for ; z.hashed <= at && z.hashed+minMatch <= len(data); z.hashed++ {
		three := data[z.hashed:][:minMatch]
		slot := &z.latest[(int(three[0])<<(2*z.hashShift)^int(three[1])<<z.hashShift^int(three[2]))&(len(z.latest)-1)]
		z.previous[z.hashed&mask], *slot = *slot, int32(z.hashed)
	}
	most, reach, tries := min(maxMatch, len(data)-at), len(z.previous)-lookahead, z.tries
	candidate := int(z.previous[at&mask])
	if best >= most || best >= z.lazy || candidate == 0 || at-candidate > reach {
		return found
	} else if best >= z.good {
		tries /= 4
	}
	for ; tries > 0; tries-- {
		if data[candidate+best] == data[at+best] && data[candidate+best-1] == data[at+best-1] {
			if length := packing.MatchLength(data, candidate, at, most); length > best {
				if best, found = length, (token{uint16(length), uint16(at - candidate)}); length >= min(z.nice, most) {
					break
				}
			}
		}
		if candidate = int(z.previous[candidate&mask]); candidate <= max(at-reach, 0) {
			break
		}
	}
	return found
}

// emit codes a match, or a literal if the match has no distance, and gives the position after it.
func (z *deflater) emit(t token) int {
	if t.distance == 0 {
		t.length = uint16(z.data[z.blockEnd])
		z.blockEnd++
	} else {
		z.blockEnd += int(t.length)
	}
	z.tokens = append(z.tokens, t)
	return z.blockEnd
}

func (z *deflater) endBlock(isLast bool) {
	z.writeBlock(z.data[z.blockStart:z.blockEnd], isLast, z.level == 0, z.strategy == fixedOnly)
	z.blockStart = z.blockEnd
}

func (z *deflater) advance() {
	var found token
	switch {
	case z.strategy == huffmanOnly:
	case z.strategy == runsOnly:
		if length := packing.MatchLength(z.data, max(z.at-1, 0), z.at, min(maxMatch, len(z.data)-z.at)); z.at > 0 && length >= minMatch {
			found = token{uint16(length), 1}
		}
	case z.level <= 3:
		if found = z.search(minMatch - 1); int(found.length) > z.lazy {
			z.hashed = z.at + int(found.length)
		}
	default:
		z.advanceLazily()
		return
	}
	z.at = z.emit(found)
}

// advanceLazily takes a match only if the next byte starts no longer one.
func (z *deflater) advanceLazily() {
	found := z.search(max(int(z.held.length), minMatch-1))
	if found.length == 0 || found.length <= 5 && z.strategy == filtered || found.length == minMatch && found.distance > 4096 {
		found = token{length: 1}
	}
	if z.held.distance != 0 && found.distance == 0 {
		z.at, z.held = z.emit(z.held), token{}
		return
	} else if z.held.length != 0 {
		z.emit(token{})
	}
	z.at, z.held = z.at+1, found
}

// code goes on until only so many bytes are left.
func (z *deflater) code(left int) {
	for z.level == 0 && z.at < len(z.data) {
		if z.blockEnd-z.blockStart == mostStored {
			z.endBlock(false)
		}
		z.at = min(len(z.data), z.blockStart+mostStored)
		z.blockEnd = z.at
	}
	for len(z.data)-z.at > left {
		if z.advance(); len(z.tokens) == z.mostTokens {
			z.endBlock(false)
		}
	}
}

func (z *deflater) slide() {
	window := len(z.previous)
	gone := (min(z.blockStart, z.at-window)) &^ (window - 1)
	if gone < 1<<20 {
		return
	}
	z.data = slices.Delete(z.data, 0, gone)
	z.at, z.hashed, z.blockStart, z.blockEnd = z.at-gone, z.hashed-gone, z.blockStart-gone, z.blockEnd-gone
	for _, positions := range [][]int32{z.latest, z.previous} {
		for i := range positions {
			positions[i] = max(positions[i]-int32(gone), 0)
		}
	}
}

func (z *deflater) flush(kind int) {
	if z.code(0); z.held.length != 0 {
		z.emit(token{})
	}
	if z.held = (token{}); kind == finish || z.blockEnd > z.blockStart {
		z.endBlock(kind == finish)
	}
	switch kind {
	case partialFlush:
		z.put(fixed<<1, 3+7)
	case fullFlush:
		clear(z.latest)
		z.data, z.at, z.hashed, z.blockStart, z.blockEnd = z.data[:0], 0, 0, 0, 0
		fallthrough
	case syncFlush:
		z.writeBlock(nil, false, true, false)
	case finish:
		if z.align(); z.wrapping == zlib {
			z.out = binary.BigEndian.AppendUint32(z.out, z.sum)
		} else if z.wrapping == gzip {
			z.out = binary.LittleEndian.AppendUint64(z.out, uint64(z.size)<<32|uint64(z.sum))
		}
	}
}

func (z *deflater) Encode(data []byte, flush int) []byte {
	z.add(data)
	for part := range slices.Chunk(data, 1<<20) {
		z.slide()
		z.data, z.lastFlush = append(z.data, part...), noFlush
		z.code(lookahead - 1)
	}
	if flush != noFlush && flush != z.lastFlush {
		z.flush(flush)
		z.lastFlush = flush
	}
	out := z.out
	z.out = nil
	return out
}
