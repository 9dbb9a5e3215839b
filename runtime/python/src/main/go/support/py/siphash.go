package py

import (
	"encoding/binary"
	"math/bits"
	"os"
	"slices"
	"strconv"
)

// With a number in PYTHONHASHSEED, CPython's hashes of text are the same in every run, so a program may count on them.
// They are SipHash-1-3, under a key that the number gives.
var sipKey, isSeeded = readHashSeed()

func readHashSeed() (key [2]uint64, ok bool) {
	seed, err := strconv.ParseUint(os.Getenv("PYTHONHASHSEED"), 10, 32)
	for i, state := 0, uint32(seed); i < 16 && seed != 0; i++ {
		state = state*214013 + 2531011
		key[i/8] |= uint64(state>>16&0xff) << (i % 8 * 8)
	}
	return key, err == nil
}

// fixedWidth gives text as CPython stores it: in one, two or four bytes for each character, as the highest needs.
func fixedWidth(s *Str) string {
	if s.IsASCII() {
		return s.S
	}
	runes := s.Runes()
	highest := slices.Max(runes)
	width := 1 << (boolToInt(highest > 0xff) + boolToInt(highest > 0xffff))
	var out []byte
	for _, r := range runes {
		out = binary.LittleEndian.AppendUint32(out, uint32(r))[:len(out)+width]
	}
	return frozen(out)
}

func sipHash(s string) uint64 {
	a, b := sipKey[0]^0x736f6d6570736575, sipKey[1]^0x646f72616e646f6d
	c, d := sipKey[0]^0x6c7967656e657261, sipKey[1]^0x7465646279746573
	round := func() {
		a, c = a+b, c+d
		b, d = bits.RotateLeft64(b, 13)^a, bits.RotateLeft64(d, 16)^c
		a, c = bits.RotateLeft64(a, 32)+d, c+b
		b, d = bits.RotateLeft64(b, 17)^c, bits.RotateLeft64(d, 21)^a
		c = bits.RotateLeft64(c, 32)
	}
	for at := 0; at <= len(s); at += 8 {
		var block [8]byte
		if copy(block[:], s[at:]) < len(block) {
			block[7] = byte(len(s))
		}
		word := binary.LittleEndian.Uint64(block[:])
		d ^= word
		round()
		a ^= word
	}
	c ^= 0xff
	round()
	round()
	round()
	return a ^ b ^ c ^ d
}
