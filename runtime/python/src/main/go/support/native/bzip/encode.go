package bzip

import (
	"bytes"
	"math/bits"
	"slices"

	"joulebox/python/internal/packing"
)

type encoder struct {
	blockSize  int
	block      []byte
	crc, total uint32
	last       byte
	run        int

	out    []byte
	pool   uint64
	pooled int
}

func (e *encoder) put(value, bits int) {
	e.pool = e.pool<<bits | uint64(value)
	for e.pooled += bits; e.pooled >= 8; e.pooled -= 8 {
		e.out = append(e.out, byte(e.pool>>(e.pooled-8)))
	}
}

func (e *encoder) endRun() {
	for i := range e.run {
		if e.crc = update(e.crc, e.last); i < 4 {
			e.block = append(e.block, e.last)
		}
	}
	if e.run >= 4 {
		e.block = append(e.block, byte(e.run-4))
	}
	if e.run = 0; len(e.block) >= e.blockSize {
		e.writeBlock()
	}
}

func (e *encoder) Encode(data []byte, finish int) []byte {
	for _, b := range data {
		if b != e.last || e.run == 255 {
			e.endRun()
		}
		e.last, e.run = b, e.run+1
	}
	if finish != 0 {
		if e.endRun(); len(e.block) > 0 {
			e.writeBlock()
		}
		e.put(endMagic, 48)
		e.put(int(e.total), 32)
		e.put(0, -e.pooled&7)
	} else if len(e.out) <= len("BZh9") {
		return nil
	}
	out := e.out
	e.out = nil
	return out
}

// sortRotations orders the starts of a block's rotations, by prefixes whose length doubles in each round.
func sortRotations(block []byte) []int32 {
	n := int32(len(block))
	order, shifted, ranks, next := make([]int32, n), make([]int32, n), make([]int32, n), make([]int32, max(n, 256)+1)
	for i, b := range block {
		order[i], ranks[i] = int32(i), int32(b)
	}
	for width := int32(0); ; width = max(2*width, 1) {
		clear(next)
		for i, start := range order {
			if shifted[i] = start - width; start < width {
				shifted[i] += n
			}
			next[ranks[i]+1]++
		}
		for i := range next[1:] {
			next[i+1] += next[i]
		}
		for _, start := range shifted {
			order[next[ranks[start]]] = start
			next[ranks[start]]++
		}
		rank, previous := int32(-1), [2]int32{-1}
		for _, start := range order {
			if key := [2]int32{ranks[start], ranks[(start+width)%n]}; key != previous {
				rank, previous = rank+1, key
			}
			shifted[start] = rank
		}
		if ranks, shifted = shifted, ranks; rank == n-1 || 2*width >= n {
			return order
		}
	}
}

// rank gives the block's symbols, and the place of the unrotated block among the sorted ones.
func rank(block, alphabet []byte) (symbols []uint16, origin int) {
	recent, zeros := slices.Clone(alphabet), 0
	endZeros := func() {
		for ; zeros > 0; zeros = (zeros - 1) / 2 {
			symbols = append(symbols, uint16(zeros-1)&1)
		}
	}
	for i, start := range sortRotations(block) {
		if start == 0 {
			origin, start = i, int32(len(block))
		}
		if place := bytes.IndexByte(recent, block[start-1]); place == 0 {
			zeros++
		} else {
			endZeros()
			promote(recent, place)
			symbols = append(symbols, uint16(place+1))
		}
	}
	endZeros()
	return append(symbols, uint16(len(alphabet)+1)), origin
}

// chooseTables starts each table on a share of the alphabet, and then fits it to the groups that it codes best.
func chooseTables(symbols []uint16, size int) (tables [][]byte, selectors []byte) {
	count, _ := slices.BinarySearch([]int{0, 0, 199, 599, 1199, 2399}, len(symbols))
	totals, below := make([]int, size), 0
	for _, symbol := range symbols {
		totals[symbol]++
	}
	for range count {
		tables = append(tables, bytes.Repeat([]byte{15}, size))
	}
	for symbol, total := range totals {
		tables[below*count/(len(symbols)+1)][symbol] = 0
		below += total
	}
	for range 4 {
		weights := make([]int, count*size)
		selectors = selectors[:0]
		for group := range slices.Chunk(symbols, groupSize) {
			var costs [6]int
			for i, table := range tables {
				for _, symbol := range group {
					costs[i] += int(table[symbol])
				}
			}
			best := slices.Index(costs[:count], slices.Min(costs[:count]))
			selectors = append(selectors, byte(best))
			for _, symbol := range group {
				weights[best*size+int(symbol)]++
			}
		}
		for i := range weights {
			weights[i] = max(weights[i], 1)
		}
		for i := range tables {
			tables[i] = packing.Lengths(weights[i*size:][:size], 17)
		}
	}
	return tables, selectors
}

func (e *encoder) writeAlphabet() (alphabet []byte) {
	var rows [16]int
	for _, b := range e.block {
		rows[b/16] |= 0x8000 >> (b % 16)
	}
	for _, row := range rows {
		e.put(min(row, 1), 1)
	}
	for b := range 256 {
		if row := rows[b/16]; row != 0 {
			used := row >> (15 - b%16) & 1
			if e.put(used, 1); used == 1 {
				alphabet = append(alphabet, byte(b))
			}
		}
	}
	return alphabet
}

func (e *encoder) writeTables(tables [][]byte, selectors []byte) (codes [][]uint32) {
	e.put(len(tables)<<15|len(selectors), 18)
	order := []byte{0, 1, 2, 3, 4, 5}
	for _, selector := range selectors {
		place := bytes.IndexByte(order, selector)
		promote(order, place)
		e.put(2<<place-2, place+1)
	}
	for _, table := range tables {
		length := table[0]
		e.put(int(length), 5)
		for _, wanted := range table {
			for ; length < wanted; length++ {
				e.put(2, 2)
			}
			for ; length > wanted; length-- {
				e.put(3, 2)
			}
			e.put(0, 1)
		}
		codes = append(codes, packing.Codes(table))
	}
	return codes
}

func (e *encoder) writeBlock() {
	// The alphabet follows the origin in the stream, but is needed to find it.
	symbols, origin := rank(e.block, (&encoder{block: e.block}).writeAlphabet())
	e.put(blockMagic, 48)
	e.put(int(e.crc), 32)
	e.put(origin, 25)
	tables, selectors := chooseTables(symbols, len(e.writeAlphabet())+2)
	codes := e.writeTables(tables, selectors)
	for i, symbol := range symbols {
		table := selectors[i/groupSize]
		e.put(int(codes[table][symbol]), int(tables[table][symbol]))
	}
	e.block, e.crc, e.total = e.block[:0], 0, bits.RotateLeft32(e.total, 1)^e.crc
}
