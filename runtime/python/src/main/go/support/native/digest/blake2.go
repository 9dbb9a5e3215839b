package digest

import "encoding/binary"

// blake2 is BLAKE2b or BLAKE2s (RFC 7693). They differ in the size of a word, which here always has 64 bits of room.
type blake2 struct {
	word, size int // in bytes
	state      [8]uint64
	block      [128]byte
	filled     int
	total      uint64
}

// BLAKE2s starts from the upper halves of these.
var blakeStart = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

// blakeOrder has the order of the message words in each round, a hex digit for each.
var blakeOrder = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

// newBlake2 takes the parameter block, whose length tells the variant.
func newBlake2(parameters []byte) *blake2 {
	b := &blake2{word: len(parameters) / 8, size: int(parameters[0])}
	for i := range b.state {
		b.state[i] = blakeStart[i]>>(64-8*b.word) ^ b.load(parameters, i)
	}
	return b
}

func (b *blake2) load(data []byte, i int) uint64 {
	if b.word == 4 {
		return uint64(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return binary.LittleEndian.Uint64(data[8*i:])
}

func (b *blake2) compress(last bool) {
	bits, rounds, turns := 8*b.word, 12, [4]int{32, 24, 16, 63}
	if b.word == 4 {
		rounds, turns = 10, [4]int{16, 12, 8, 7}
	}
	mask := ^uint64(0) >> (64 - bits)
	var v [16]uint64
	for i := range 8 {
		v[i], v[i+8] = b.state[i], blakeStart[i]>>(64-bits)
	}
	b.total += uint64(b.filled)
	v[12] ^= b.total & mask
	v[13] ^= b.total >> bits
	if last {
		v[14] ^= mask
	}
	rotate := func(x uint64, n int) uint64 { return (x>>n | x<<(bits-n)) & mask }
	for round := range rounds {
		for step := range 16 {
			// The first eight steps mix the columns, two to each, and the others the diagonals.
			column, slant, half := step/2%4, step/8, step%2
			p, q, r, s := &v[column], &v[4+(column+slant)%4], &v[8+(column+2*slant)%4], &v[12+(column+3*slant)%4]
			*p = (*p + *q + b.load(b.block[:], int(blakeOrder[round%10]>>(60-4*step)&15))) & mask
			*s = rotate(*s^*p, turns[2*half])
			*r = (*r + *s) & mask
			*q = rotate(*q^*r, turns[2*half+1])
		}
	}
	for i := range b.state {
		b.state[i] ^= v[i] ^ v[i+8]
	}
	b.block, b.filled = [128]byte{}, 0
}

func (b *blake2) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if b.filled == b.BlockSize() {
			b.compress(false)
		}
		count := copy(b.block[b.filled:b.BlockSize()], rest)
		b.filled, rest = b.filled+count, rest[count:]
	}
	return len(data), nil
}

func (b *blake2) Sum(prefix []byte) []byte {
	final := *b
	final.compress(true)
	for i := range b.size {
		prefix = append(prefix, byte(final.state[i/b.word]>>(8*(i%b.word))))
	}
	return prefix
}

func (b *blake2) Size() int { return b.size }

func (b *blake2) BlockSize() int { return 16 * b.word }
