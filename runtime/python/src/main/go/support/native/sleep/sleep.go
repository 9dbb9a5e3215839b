// Package sleep is the module _sleep: the right to wait.
package sleep

import (
	"time"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	start := time.Now()
	system.Sleep = func(length time.Duration) { system.Wait(func() { time.Sleep(length) }) }
	system.Elapsed = func() time.Duration { return time.Since(start) }
	py.Register("_sleep", func(m *py.Module) {
		m.Def("sleep(nanoseconds, /)", func(a []py.V) py.V {
			if length := time.Duration(py.AsInt(a[0])); system.Pause != nil {
				system.Pause(length)
			} else {
				py.FlushOutput()
				system.Sleep(length)
			}
			return nil
		})
	})
}
