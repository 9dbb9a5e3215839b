package xz

import (
	"encoding/binary"
	"slices"
)

// A direction is 1 or -1, in the arithmetic of 32 bits.
type direction = uint32

const forwards, backwards direction = 1, 1<<32 - 1

// A stage applies a filter that does not compress to a block, which may come in any pieces.
type stage struct {
	filter
	way      direction
	position int       // of held, in the block
	held     []byte    // what may be the start of an instruction
	plain    [256]byte // for delta, the last bytes by their position
	passed   []int     // for x86, the positions of the last opcodes that were left alone
}

// pass gives the bytes that are final. It may change data.
func (s *stage) pass(data []byte, isLast bool) []byte {
	if len(s.held) > 0 {
		data = append(s.held, data...)
	}
	var final int
	switch s.id {
	case delta:
		final = s.differences(data)
	case x86:
		final = s.nearCalls(data)
	default:
		final = s.branches(data)
	}
	if isLast {
		final = len(data)
	}
	s.held, s.position = slices.Clone(data[final:]), s.position+final
	return data[:final]
}

func (s *stage) differences(data []byte) int {
	for i, b := range data {
		at := s.position + i
		if data[i] -= byte(s.way) * s.plain[byte(at-s.parameter)]; s.way == backwards {
			b = data[i]
		}
		s.plain[byte(at)] = b
	}
	return len(data)
}

// nearCalls makes the targets of x86's near calls and jumps absolute. An opcode that was passed over within the last
// three bytes overlaps the operand, and the conversion must not make it look like one to convert.
func (s *stage) nearCalls(data []byte) (i int) {
	isNear := func(top byte) bool { return top == 0 || top == 0xff }
	for ; i+5 <= len(data); i++ {
		if data[i]&0xfe != 0xe8 {
			continue
		}
		here := s.position + i
		s.passed = slices.DeleteFunc(s.passed, func(at int) bool { return at < here-3 })
		if !isNear(data[i+4]) || len(s.passed) > 1 || len(s.passed) == 1 && isNear(data[s.passed[0]-s.position+4]) {
			s.passed = append(s.passed, here)
			continue
		}
		offset := s.way * uint32(s.parameter+here+5)
		target := order.Uint32(data[i+1:]) + offset
		if len(s.passed) == 1 {
			if shift := 24 - 8*(here-s.passed[0]); isNear(byte(target >> shift)) {
				target = target ^ (1<<(shift+8) - 1) + offset
			}
		}
		order.PutUint32(data[i+1:], uint32(int32(target<<7)>>7))
		i, s.passed = i+4, nil
	}
	return i
}

// A machine's instructions are aligned. convert makes the target of the one at an address absolute, if it is a call. A
// Thumb call's second half cannot be taken for a first.
type machine struct {
	alignment, width int
	convert          func(code []byte, address uint32, way direction)
}

var machines = map[int]machine{
	powerPC: {4, 4, convertPowerPC},
	ia64:    {16, 16, convertIA64},
	arm:     {4, 4, convertARM},
	thumb:   {2, 4, convertThumb},
	sparc:   {4, 4, convertSPARC},
	arm64:   {4, 4, convertARM64},
}

func (s *stage) branches(data []byte) (i int) {
	for m := machines[s.id]; i+m.width <= len(data); i += m.alignment {
		m.convert(data[i:], uint32(s.parameter+s.position+i), s.way)
	}
	return i
}

func convertPowerPC(code []byte, address uint32, way direction) {
	if word := binary.BigEndian.Uint32(code); word&0xfc000003 == 0x48000001 {
		binary.BigEndian.PutUint32(code, 0x48000001|(word+way*address)&0x03fffffc)
	}
}

func convertARM(code []byte, address uint32, way direction) {
	if word := order.Uint32(code); word>>24 == 0xeb {
		order.PutUint32(code, 0xeb000000|(word+way*(address/4+2))&0x00ffffff)
	}
}

func convertThumb(code []byte, address uint32, way direction) {
	if word := order.Uint32(code); word&0xf800f800 == 0xf800f000 {
		target := (word&0x7ff<<11 | word>>16&0x7ff) + way*(address/2+2)
		order.PutUint32(code, 0xf800f000|target>>11&0x7ff|target&0x7ff<<16)
	}
}

func convertSPARC(code []byte, address uint32, way direction) {
	if word := binary.BigEndian.Uint32(code); word>>22 == 0x100 || word>>22 == 0x1ff {
		target := int32(word+way*(address/4)) << 9 >> 9
		binary.BigEndian.PutUint32(code, 0x40000000|uint32(target)&0x3fffffff)
	}
}

// convertARM64 also converts ADRP, where its page is within 512 MiB.
func convertARM64(code []byte, address uint32, way direction) {
	word := order.Uint32(code)
	if word>>26 == 0x25 {
		order.PutUint32(code, 0x94000000|(word+way*(address/4))&0x03ffffff)
	} else if page := word>>29&3 | word>>3&0x1ffffc; word&0x9f000000 == 0x90000000 && (page+0x20000)&0x1c0000 == 0 {
		page = uint32(int32(page+way*(address>>12)) << 14 >> 14)
		order.PutUint32(code, word&0x9000001f|page&3<<29|page&0x1ffffc<<3)
	}
}

// convertIA64 takes a bundle: five bits of template, which say how many of the last slots are branches, and three slots
// of 41 bits.
func convertIA64(code []byte, address uint32, way direction) {
	const branchSlots, field = "0000000012031010", 1<<36 | 0xfffff<<13
	for slot := 3 - int(branchSlots[code[0]&0x1f/2]-'0'); slot < 3; slot++ {
		first := 5 + 41*slot
		at := min(first/8, 8)
		word, shift := order.Uint64(code[at:]), first-8*at
		if instruction := word >> shift; instruction>>37&0xf == 5 && instruction>>9&7 == 0 {
			target := uint64(uint32(instruction>>13&0xfffff|instruction>>36&1<<20) + way*(address/16))
			order.PutUint64(code[at:], word&^(field<<shift)|(target&0xfffff<<13|target>>20&1<<36)<<shift)
		}
	}
}
