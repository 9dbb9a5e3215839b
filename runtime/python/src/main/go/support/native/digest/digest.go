// Package digest is the module _digest: the hash functions behind hashlib.
package digest

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding"
	"encoding/hex"
	"hash"

	"joulebox/python/py"
)

var hashType = py.NewType("_hashlib.HASH")

var algorithms = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	"sha3_224": func() hash.Hash { return sha3.New224() }, "sha3_256": func() hash.Hash { return sha3.New256() },
	"sha3_384": func() hash.Hash { return sha3.New384() }, "sha3_512": func() hash.Hash { return sha3.New512() },
}

type digest struct {
	name string
	state
}

// state is the part of hash.Hash that is needed.
type state interface {
	Write(data []byte) (int, error)
	Sum(prefix []byte) []byte
	Size() int
	BlockSize() int
}

func (*digest) Type() *py.Type { return hashType }

func data(v py.V) []byte {
	if _, isText := py.Unwrap(v).(*py.Str); isText {
		panic(py.Errorf(py.TypeError, "Strings must be encoded before hashing"))
	}
	return py.AsBytes(v)
}

func (d *digest) clone() *digest {
	if own, ok := d.state.(*blake2); ok {
		twin := *own
		return &digest{d.name, &twin}
	}
	// Every hash of the standard library can save and load its state, and neither step fails.
	saved, _ := d.state.(encoding.BinaryMarshaler).MarshalBinary()
	twin := algorithms[d.name]()
	_ = twin.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved)
	return &digest{d.name, twin}
}

func init() {
	py.Register("_digest", func(m *py.Module) {
		hashType.Def("update(data, /)", func(a []py.V) py.V { a[0].(*digest).Write(data(a[1])); return nil })
		hashType.Def("digest()", func(a []py.V) py.V { return py.NewBytes(a[0].(*digest).Sum(nil)) })
		hashType.Def("hexdigest()", func(a []py.V) py.V { return py.NewStr(hex.EncodeToString(a[0].(*digest).Sum(nil))) })
		hashType.Def("copy()", func(a []py.V) py.V { return a[0].(*digest).clone() })
		hashType.Getter("name", func(self py.V) py.V { return py.NewStr(self.(*digest).name) })
		hashType.Getter("digest_size", func(self py.V) py.V { return py.NewInt(self.(*digest).Size()) })
		hashType.Getter("block_size", func(self py.V) py.V { return py.NewInt(self.(*digest).BlockSize()) })
		defineShake(shakeType)
		m.Def("new(name, data, /)", func(a []py.V) py.V {
			name := py.AsString(a[0])
			if shakes[name] != nil {
				made := &shake{name, shakes[name]()}
				made.Write(data(a[1]))
				return made
			} else if algorithms[name] == nil {
				panic(py.Errorf(py.ValueError, "unsupported hash type %s", name))
			}
			made := &digest{name, algorithms[name]()}
			made.Write(data(a[1]))
			return made
		})
		m.Def("blake2(name, parameters, /)", func(a []py.V) py.V { return &digest{py.AsString(a[0]), newBlake2(py.AsBytes(a[1]))} })
	})
}
