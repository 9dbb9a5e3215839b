package digest

import (
	"crypto/sha3"
	"encoding/hex"

	"joulebox/python/py"
)

var (
	shakeType = py.NewType("_hashlib.HASHXOF")
	shakes    = map[string]func() *sha3.SHAKE{"shake_128": sha3.NewSHAKE128, "shake_256": sha3.NewSHAKE256}
)

// A shake gives a digest of any length.
type shake struct {
	name string
	*sha3.SHAKE
}

func (*shake) Type() *py.Type { return shakeType }

func (s *shake) clone() *shake {
	// Neither step fails.
	saved, _ := s.MarshalBinary()
	twin := &shake{s.name, shakes[s.name]()}
	_ = twin.UnmarshalBinary(saved)
	return twin
}

func (s *shake) sum(length py.V) []byte {
	if uint(py.AsInt(length)) >= 1<<29 {
		panic(py.Errorf(py.ValueError, "length is out of range"))
	}
	out := make([]byte, py.AsInt(length))
	s.clone().Read(out)
	return out
}

func defineShake(t *py.Type) {
	t.Def("update(data, /)", func(a []py.V) py.V { a[0].(*shake).Write(data(a[1])); return nil })
	t.Def("digest(length)", func(a []py.V) py.V { return py.NewBytes(a[0].(*shake).sum(a[1])) })
	t.Def("hexdigest(length)", func(a []py.V) py.V { return py.NewStr(hex.EncodeToString(a[0].(*shake).sum(a[1]))) })
	t.Def("copy()", func(a []py.V) py.V { return a[0].(*shake).clone() })
	t.Getter("name", func(self py.V) py.V { return py.NewStr(self.(*shake).name) })
	t.Getter("block_size", func(self py.V) py.V { return py.NewInt(self.(*shake).BlockSize()) })
	t.Set("digest_size", py.I(0))
}
