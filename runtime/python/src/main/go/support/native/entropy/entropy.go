// Package entropy is the module _entropy: the right to the kernel's random bytes.
package entropy

import (
	"crypto/rand"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	py.Register("_entropy", func(m *py.Module) {
		m.Def("read(size, /)", func(a []py.V) py.V {
			size := py.AsInt(a[0])
			if size < 0 {
				panic(py.Errorf(py.ValueError, "negative argument not allowed"))
			}
			data := make([]byte, size)
			_, err := rand.Read(data)
			system.Check(err)
			return py.NewBytes(data)
		})
	})
}
