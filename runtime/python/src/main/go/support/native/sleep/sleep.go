// Package sleep is the module _sleep: the right to wait.
package sleep

import (
	"time"

	"joulebox/python/py"
)

func init() {
	py.Register("_sleep", func(m *py.Module) {
		m.Def("sleep(nanoseconds, /)", func(a []py.V) py.V {
			py.FlushOutput()
			time.Sleep(time.Duration(py.AsInt(a[0])))
			return nil
		})
	})
}
