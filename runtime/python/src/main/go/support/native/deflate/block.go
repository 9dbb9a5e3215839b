package deflate

import (
	"bytes"

	"joulebox/python/internal/packing"
)

// A token is a match, or with no distance a literal, whose byte is in length.
type token struct{ length, distance uint16 }

// A symbol is a code's index, and the extra bits that follow it.
type symbol struct{ index, extra, extraBits int }

func (t token) symbols() (literal, distance symbol) {
	if t.distance == 0 {
		return symbol{index: int(t.length)}, symbol{index: -1}
	}
	length, back := int(t.length)-minMatch, int(t.distance)-1
	code, bits := split(length, lengthPrecision)
	if literal = (symbol{endOfBlock + 1 + code, length & (1<<bits - 1), bits}); t.length == maxMatch {
		literal = symbol{index: literalCodes - 1}
	}
	code, bits = split(back, distancePrecision)
	return literal, symbol{code, back & (1<<bits - 1), bits}
}

type blockWriter struct {
	tokens []token
	out    []byte
	pool   uint64
	pooled int
}

func (w *blockWriter) put(value, bits int) {
	w.pool |= uint64(value) << w.pooled
	for w.pooled += bits; w.pooled >= 8; w.pooled -= 8 {
		w.out, w.pool = append(w.out, byte(w.pool)), w.pool>>8
	}
}

func (w *blockWriter) align() { w.put(0, -w.pooled&7) }

// coder gives a function that writes symbols in the code with these lengths.
func (w *blockWriter) coder(lengths []byte) func(symbol) {
	codes := packing.Codes(lengths)
	return func(s symbol) {
		length := lengths[s.index]
		w.put(int(packing.Reversed(codes[s.index], length))|s.extra<<length, int(length)+s.extraBits)
	}
}

func cost(weights []int, lengths []byte) (bits int) {
	for i, weight := range weights[:min(len(weights), len(lengths))] {
		bits += weight * int(lengths[i])
	}
	return bits
}

// runs codes a list of lengths with the symbols that repeat one.
func runs(lengths []byte) (symbols []symbol) {
	for previous := -1; len(lengths) > 0; {
		length, count, most := int(lengths[0]), 1, 7
		if length == 0 {
			most = 138
		} else if length == previous {
			most = 6
		}
		for count < min(most, len(lengths)) && lengths[count] == lengths[0] {
			count++
		}
		if lengths = lengths[count:]; length != 0 && length != previous {
			symbols = append(symbols, symbol{index: length})
			count--
		}
		switch previous = length; {
		case count < 3:
			for range count {
				symbols = append(symbols, symbol{index: length})
			}
		case length != 0:
			symbols = append(symbols, symbol{16, count - 3, 2})
		case count <= 10:
			symbols = append(symbols, symbol{17, count - 3, 3})
		default:
			symbols = append(symbols, symbol{18, count - 11, 7})
		}
	}
	return symbols
}

// describe gives the size in bits of a dynamic block's header, and a function that writes it.
func (w *blockWriter) describe(literals, distances []byte) (int, func()) {
	symbols, weights, bits := append(runs(literals), runs(distances)...), make([]int, len(lengthOrder)), 5+5+4
	for _, s := range symbols {
		weights[s.index]++
		bits += s.extraBits
	}
	lengths, order := packing.Lengths(weights, 7), lengthOrder
	for len(order) > 4 && lengths[order[len(order)-1]] == 0 {
		order = order[:len(order)-1]
	}
	return bits + 3*len(order) + cost(weights, lengths), func() {
		w.put((len(literals)-257)|(len(distances)-1)<<5|(len(order)-4)<<10, 14)
		for _, index := range order {
			w.put(int(lengths[index]), 3)
		}
		write := w.coder(lengths)
		for _, s := range symbols {
			write(s)
		}
	}
}

// writeBlock writes the tokens, which stand for data, in the shortest of the three forms.
func (w *blockWriter) writeBlock(data []byte, isLast, mustStore, mustFix bool) {
	literalWeights, distanceWeights, extraBits := make([]int, literalCodes), make([]int, distanceCodes), 0
	tokens := append(w.tokens, token{length: endOfBlock})
	w.tokens = tokens[:0]
	for _, t := range tokens {
		literal, distance := t.symbols()
		if literalWeights[literal.index]++; distance.index >= 0 {
			distanceWeights[distance.index]++
			extraBits += literal.extraBits + distance.extraBits
		}
	}
	size := func(headerBits int, literals, distances []byte) int {
		return (3 + headerBits + cost(literalWeights, literals) + cost(distanceWeights, distances) + extraBits + 7) / 8
	}
	literals := bytes.TrimRight(packing.Lengths(literalWeights, 15), "\x00")
	distances := bytes.TrimRight(packing.Lengths(distanceWeights, 15), "\x00")
	headerBits, writeHeader := w.describe(literals, distances)
	kind, best := dynamic, size(headerBits, literals, distances)
	if fixedSize := size(0, fixedLiterals, fixedDistances); fixedSize <= best || mustFix {
		kind, best, literals, distances = fixed, fixedSize, fixedLiterals, fixedDistances
	}
	if mustStore || len(data)+4 <= best && len(data) <= mostStored {
		kind = stored
	}
	if w.put(map[bool]int{true: 1}[isLast]|kind<<1, 3); kind == stored {
		w.align()
		w.put(len(data)|(len(data)^0xffff)<<16, 32)
		w.out = append(w.out, data...)
		return
	} else if kind == dynamic {
		writeHeader()
	}
	writeLiteral, writeDistance := w.coder(literals), w.coder(distances)
	for _, t := range tokens {
		literal, distance := t.symbols()
		if writeLiteral(literal); distance.index >= 0 {
			writeDistance(distance)
		}
	}
}
