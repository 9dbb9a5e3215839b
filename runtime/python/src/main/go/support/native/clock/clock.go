// Package clock is the module _clock: the right to read the time.
package clock

import (
	"time"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	start := time.Now()
	system.Elapsed = func() time.Duration { return time.Since(start) }
	py.Register("_clock", func(m *py.Module) {
		m.Def("wall()", func([]py.V) py.V { return py.NewInt64(time.Now().UnixNano()) })
		m.Def("elapsed()", func([]py.V) py.V { return py.NewInt64(int64(time.Since(start))) })
	})
}
