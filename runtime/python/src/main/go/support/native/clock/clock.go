// Package clock is the module _clock: the right to read the time.
package clock

import (
	"time"

	"joulebox/python/py"
)

func init() {
	py.Register("_clock", func(m *py.Module) {
		start := time.Now()
		m.Def("wall()", func([]py.V) py.V { return py.NewInt64(time.Now().UnixNano()) })
		m.Def("elapsed()", func([]py.V) py.V { return py.NewInt64(int64(time.Since(start))) })
	})
}
