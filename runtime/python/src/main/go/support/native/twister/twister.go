// Package twister is the module _twister: the Mersenne Twister MT19937, seeded from an array as its authors define.
package twister

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"joulebox/python/py"
)

const words, middle = 624, 397

var twisterType = py.NewType("_twister.Twister")

type twister struct {
	state [words]uint32
	used  int
	// seeder gives a seed if the first draw comes before any.
	seeder py.V
}

func (*twister) Type() *py.Type { return twisterType }

func (t *twister) seed(n *big.Int) {
	raw := n.FillBytes(make([]byte, max(1, (n.BitLen()+31)/32)*4))
	slices.Reverse(raw)
	s, keys := &t.state, len(raw)/4
	s[0] = 19650218
	for i := 1; i < words; i++ {
		s[i] = 1812433253*(s[i-1]^s[i-1]>>30) + uint32(i)
	}
	i := 1
	stir := func(factor, addend uint32) {
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*factor) + addend
		if i++; i == words {
			s[0], i = s[words-1], 1
		}
	}
	for round := range max(words, keys) {
		j := round % keys
		stir(1664525, binary.LittleEndian.Uint32(raw[4*j:])+uint32(j))
	}
	for range words - 1 {
		stir(1566083941, -uint32(i))
	}
	s[0], t.used, t.seeder = 1<<31, words, nil
}

func (t *twister) ensureSeeded() {
	if t.seeder != nil {
		t.seed(py.AsBig(py.Call(t.seeder)))
	}
}

func (t *twister) next() uint32 {
	if t.used >= words {
		t.ensureSeeded()
		s := &t.state
		for i := range words {
			y := s[i]&(1<<31) | s[(i+1)%words]&(1<<31-1)
			s[i] = s[(i+middle)%words] ^ y>>1 ^ y&1*0x9908b0df
		}
		t.used = 0
	}
	y := t.state[t.used]
	t.used++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (t *twister) bits(count int) py.V {
	switch {
	case count < 0:
		panic(py.Errorf(py.ValueError, "number of bits must be non-negative"))
	case count == 0:
		return py.NewInt(0)
	case count <= 32:
		return py.NewInt(int(t.next() >> (32 - count)))
	}
	var raw []byte
	for ; count > 0; count -= 32 {
		raw = binary.LittleEndian.AppendUint32(raw, t.next()>>max(0, 32-count))
	}
	slices.Reverse(raw)
	return py.NewBig(new(big.Int).SetBytes(raw))
}

func (t *twister) below(limit py.V) py.V {
	var count int
	if small, ok := limit.(py.Int); ok {
		count = bits.Len(uint(small.Value()))
	} else {
		count = py.AsBig(limit).BitLen()
	}
	for {
		if drawn := t.bits(count); py.Less(drawn, limit) {
			return drawn
		}
	}
}

func init() {
	py.Register("_twister", func(m *py.Module) {
		def := func(signature string, method func(t *twister, argument py.V) py.V) {
			twisterType.Def(signature, func(a []py.V) py.V { return method(a[0].(*twister), a[len(a)-1]) })
		}
		twisterType.New("(*args, **kw)", func([]py.V) py.V { return &twister{} })
		def("_seed(n, /)", func(t *twister, n py.V) py.V { t.seed(py.AsBig(n)); return nil })
		def("_seed_later(seeder, /)", func(t *twister, seeder py.V) py.V { t.seeder, t.used = seeder, words; return nil })
		def("random()", func(t *twister, _ py.V) py.V {
			high := uint64(t.next() >> 5)
			return py.NewFloat(float64(high<<26|uint64(t.next()>>6)) / (1 << 53))
		})
		def("getrandbits(k, /)", func(t *twister, count py.V) py.V { return t.bits(py.AsInt(count)) })
		def("_below(limit, /)", (*twister).below)
		def("_state()", func(t *twister, _ py.V) py.V {
			t.ensureSeeded()
			var items []py.V
			for _, word := range t.state {
				items = append(items, py.NewInt(int(word)))
			}
			return &py.Tuple{Items: append(items, py.NewInt(t.used))}
		})
		twisterType.Def("_restore(words, used, /)", func(a []py.V) py.V {
			t := a[0].(*twister)
			for i, word := range py.Unpack(a[1], words) {
				t.state[i] = uint32(py.AsInt(word))
			}
			t.used, t.seeder = py.AsInt(a[2]), nil
			return nil
		})
		m.Set("Twister", twisterType)
	})
}
