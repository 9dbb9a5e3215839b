package main

import (
	"fmt"
	"math"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// limits holds the bundle's limits. One that is absent does not apply.
type limits map[string]int64

const (
	limitWallTime  = "wallTimeMillis"
	limitCPUTime   = "cpuTimeMillis"
	limitOutput    = "outputBytes"
	limitFileSize  = "fileSizeBytes"
	limitProcesses = "processes"

	rlimitNproc = 6
)

// resources are the limits that are plain rlimits.
var resources = map[string]int{
	limitFileSize:       syscall.RLIMIT_FSIZE,
	limitProcesses:      rlimitNproc,
	"addressSpaceBytes": syscall.RLIMIT_AS,
	"dataBytes":         syscall.RLIMIT_DATA,
	"openFiles":         syscall.RLIMIT_NOFILE,
}

func (l limits) check() error {
	for name, value := range l {
		if _, known := resources[name]; !known && name != limitWallTime && name != limitCPUTime && name != limitOutput {
			return fmt.Errorf("cannot enforce the limit %q", name)
		}
		if value < 0 {
			return fmt.Errorf("the limit %q is negative", name)
		}
	}
	return nil
}

func (l limits) duration(name string) (time.Duration, bool) {
	const longest = math.MaxInt64 / int64(time.Millisecond) / 2
	millis, limited := l[name]
	return time.Duration(min(millis, longest)) * time.Millisecond, limited
}

func (l limits) apply(s *script) {
	s.step = "limits"
	// Only the value 1 also stops a dump into the pipe of core_pattern, which would hand the program's memory to a
	// privileged process of the host (see do_coredump).
	setLimit(s, "core dumps", syscall.RLIMIT_CORE, 1, 1)
	for name, resource := range resources {
		if value, limited := l[name]; limited {
			setLimit(s, name, resource, uint64(value), uint64(value))
		}
	}
	// For the program's children, and in case the launcher is stopped. For the program itself, watch is more exact.
	if limit, limited := l.duration(limitCPUTime); limited {
		seconds := uint64((limit + time.Second - 1) / time.Second)
		setLimit(s, limitCPUTime, syscall.RLIMIT_CPU, seconds, seconds+1)
	}
}

// setLimit keeps the launcher's own hard limit where that is lower, since it cannot be raised.
func setLimit(s *script, name string, resource int, soft, hard uint64) {
	own := syscall.Rlimit{Max: math.MaxUint64}
	syscall.Getrlimit(resource, &own)
	s.add(name, syscall.SYS_PRLIMIT64, 0, resource, pin(&syscall.Rlimit{Cur: min(soft, own.Max), Max: min(hard, own.Max)}))
}

// joinCgroup moves the child, which still waits at the barrier. The launcher stays outside, where no limit can end it.
func joinCgroup(folder string, pid int) error {
	if folder == "" {
		return nil
	}
	return inStep("limits", writeProc(folder+"/cgroup.procs", fmt.Sprint(pid)))
}

// watch ends the program when its time is up.
func (l limits) watch(box *sandbox) {
	if limit, limited := l.duration(limitWallTime); limited {
		time.AfterFunc(limit, func() {
			if box.running() {
				box.abort(exceeded(limitWallTime))
			}
		})
	}
	if _, limited := l[limitCPUTime]; limited {
		l.watchCPU(box)
	}
}

func (l limits) watchCPU(box *sandbox) {
	const shortestWait = 5 * time.Millisecond
	if left := l.cpuLeft(box.pid); !box.running() {
		return
	} else if left <= 0 {
		box.abort(exceeded(limitCPUTime))
	} else {
		time.AfterFunc(max(left/time.Duration(runtime.NumCPU()), shortestWait), func() { l.watchCPU(box) })
	}
}

// cpuLeft reads the clock that RLIMIT_CPU goes by: the process's CPUCLOCK_PROF.
func (l limits) cpuLeft(pid int) time.Duration {
	limit, limited := l.duration(limitCPUTime)
	if !limited {
		return math.MaxInt64
	}
	var used syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, uintptr(^pid<<3), uintptr(unsafe.Pointer(&used)), 0)
	return limit - time.Duration(used.Nano())
}
