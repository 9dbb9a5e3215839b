package xz

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"joulebox/python/internal/packing"
)

const (
	unsupported = packing.Corrupt("Invalid or unsupported options")
	// A packet takes at most so many bytes.
	mostPacketBytes = 32
	unknownSize     = -1
)

func require(holds bool) {
	if !holds {
		panic(packing.Corrupt("Corrupt input data"))
	}
}

// unpacker decodes LZMA or LZMA2 into fresh, from which its container takes the bytes.
type unpacker struct {
	model
	coder           rangeCoder
	history, fresh  []byte
	window          int
	position, size  int
	chunked         bool
	started, usable bool // the first bytes have been read; a chunk has given properties
	stored          bool // the chunk is not coded
	end             int  // the offset at which the chunk's input ends
	done            bool
}

func (u *unpacker) step(d *packing.Decoder) {
	if len(u.history) > 2*u.window+1<<16 {
		u.history = slices.Delete(u.history, 0, len(u.history)-u.window)
	}
	switch {
	case u.chunked && u.position >= u.size:
		u.beginChunk(d)
	case !u.started:
		u.coder.beginDecoding(d)
		u.started = true
	case u.position == u.size:
		u.done = true
	case u.stored:
		data := d.Bytes(min(max(d.Available(), 1), u.size-u.position))
		u.history, u.fresh, u.position = append(u.history, data...), append(u.fresh, data...), u.position+len(data)
	default:
		u.packets(d)
	}
}

func (u *unpacker) packets(d *packing.Decoder) {
	start := len(u.history)
	defer func() { u.fresh = append(u.fresh, u.history[start:]...) }()
	for ; !u.done && u.position != u.size && len(u.history)-start < 1<<16; d.Commit() {
		if d.Available() < mostPacketBytes {
			u.tryPacket()
		} else {
			u.packet()
		}
		require(!u.chunked || d.Offset() <= u.end)
	}
}

func (u *unpacker) packet() {
	p := u.code(&u.coder, u.history, u.position, packet{})
	if p.distance == endMarker {
		require(u.size == unknownSize)
		u.done = true
		return
	}
	require(p.distance <= min(len(u.history), u.window) && (u.size == unknownSize || u.position+p.length <= u.size))
	if u.position += p.length; p.distance == 0 {
		u.history = append(u.history, byte(p.literal))
	} else {
		u.history = packing.Repeat(u.history, p.distance, p.length)
	}
}

func (u *unpacker) tryPacket() {
	before, whole := u.coder, false
	u.coder.careful = true
	defer func() {
		if !whole {
			for _, c := range slices.Backward(u.coder.undo) {
				*c.place = c.was
			}
			u.coder = before
		}
		u.coder.careful, u.coder.undo = false, nil
	}()
	u.packet()
	whole = true
}

// beginChunk reads the head of a chunk of LZMA2. Its first byte says whether it is coded, and what is reset before it.
func (u *unpacker) beginChunk(d *packing.Decoder) {
	require(!u.started || d.Offset() == u.end && u.coder.code == 0)
	control := d.High(8)
	if u.done = control == 0; u.done {
		return
	}
	isCoded, resetsHistory := control >= 0x80, control == 1 || control >= 0xe0
	require((isCoded || control <= 2) && (u.started || resetsHistory))
	usable := control >= 0xc0 || u.usable && !resetsHistory
	size, given := d.High(16)+1, u.properties
	end := d.Offset() + size
	if isCoded {
		require(usable)
		packed := d.High(16) + 1
		if control >= 0xc0 {
			given = propertiesOf(d.High(8))
		}
		size, end = size+control&0x1f<<16, d.Offset()+packed
		u.coder.beginDecoding(d)
	}
	if resetsHistory {
		u.history, u.position = u.history[:0], 0
	}
	if control >= 0xa0 {
		u.model = model{properties: given}
	}
	u.started, u.usable, u.stored, u.size, u.end = true, usable, !isCoded, u.position+size, end
}

// packer finds matches in chains of places whose next four bytes hash alike, and prefers a recent distance.
type packer struct {
	model
	data             []byte
	latest, previous []int32 // places plus one
	at, hashed       int
	window, tries    int
}

func newPacker(data []byte, f filter) *packer {
	return &packer{model: model{properties: f.properties}, data: data, window: f.window, tries: f.tries,
		latest: make([]int32, 1<<min(bits.Len(uint(len(data))), 20)), previous: make([]int32, len(data))}
}

// gain estimates the bits that a packet saves.
func (p *packer) gain(match packet) int {
	if match.distance == 0 {
		return 0
	} else if slices.Contains(p.recent[:], match.distance-1) {
		return 5*match.length - 6
	}
	return 5*match.length - 7 - bits.Len(uint(match.distance))
}

func (p *packer) search(at int) packet {
	for ; p.hashed <= at && p.hashed+4 <= len(p.data); p.hashed++ {
		slot := &p.latest[int(binary.LittleEndian.Uint32(p.data[p.hashed:])*0x9e3779b1>>12)&(len(p.latest)-1)]
		p.previous[p.hashed], *slot = *slot, int32(p.hashed+1)
	}
	best, most := packet{length: 1, literal: int(p.data[at])}, min(maxMatch, len(p.data)-at)
	consider := func(distance int) {
		match := packet{length: packing.MatchLength(p.data, at-distance, at, most), distance: distance}
		if match.length >= minMatch && p.gain(match) > p.gain(best) {
			best = match
		}
	}
	for _, recent := range p.recent {
		if recent < at {
			consider(recent + 1)
		}
	}
	place := int(p.previous[at]) - 1
	for tries := p.tries; tries > 0 && place >= 0 && at-place <= p.window && best.length < most; tries-- {
		if p.data[place+best.length] == p.data[at+best.length] {
			consider(at - place)
		}
		place = int(p.previous[place]) - 1
	}
	return best
}

func (p *packer) advance(c *rangeCoder) {
	best := p.search(p.at)
	if best.distance > 0 && best.length < 32 && p.gain(p.search(p.at+1)) > p.gain(best)+3 {
		best = packet{length: 1, literal: int(p.data[p.at])}
	}
	p.code(c, p.data[:p.at], p.at, best)
	p.at += best.length
}

func (p *packer) packWhole() []byte {
	var c rangeCoder
	for c.beginEncoding(); p.at < len(p.data); {
		p.advance(&c)
	}
	p.code(&c, p.data, p.at, packet{length: minMatch, distance: endMarker})
	return c.finishEncoding()
}

func (p *packer) packChunks() (out []byte) {
	const resetsState, resetsProperties, resetsAll = 0xa0, 0xc0, 0xe0
	for control := resetsAll; p.at < len(p.data); {
		var c rangeCoder
		start := p.at
		for c.beginEncoding(); p.at < len(p.data) && p.at-start < 2<<20-maxMatch && len(c.out) < 60<<10; {
			p.advance(&c)
		}
		packed, size := c.finishEncoding(), p.at-start
		if len(packed) >= size {
			out = binary.BigEndian.AppendUint16(append(out, byte(1+min(start, 1))), uint16(size-1))
			out = append(out, p.data[start:p.at]...)
			control, p.model = min(max(control, resetsState), resetsProperties), model{properties: p.properties}
			continue
		}
		out = binary.BigEndian.AppendUint32(append(out, byte(control|(size-1)>>16)), uint32((size-1)<<16|(len(packed)-1)))
		if control >= resetsProperties {
			out = append(out, p.properties.byte())
		}
		out, control = append(out, packed...), 0x80
	}
	return append(out, 0)
}
