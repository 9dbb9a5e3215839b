// Package packing has what the compression modules share: a decoder that takes its input in any pieces, and prefix codes.
//
// Go's own decompressors pull their input and read past the end of a stream, where Python's are pushed and give back
// what follows it.
package packing

import (
	"encoding/binary"
	"slices"

	"joulebox/python/py"
)

// A Format decodes a stream in steps. A step that runs out of input is made again from its last Commit, so it changes
// the format's state only when it has read all that the change depends on.
type Format interface{ Step(d *Decoder) }

// Corrupt is the panic of a step that finds bad data.
type Corrupt string

// Starved is the panic of a step that needs more input.
type Starved struct{}

// Decoder is the Python object.
type Decoder struct {
	Format
	Error *py.Type

	In             []byte
	Bit, committed int
	dropped        int // the bytes that came before In
	// Out keeps History bytes before those that have not been sent.
	Out           []byte
	Sent, History int
	Done          bool
	starved       bool
	limit         int
	// failure is final, as the step that found it may have changed the format's state.
	failure Corrupt
}

var decoderType = py.NewType("_packing.Decoder")

func (*Decoder) Type() *py.Type { return decoderType }

func (d *Decoder) Commit() { d.committed = d.Bit }

// Offset is the number of bytes read since the stream began.
func (d *Decoder) Offset() int { return d.dropped + d.Bit/8 }

// Full tells a long step to return, as the caller wants no more.
func (d *Decoder) Full() bool { return len(d.Out)-d.Sent > d.limit }

// word gives the next eight bytes, with zeros beyond the end.
func (d *Decoder) word() (word [8]byte) {
	rest := d.In[d.Bit>>3:]
	if len(rest) >= 8 {
		return [8]byte(rest)
	}
	copy(word[:], rest)
	return word
}

// PeekLow gives at least 56 bits, the first lowest.
func (d *Decoder) PeekLow() uint64 {
	word := d.word()
	return binary.LittleEndian.Uint64(word[:]) >> (d.Bit & 7)
}

// PeekHigh gives at least 56 bits, the first highest.
func (d *Decoder) PeekHigh() uint64 {
	word := d.word()
	return binary.BigEndian.Uint64(word[:]) << (d.Bit & 7)
}

func (d *Decoder) Skip(bits int) {
	if d.Bit += bits; d.Bit > 8*len(d.In) {
		panic(Starved{})
	}
}

func (d *Decoder) Low(bits int) int {
	value := d.PeekLow() & (1<<bits - 1)
	d.Skip(bits)
	return int(value)
}

func (d *Decoder) High(bits int) int {
	value := d.PeekHigh() >> (64 - bits)
	d.Skip(bits)
	return int(value)
}

// Bytes goes on to a whole byte, and takes so many.
func (d *Decoder) Bytes(count int) []byte {
	d.Skip(-d.Bit&7 + 8*count)
	return d.In[d.Bit/8-count : d.Bit/8]
}

// Available is the number of whole bytes left.
func (d *Decoder) Available() int { return len(d.In) - (d.Bit+7)/8 }

// Repeat appends a match, which may overlap itself.
func Repeat(out []byte, distance, length int) []byte {
	for from := len(out) - distance; length > 0; {
		part := min(length, len(out)-from)
		out, length = append(out, out[from:from+part]...), length-part
	}
	return out
}

func (d *Decoder) run() {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case Starved:
			d.Bit, d.starved = d.committed, true
		case Corrupt:
			d.Bit, d.failure = d.committed, problem
			panic(py.Errorf(d.Error, "%s", string(problem)))
		default:
			panic(problem)
		}
	}()
	if d.failure != "" {
		panic(d.failure)
	}
	for d.starved = false; !d.Done && !d.Full(); d.Commit() {
		d.Step(d)
	}
}

func (d *Decoder) feed(data []byte, limit int) []byte {
	if d.limit = limit; limit < 0 {
		d.limit = 1 << 62
	}
	d.In, d.dropped = append(d.In[d.Bit/8:], data...), d.Offset()
	d.Bit %= 8
	d.Commit()
	d.run()
	out := slices.Clone(d.Out[d.Sent:][:min(d.limit, len(d.Out)-d.Sent)])
	if d.Sent += len(out); d.Sent > 2*d.History+len(d.Out)-d.Sent {
		d.Out, d.Sent = slices.Delete(d.Out, 0, d.Sent-d.History), d.History
	}
	return out
}

// An Encoder is the Python object over a function that takes data, and a format's own kind of flush.
type Encoder interface {
	Encode(data []byte, flush int) []byte
}

type encoder struct{ Encoder }

var encoderType = py.NewType("_packing.Encoder")

func (*encoder) Type() *py.Type { return encoderType }

func NewEncoder(e Encoder) py.V { return &encoder{e} }

func init() {
	t := decoderType
	t.Def("feed(data, limit, /)", func(a []py.V) py.V { return py.NewBytes(a[0].(*Decoder).feed(py.AsBytes(a[1]), py.AsInt(a[2]))) })
	t.Getter("eof", func(v py.V) py.V { d := v.(*Decoder); return py.Bool(d.Done && d.Sent == len(d.Out)) })
	t.Getter("starved", func(v py.V) py.V { d := v.(*Decoder); return py.Bool(d.starved && d.Sent == len(d.Out)) })
	t.Def("give_back()", func(a []py.V) py.V {
		d := a[0].(*Decoder)
		if d.starved {
			return py.NewBytes(nil)
		}
		rest := slices.Clone(d.In[len(d.In)-d.Available():])
		d.In = d.In[:len(d.In)-len(rest)]
		return py.NewBytes(rest)
	})
	t.Def("copy()", func(a []py.V) py.V {
		twin := *a[0].(*Decoder)
		twin.In, twin.Out = slices.Clone(twin.In), slices.Clone(twin.Out)
		twin.Format = twin.Format.(interface{ Clone() Format }).Clone()
		return &twin
	})
	encoderType.Def("encode(data, flush, /)", func(a []py.V) py.V {
		return py.NewBytes(a[0].(*encoder).Encode(py.AsBytes(a[1]), py.AsInt(a[2])))
	})
	encoderType.Def("copy()", func(a []py.V) py.V {
		return &encoder{a[0].(*encoder).Encoder.(interface{ Clone() Encoder }).Clone()}
	})
}
