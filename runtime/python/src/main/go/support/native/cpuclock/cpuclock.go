// Package cpuclock is the module _cpuclock: the right to read how much processor time the guest has used.
package cpuclock

import (
	"syscall"
	"time"
	"unsafe"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

const processClock = 2 // CLOCK_PROCESS_CPUTIME_ID

// read is the symbol that brings the right (wrappers.txt).
//
//go:noinline
func read() time.Duration {
	var used syscall.Timespec
	if _, _, failure := syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processClock, uintptr(unsafe.Pointer(&used)), 0); failure != 0 {
		system.Check(failure)
	}
	return time.Duration(used.Nano())
}

func init() {
	system.ProcessorTime = read
	py.Register("_cpuclock", func(m *py.Module) {
		m.Def("process()", func([]py.V) py.V { return py.NewInt64(int64(read())) })
		m.Def("thread()", func([]py.V) py.V { return py.NewInt64(int64(read() - system.OthersTime)) })
	})
}
