// Package cpuclock is the module _cpuclock: the time that the guest has not spent waiting. The kernel's own count would
// take a right that no other guest has.
package cpuclock

import (
	"time"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	start := time.Now()
	read := func() time.Duration { return time.Since(start) - system.Waited }
	system.ProcessorTime, py.Blocking = read, system.Wait
	py.Register("_cpuclock", func(m *py.Module) {
		m.Def("process()", func([]py.V) py.V { return py.NewInt64(int64(read())) })
		m.Def("thread()", func([]py.V) py.V { return py.NewInt64(int64(read() - system.OthersTime)) })
	})
}
