package xz

import (
	"encoding/binary"
	"slices"
)

const (
	lzma1, lzma2             = 0x4000000000000001, 0x21
	delta, x86, powerPC, arm = 3, 4, 5, 7
)

// A branch is the call instruction of a machine with words of four bytes: the bits that tell it, and its target's field.
type branch struct {
	order                     binary.ByteOrder
	mask, opcode, field       uint32
	unit, programCounterAhead int
}

var branches = map[int]branch{
	powerPC: {binary.BigEndian, 0xfc000003, 0x48000001, 0x03fffffc, 1, 0},
	arm:     {binary.LittleEndian, 0xff000000, 0xeb000000, 0x00ffffff, 4, 8},
}

// convert makes the targets of calls absolute.
func (b branch) convert(data []byte, start, sign int) {
	for i := 0; i+4 <= len(data); i += 4 {
		if word := b.order.Uint32(data[i:]); word&b.mask == b.opcode {
			b.order.PutUint32(data[i:], b.opcode|(word+uint32(sign*(start+i+b.programCounterAhead)/b.unit))&b.field)
		}
	}
}

func convertsCalls(id int) bool { return id == x86 || branches[id].order != nil }

// A filter is one link of a chain, whose last is LZMA or LZMA2.
type filter struct {
	id int
	properties
	window, tries int
	parameter     int // the distance of delta, or the address at which machine code starts
}

type chain []filter

func (c chain) last() filter { return c[len(c)-1] }

func (c chain) validate() chain {
	for i, f := range c {
		if compresses := f.id == lzma1 || f.id == lzma2; compresses != (i == len(c)-1) || !compresses && f.id != delta && !convertsCalls(f.id) {
			panic(unsupported)
		}
	}
	return c
}

func (c chain) unpacker() *unpacker {
	f := c.last()
	return &unpacker{model: model{properties: f.properties}, window: max(f.window, 4096), chunked: f.id == lzma2, size: unknownSize}
}

func (c chain) pack(data []byte) []byte {
	for _, f := range c[:len(c)-1] {
		f.convert(data, 1)
	}
	if c.last().id == lzma1 {
		return newPacker(data, c.last()).packWhole()
	}
	return newPacker(data, c.last()).packChunks()
}

func (c chain) restore(data []byte) {
	for _, f := range slices.Backward(c[:len(c)-1]) {
		f.convert(data, -1)
	}
}

// convert applies a filter that does not compress to a whole block, forwards if sign is 1 and backwards if it is -1.
func (f filter) convert(data []byte, sign int) {
	if f.id == x86 {
		convertCalls(data, f.parameter, sign)
		return
	} else if f.id != delta {
		branches[f.id].convert(data, f.parameter, sign)
		return
	}
	for i := f.parameter; i < len(data); i++ {
		if end := len(data) - 1 - i; sign > 0 {
			data[end+f.parameter] -= data[end]
		} else {
			data[i] += data[i-f.parameter]
		}
	}
}

// convertCalls makes the targets of near calls and jumps absolute. An opcode that was passed over within the last three
// bytes overlaps the operand, and the conversion must not make it look like one to convert.
func convertCalls(data []byte, start, sign int) {
	isNear := func(top byte) bool { return top == 0 || top == 0xff }
	for i, passed := 0, []int(nil); i+5 <= len(data); i++ {
		if data[i]&0xfe != 0xe8 {
			continue
		}
		passed = slices.DeleteFunc(passed, func(at int) bool { return at < i-3 })
		if !isNear(data[i+4]) || len(passed) > 1 || len(passed) == 1 && isNear(data[passed[0]+4]) {
			passed = append(passed, i)
			continue
		}
		offset := uint32(sign * (start + i + 5))
		target := binary.LittleEndian.Uint32(data[i+1:]) + offset
		if len(passed) == 1 {
			if shift := 24 - 8*(i-passed[0]); isNear(byte(target >> shift)) {
				target = target ^ (1<<(shift+8) - 1) + offset
			}
		}
		binary.LittleEndian.PutUint32(data[i+1:], uint32(int32(target<<7)>>7))
		i, passed = i+4, nil
	}
}

// windowOf reads the one byte of LZMA2's properties.
func windowOf(b int) int { return (2 | b&1) << (b/2 + 11) }

func (f filter) encodeProperties() []byte {
	switch {
	case f.id == lzma1:
		return binary.LittleEndian.AppendUint32([]byte{f.properties.byte()}, uint32(f.window))
	case f.id == lzma2:
		b := 0
		for windowOf(b) < f.window {
			b++
		}
		return []byte{byte(b)}
	case f.id == delta:
		return []byte{byte(f.parameter - 1)}
	case f.parameter != 0:
		return binary.LittleEndian.AppendUint32(nil, uint32(f.parameter))
	}
	return nil
}

func decodeProperties(id int, data []byte) filter {
	switch {
	case id == lzma1 && len(data) == 5:
		return filter{id: id, properties: propertiesOf(int(data[0])), window: int(binary.LittleEndian.Uint32(data[1:]))}
	case id == lzma2 && len(data) == 1 && data[0] <= 40:
		return filter{id: id, window: windowOf(int(data[0]))}
	case id == delta && len(data) == 1:
		return filter{id: id, parameter: int(data[0]) + 1}
	case convertsCalls(id) && len(data) == 4:
		return filter{id: id, parameter: int(binary.LittleEndian.Uint32(data))}
	case convertsCalls(id) && len(data) == 0:
		return filter{id: id}
	}
	panic(unsupported)
}
