package xz

import "encoding/binary"

const (
	lzma1, lzma2                                        = 0x4000000000000001, 0x21
	delta, x86, powerPC, ia64, arm, thumb, sparc, arm64 = 3, 4, 5, 6, 7, 8, 9, 10
)

func convertsCalls(id int) bool { return x86 <= id && id <= arm64 }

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
		} else if m, isAligned := machines[f.id]; isAligned && f.parameter%m.alignment != 0 {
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
	for _, s := range c.stages(forwards) {
		data = s.pass(data, true)
	}
	if c.last().id == lzma1 {
		return newPacker(data, c.last()).packWhole()
	}
	return newPacker(data, c.last()).packChunks()
}

func (c chain) stages(way direction) (stages []stage) {
	for _, f := range c[:len(c)-1] {
		stages = append(stages, stage{filter: f, way: way})
	}
	return stages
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
