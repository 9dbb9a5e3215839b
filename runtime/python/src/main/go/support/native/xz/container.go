package xz

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"hash/crc32"
	"hash/crc64"
	"math/bits"
	"slices"

	"joulebox/python/internal/packing"
	"joulebox/python/py"
)

const (
	anyFormat, xzFormat, aloneFormat, rawFormat  = 0, 1, 2, 3
	noCheck, crc32Check, crc64Check, sha256Check = 0, 1, 4, 10
	magic                                        = "\xfd7zXZ\x00"
	notOurs                                      = packing.Corrupt("Input format not supported by decoder")
	// blockSize bounds the memory that writing .xz takes.
	blockSize = 8 << 20
)

var order = binary.LittleEndian

// A stream is what reading and writing .xz both keep: the kind of check, and the index of the blocks so far.
type stream struct {
	format, check int
	filters       chain
	blocks        int
	records       []byte
}

func (s *stream) newHash() hash.Hash {
	switch s.check {
	case crc32Check, noCheck:
		return crc32.NewIEEE()
	case crc64Check:
		return crc64.New(crc64.MakeTable(crc64.ECMA))
	case sha256Check:
		return sha256.New()
	}
	panic(packing.Corrupt("Unsupported integrity check"))
}

// endBlock notes a block of so many bytes, and gives its padding and check.
func (s *stream) endBlock(h hash.Hash, packed, size int) []byte {
	sum := h.Sum(nil)
	if s.check == noCheck {
		sum = nil
	} else if s.check != sha256Check {
		slices.Reverse(sum)
	}
	s.blocks++
	s.records = binary.AppendUvarint(binary.AppendUvarint(s.records, uint64(packed+len(sum))), uint64(size))
	return append(make([]byte, -packed&3), sum...)
}

func sealed(data []byte) []byte { return order.AppendUint32(data, crc32.ChecksumIEEE(data)) }

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func (s *stream) header() []byte { return append([]byte(magic), sealed([]byte{0, byte(s.check)})...) }

// ending is the index and the footer.
func (s *stream) ending() []byte {
	index := sealed(padded(append(binary.AppendUvarint([]byte{0}, uint64(s.blocks)), s.records...)))
	footer := append(order.AppendUint32(nil, uint32(len(index)/4-1)), 0, byte(s.check))
	return slices.Concat(order.AppendUint32(index, crc32.ChecksumIEEE(footer)), footer, []byte("YZ"))
}

type writer struct {
	stream
	held    []byte
	started bool
}

func (w *writer) block(data []byte) []byte {
	header, h := []byte{0, byte(len(w.filters) - 1)}, w.newHash()
	for _, f := range w.filters {
		properties := f.encodeProperties()
		header = append(append(header, byte(f.id), byte(len(properties))), properties...)
	}
	header = padded(header)
	header[0] = byte(len(header) / 4)
	h.Write(data)
	out := append(sealed(header), w.filters.pack(data)...)
	return append(out, w.endBlock(h, len(out), len(data))...)
}

func (w *writer) Encode(data []byte, finish int) (out []byte) {
	if w.held = append(w.held, data...); w.format == rawFormat && finish != 0 {
		return w.filters.pack(w.held)
	} else if w.format == aloneFormat && finish != 0 {
		return append(order.AppendUint64(w.filters.last().encodeProperties(), 1<<64-1), w.filters.pack(w.held)...)
	} else if w.format != xzFormat {
		return nil
	} else if !w.started {
		out, w.started = w.header(), true
	}
	for len(w.held) >= blockSize || finish != 0 && len(w.held) > 0 {
		size := min(len(w.held), blockSize)
		out, w.held = append(out, w.block(w.held[:size])...), w.held[size:]
	}
	if finish != 0 {
		out = append(out, w.ending()...)
	}
	return out
}

type reader struct {
	stream
	memoryLimit int
	started     bool
	inner       *unpacker // nil between blocks
	stages      []stage
	hash        hash.Hash
	start, size int    // the offset of the block's header, and what the block has given
	declared    [2]int // the sizes that a block's header gives, if any
}

func (r *reader) Step(d *packing.Decoder) {
	switch {
	case !r.started:
		r.begin(d)
		r.started = true
	case r.inner == nil && d.PeekLow()&0xff == 0:
		ending := r.ending()
		require(bytes.Equal(d.Bytes(len(ending)), ending))
		d.Done = true
	case r.inner == nil:
		r.beginBlock(d)
	case !r.inner.done:
		defer r.deliver(d)
		r.inner.step(d)
	case r.format == xzFormat:
		packed := d.Offset() - r.start
		require(r.declared[0] == unknownSize || r.declared[0] == packed)
		require(r.declared[1] == unknownSize || r.declared[1] == r.size)
		after := r.stream
		ending := after.endBlock(r.hash, packed, r.size)
		require(bytes.Equal(d.Bytes(len(ending)), ending))
		r.stream, r.inner = after, nil
	default:
		d.Done = true
	}
}

func (r *reader) deliver(d *packing.Decoder) {
	fresh := r.inner.fresh
	for i := range slices.Backward(r.stages) {
		fresh = r.stages[i].pass(fresh, r.inner.done)
	}
	if r.hash != nil {
		r.hash.Write(fresh)
	}
	d.Out, r.size, r.inner.fresh = append(d.Out, fresh...), r.size+len(fresh), r.inner.fresh[:0]
}

func (r *reader) use(filters chain) {
	if r.memoryLimit >= 0 && filters.last().window > r.memoryLimit {
		panic(packing.Corrupt("Memory usage limit was exceeded"))
	}
	r.filters, r.inner, r.stages = filters, filters.unpacker(), filters.stages(backwards)
}

func (r *reader) begin(d *packing.Decoder) {
	if r.format == rawFormat {
		r.use(r.filters)
		return
	}
	first := d.High(8)
	if d.Bit -= 8; r.format == xzFormat || r.format == anyFormat && first == int(magic[0]) {
		header := d.Bytes(12)
		if !bytes.HasPrefix(header, []byte(magic)) {
			panic(notOurs)
		}
		r.format, r.check = xzFormat, int(header[7])
		require(bytes.Equal(header, r.header()))
		return
	} else if first >= 225 || first%9+first/9%5 > 4 {
		panic(notOurs)
	}
	f := decodeProperties(lzma1, d.Bytes(5))
	// .lzma has no magic number, so only the sizes that compressors write are taken for it.
	if rest := f.window >> bits.TrailingZeros(uint(f.window)); r.format == anyFormat && rest > 3 && f.window != 1<<32-1 {
		panic(notOurs)
	}
	size := int(order.Uint64(d.Bytes(8)))
	if size < unknownSize || size >= 1<<38 {
		panic(notOurs)
	}
	r.use(chain{f})
	r.format, r.check, r.inner.size = aloneFormat, noCheck, size
}

func (r *reader) beginBlock(d *packing.Decoder) {
	header := d.Bytes(4 * (int(d.PeekLow()&0xff) + 1))
	body := header[:len(header)-4]
	require(order.Uint32(header[len(body):]) == crc32.ChecksumIEEE(body))
	flags, rest := body[1], body[2:]
	number := func() int {
		n, size := binary.Uvarint(rest)
		require(size > 0 && n < 1<<63)
		rest = rest[size:]
		return int(n)
	}
	r.declared = [2]int{unknownSize, unknownSize}
	if flags&0x40 != 0 {
		r.declared[0] = number() + len(header)
	}
	if flags&0x80 != 0 {
		r.declared[1] = number()
	}
	var filters chain
	for range flags&3 + 1 {
		id, size := number(), number()
		require(size <= len(rest) && id != lzma1)
		filters, rest = append(filters, decodeProperties(id, rest[:size])), rest[size:]
	}
	if flags&0x3c != 0 || len(bytes.Trim(rest, "\x00")) > 0 {
		panic(unsupported)
	}
	r.hash, r.start, r.size = r.newHash(), d.Offset()-len(header), 0
	r.use(filters.validate())
}

// chainOf reads rows of (id, lc, lp, pb, window, tries, parameter).
func chainOf(rows py.V) (filters chain) {
	for row := range py.Each(rows) {
		var n [7]int
		for i, v := range py.Unpack(row, len(n)) {
			n[i] = py.AsInt(v)
		}
		filters = append(filters, filter{n[0], properties{n[1], n[2], n[3]}, n[4], n[5], n[6]})
	}
	return filters
}

func init() {
	py.Register("_xz", func(m *py.Module) {
		failure := py.NewErrorType("_lzma.LZMAError", py.ExceptionType)
		m.Set("LZMAError", failure)
		def := func(signature string, body func(a []py.V) py.V) {
			m.Def(signature, func(a []py.V) py.V {
				defer func() {
					if problem := recover(); problem == unsupported {
						panic(py.Errorf(failure, "%s", problem))
					} else if problem != nil {
						panic(problem)
					}
				}()
				return body(a)
			})
		}
		def("encoder(format, check, filters, /)", func(a []py.V) py.V {
			return packing.NewEncoder(&writer{stream: stream{format: py.AsInt(a[0]), check: py.AsInt(a[1]), filters: chainOf(a[2]).validate()}})
		})
		def("decoder(format, check, filters, memory_limit, /)", func(a []py.V) py.V {
			s := stream{format: py.AsInt(a[0]), check: py.AsInt(a[1]), filters: chainOf(a[2]).validate()}
			return &packing.Decoder{Format: &reader{stream: s, memoryLimit: py.IntOr(a[3], -1)}, Error: failure}
		})
		def("check(decoder, /)", func(a []py.V) py.V { return py.I(a[0].(*packing.Decoder).Format.(*reader).check) })
		def("encode_properties(filters, /)", func(a []py.V) py.V { return py.NewBytes(chainOf(a[0])[0].encodeProperties()) })
		def("decode_properties(id, data, /)", func(a []py.V) py.V {
			f := decodeProperties(py.AsInt(a[0]), py.AsBytes(a[1]))
			return py.NewTuple(py.I(f.lc), py.I(f.lp), py.I(f.pb), py.I(f.window), py.I(f.parameter))
		})
	})
}
