// Package xz is the module _xz, behind _lzma: LZMA, its framing in chunks as LZMA2, and the containers .xz and .lzma.
package xz

import (
	"math/bits"

	"joulebox/python/internal/packing"
)

const (
	minMatch, maxMatch = 2, 273
	endMarker          = 1 << 32 // as a distance
	half               = 1 << 10 // of a probability
)

// A chance is the probability that a bit is 0, less a half, so that a new model is all zeros.
type chance int16

// rangeCoder goes either way. Each method takes the value to encode, which decoding ignores, and gives the value.
type rangeCoder struct {
	width, code uint32
	in          *packing.Decoder // nil to encode
	// undo has the changes to take back if the input ends within a packet. It is kept only near that end.
	undo    []change
	careful bool

	low uint64
	out []byte
}

type change struct {
	place *chance
	was   chance
}

func (c *rangeCoder) beginDecoding(d *packing.Decoder) {
	require(d.High(8) == 0)
	*c = rangeCoder{width: 1<<32 - 1, code: uint32(d.High(32)), in: d}
}

func (c *rangeCoder) beginEncoding() { *c = rangeCoder{width: 1<<32 - 1, out: []byte{0}} }

func (c *rangeCoder) shift() {
	if c.width <<= 8; c.in != nil {
		c.code = c.code<<8 | uint32(c.in.High(8))
		return
	}
	for i, carry := len(c.out)-1, c.low>>32 != 0; carry; i-- {
		c.out[i]++
		carry = c.out[i] == 0
	}
	c.out, c.low = append(c.out, byte(c.low>>24)), c.low&(1<<24-1)<<8
}

func (c *rangeCoder) finishEncoding() []byte {
	for range 4 {
		c.shift()
	}
	return c.out
}

func (c *rangeCoder) bit(p *chance, bit int) int {
	if c.careful {
		c.undo = append(c.undo, change{p, *p})
	}
	bound := c.width >> 11 * uint32(*p+half)
	if c.in != nil {
		if bit = 0; c.code >= bound {
			bit = 1
		}
	}
	if bit == 0 {
		c.width, *p = bound, *p+(half-*p)>>5
	} else {
		c.width, c.code, c.low, *p = c.width-bound, c.code-bound, c.low+uint64(bound), *p-(half+*p)>>5
	}
	if c.width < 1<<24 {
		c.shift()
	}
	return bit
}

func (c *rangeCoder) flag(p *chance, set bool) bool {
	if set {
		return c.bit(p, 1) == 1
	}
	return c.bit(p, 0) == 1
}

func (c *rangeCoder) plain(count, value int) (result int) {
	for count--; count >= 0; count-- {
		c.width >>= 1
		if result <<= 1; c.in != nil && c.code >= c.width || c.in == nil && value>>count&1 == 1 {
			c.code, c.low, result = c.code-c.width, c.low+uint64(c.width), result|1
		}
		if c.width < 1<<24 {
			c.shift()
		}
	}
	return result
}

func (c *rangeCoder) tree(chances []chance, count, value int) int {
	node := 1
	for i := count - 1; i >= 0; i-- {
		node = node<<1 | c.bit(&chances[node], value>>i&1)
	}
	return node - 1<<count
}

func (c *rangeCoder) reversedTree(chances []chance, count, value int) int {
	reverse := func(n int) int { return int(bits.Reverse8(uint8(n)) >> (8 - count)) }
	return reverse(c.tree(chances, count, reverse(value)))
}

type lengthModel struct {
	longer, longest chance
	short, middle   [16][8]chance
	long            [256]chance
}

func (m *lengthModel) code(c *rangeCoder, phase, length int) int {
	if length -= minMatch; !c.flag(&m.longer, length >= 8) {
		return minMatch + c.tree(m.short[phase][:], 3, length)
	} else if !c.flag(&m.longest, length >= 16) {
		return minMatch + 8 + c.tree(m.middle[phase][:], 3, length-8)
	}
	return minMatch + 16 + c.tree(m.long[:], 8, length-16)
}

// properties are the bits of context: of the last byte for a literal, and of the position for a literal and a packet.
type properties struct{ lc, lp, pb int }

func propertiesOf(b int) properties {
	p := properties{b % 9, b / 9 % 5, b / 45}
	if p.pb > 4 || p.lc+p.lp > 4 {
		panic(unsupported)
	}
	return p
}

func (p properties) byte() byte { return byte((p.pb*5+p.lp)*9 + p.lc) }

// memory is what the model keeps of the last packets: their kinds, and their distances less one.
type memory struct {
	state  int
	recent [4]int
}

type model struct {
	properties
	memory
	literals               [16][0x300]chance
	isMatch, isLong        [12][16]chance
	isRepeat               [12]chance
	isOlder                [3][12]chance
	slots                  [4][64]chance
	near                   [14][32]chance
	aligned                [16]chance
	lengths, repeatLengths lengthModel
}

// A packet is a match, or with no distance a literal.
type packet struct{ length, distance, literal int }

// code codes the packet that follows history, which is position bytes into the stream.
func (m *model) code(c *rangeCoder, history []byte, position int, p packet) packet {
	state, phase := m.state, position&(1<<m.pb-1)
	if !c.flag(&m.isMatch[state][phase], p.distance > 0) {
		p = packet{length: 1, literal: m.literal(c, history, position, p.literal)}
		m.state = int("000012345645"[state] - '0')
		return p
	}
	then := func(afterLiteral, afterMatch int) int {
		if state < 7 {
			return afterLiteral
		}
		return afterMatch
	}
	wanted, rank := 0, 0
	for wanted < 4 && m.recent[wanted] != p.distance-1 {
		wanted++
	}
	if !c.flag(&m.isRepeat[state], wanted < 4) {
		p.length = m.lengths.code(c, phase, p.length)
		p.distance = m.distance(c, p.length, max(p.distance-1, 0)) + 1
		m.memory = memory{then(7, 10), [4]int{p.distance - 1, m.recent[0], m.recent[1], m.recent[2]}}
		return p
	}
	for rank < 3 && c.flag(&m.isOlder[rank][state], wanted > rank) {
		rank++
	}
	if p.distance = m.recent[rank] + 1; rank == 0 && !c.flag(&m.isLong[state][phase], p.length > 1) {
		p.length, m.state = 1, then(9, 11)
		return p
	}
	p.length = m.repeatLengths.code(c, phase, p.length)
	copy(m.recent[1:], m.recent[:rank])
	m.state, m.recent[0] = then(8, 11), p.distance-1
	return p
}

func (m *model) literal(c *rangeCoder, history []byte, position, value int) int {
	context := position & (1<<m.lp - 1) << m.lc
	if len(history) > 0 {
		context |= int(history[len(history)-1]) >> (8 - m.lc)
	}
	// After a match, the byte that would have extended it guides the bits until one differs.
	chances, node, guided, guide := &m.literals[context], 1, m.state >= 7, 0
	if guided {
		require(m.recent[0] < len(history))
		guide = int(history[len(history)-1-m.recent[0]])
	}
	for i := 7; i >= 0; i-- {
		at, expected := node, guide>>i&1
		if guided {
			at += 0x100 << expected
		}
		bit := c.bit(&chances[at], value>>i&1)
		node, guided = node<<1|bit, guided && bit == expected
	}
	return node & 0xff
}

func (m *model) distance(c *rangeCoder, length, value int) int {
	extra := max(bits.Len(uint(value))-2, 0)
	slot := c.tree(m.slots[min(length-minMatch, 3)][:], 6, 2*extra+value>>extra)
	if slot < 4 {
		return slot
	}
	extra = slot/2 - 1
	base := (2 | slot&1) << extra
	if value -= base; slot < len(m.near) {
		return base + c.reversedTree(m.near[slot][:], extra, value)
	}
	base += c.plain(extra-4, value>>4) << 4
	return base + c.reversedTree(m.aligned[:], 4, value&15)
}
