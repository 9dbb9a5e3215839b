// The clock of a Joulebox guest.

package runtime

import (
	"internal/runtime/syscall/linux"
	"unsafe"
)

const (
	guestClockMonotonic = 1
	guestTimerAbsolute  = 1
)

// The scheduler and the collector read the clock even if the program does not. Without the clock they get
// a counter, so that the policy does not depend on the vDSO never entering the kernel.
var guestCounter int64 = 1

//go:nosplit
func guestNanotime() int64 {
	if guestMay.readClock {
		return nanotime1()
	}
	guestCounter += 1000
	return guestCounter
}

func guestWallClock(monotonic int64) (sec int64, nsec int32) {
	if guestMay.readClock {
		sec, nsec, _ = time_now()
		return sec, nsec
	}
	return monotonic / 1e9, int32(monotonic % 1e9)
}

// guestTimeout is static because the kernel gets its address as an integer.
var guestTimeout timespec

// guestLongestWait keeps a deadline from overflowing. The scheduler waits again if it wakes early.
const guestLongestWait = 3600e9

func guestSleep(ns int64) {
	if !guestMay.sleep {
		guestCounter += ns
		return
	}
	// The sleep is absolute because the kernel resumes a relative one, after SIGSTOP,
	// through restart_syscall, which the filter kills.
	guestTimeout.setNsec(nanotime1() + min(ns, guestLongestWait))
	deadline := uintptr(unsafe.Pointer(&guestTimeout))
	linux.Syscall6(guestSysClockNanosleep, guestClockMonotonic, guestTimerAbsolute, deadline, 0, 0, 0)
}
