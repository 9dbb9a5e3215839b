package packing

import "math/bits"

const (
	maxCodeLength = 20
	quickBits     = 9
)

// A Table decodes a canonical prefix code.
type Table struct {
	quick   [1 << quickBits]uint16 // a symbol above five bits of length, or 0 for a longer code
	counts  [maxCodeLength + 1]int
	symbols []uint16 // in the order of their codes
	// Spare is negative if the lengths are too short to be a code, and positive if they leave some codes unused.
	Spare, Longest int
}

// Codes numbers the symbols that have a length, first bit highest.
func Codes(lengths []byte) []uint32 {
	var next [maxCodeLength + 2]uint32
	for _, length := range lengths {
		next[length+1]++
	}
	next[1] = 0
	for length := 2; length < len(next); length++ {
		next[length] = (next[length-1] + next[length]) << 1
	}
	codes := make([]uint32, len(lengths))
	for symbol, length := range lengths {
		codes[symbol] = next[length]
		next[length]++
	}
	return codes
}

func Reversed(code uint32, length byte) uint32 { return bits.Reverse32(code) >> (32 - length) }

func NewTable(lengths []byte) *Table {
	t, codes := &Table{Spare: 1 << maxCodeLength, symbols: make([]uint16, len(lengths))}, Codes(lengths)
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		t.counts[length]++
		t.Spare, t.Longest = t.Spare-1<<(maxCodeLength-length), max(t.Longest, int(length))
		for i := Reversed(codes[symbol], length); length <= quickBits && i < 1<<quickBits; i += 1 << length {
			t.quick[i] = uint16(symbol<<5) | uint16(length)
		}
	}
	var places [maxCodeLength + 1]int
	for length := 1; length < maxCodeLength; length++ {
		places[length+1] = places[length] + t.counts[length]
	}
	for symbol, length := range lengths {
		if length > 0 {
			t.symbols[places[length]] = uint16(symbol)
			places[length]++
		}
	}
	return t
}

// Decode takes a code from d, given its next bits with the first lowest. It gives -1 if they are no code.
func (t *Table) Decode(d *Decoder, next uint64) int {
	if entry := t.quick[next%(1<<quickBits)]; entry != 0 {
		d.Skip(int(entry & 31))
		return int(entry >> 5)
	}
	for length, rank, place := 1, 0, 0; length <= t.Longest; length++ {
		if rank, next = rank<<1|int(next&1), next>>1; rank < t.counts[length] {
			d.Skip(length)
			return int(t.symbols[place+rank])
		}
		rank, place = rank-t.counts[length], place+t.counts[length]
	}
	d.Skip(max(t.Longest, 1))
	return -1
}

type node struct{ weight, depth, parent, length int }

type forest struct {
	nodes []node
	heap  []int // from index 1
}

func (f *forest) before(a, b int) bool {
	x, y := &f.nodes[a], &f.nodes[b]
	return x.weight < y.weight || x.weight == y.weight && x.depth <= y.depth
}

func (f *forest) sink(at int) {
	for child := 2 * at; child < len(f.heap); at, child = child, 2*child {
		if child+1 < len(f.heap) && f.before(f.heap[child+1], f.heap[child]) {
			child++
		}
		if f.before(f.heap[at], f.heap[child]) {
			return
		}
		f.heap[at], f.heap[child] = f.heap[child], f.heap[at]
	}
}

// merge builds Huffman's tree, and gives the nodes below its root, lightest first.
func (f *forest) merge() (order []int) {
	for at := (len(f.heap) - 1) / 2; at >= 1; at-- {
		f.sink(at)
	}
	for len(f.heap) > 2 {
		first, last := f.heap[1], len(f.heap)-1
		f.heap[1], f.heap = f.heap[last], f.heap[:last]
		f.sink(1)
		x, y := &f.nodes[first], &f.nodes[f.heap[1]]
		order, x.parent, y.parent = append(order, first, f.heap[1]), len(f.nodes), len(f.nodes)
		f.heap[1], f.nodes = len(f.nodes), append(f.nodes, node{weight: x.weight + y.weight, depth: max(x.depth, y.depth) + 1})
		f.sink(1)
	}
	return order
}

// Lengths gives a complete code of at least two symbols, none longer than limit. Ties fall as they do in zlib, so that
// a program's compressed bytes are those that it gets in CPython.
func Lengths(weights []int, limit int) []byte {
	f, highest := forest{nodes: make([]node, len(weights), 2*len(weights)), heap: []int{0}}, -1
	for symbol, weight := range weights {
		if f.nodes[symbol].weight = weight; weight > 0 {
			f.heap, highest = append(f.heap, symbol), symbol
		}
	}
	for len(f.heap) < 3 {
		filler := 0
		if highest < 2 {
			highest++
			filler = highest
		}
		f.heap, f.nodes[filler].weight = append(f.heap, filler), 1
	}
	order, lengths, counts, excess := f.merge(), make([]byte, len(weights)), make([]int, limit+1), 0
	for i := len(order) - 1; i >= 0; i-- {
		n := &f.nodes[order[i]]
		if n.length = f.nodes[n.parent].length + 1; n.length > limit {
			n.length = limit
			excess++
		}
		if order[i] < len(weights) {
			lengths[order[i]] = byte(n.length)
			counts[n.length]++
		}
	}
	if excess == 0 {
		return lengths
	}
	for ; excess > 0; excess -= 2 {
		length := limit - 1
		for counts[length] == 0 {
			length--
		}
		counts[length]--
		counts[length+1] += 2
		counts[limit]--
	}
	for _, symbol := range order {
		for symbol < len(weights) && counts[limit] == 0 {
			limit--
		}
		if symbol < len(weights) {
			lengths[symbol] = byte(limit)
			counts[limit]--
		}
	}
	return lengths
}

// MatchLength counts the bytes, up to most, in which two places of data agree. The second is the later.
func MatchLength(data []byte, earlier, later, most int) int {
	a, b := data[earlier:earlier+most], data[later:later+most]
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return most
}
