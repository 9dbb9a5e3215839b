// Start-up of a Joulebox guest: learning its policy, and installing its filter.

package runtime

import (
	"internal/goarch"
	"internal/guest"
	"internal/runtime/syscall/linux"
	"unsafe"
)

const (
	guestSysClockGettime   = 228*goarch.IsAmd64 + 113*goarch.IsArm64
	guestSysClockNanosleep = 230*goarch.IsAmd64 + 115*goarch.IsArm64
	guestSysMadvise        = 28*goarch.IsAmd64 + 233*goarch.IsArm64
	guestSysPpoll          = 271*goarch.IsAmd64 + 73*goarch.IsArm64
	guestSysPrctl          = 157*goarch.IsAmd64 + 167*goarch.IsArm64
	guestSysSeccomp        = 317*goarch.IsAmd64 + 277*goarch.IsArm64
	guestSysSigreturn      = 15*goarch.IsAmd64 + 139*goarch.IsArm64
)

// guestMay is what the policy lets the runtime do. It is read off the filter, so the two cannot disagree.
var guestMay struct {
	readClock, sleep, tick, pollStdin, releaseMemory bool
}

// guestReadPolicy runs in osinit, before anything is mapped.
func guestReadPolicy() {
	if guest.Config.Magic != guest.Configured {
		guestDie("joulebox: this binary has no policy\n")
	}
	guestMay.readClock = guest.Admits(guestSysClockGettime, guestClockMonotonic, 0, 0, 0, 0, 0)
	guestMay.sleep = guest.Admits(guestSysClockNanosleep, guestClockMonotonic, guestTimerAbsolute, 0, 0, 0, 0)
	guestMay.tick = guest.Admits(guestSysSigreturn, 0, 0, 0, 0, 0, 0)
	guestMay.pollStdin = guest.Admits(guestSysPpoll, 0, 1, 0, 0, 0, 0)
	guestMay.releaseMemory = guest.Admits(guestSysMadvise, 0, 0, _MADV_DONTNEED, 0, 0, 0)
}

// guestProgram is the kernel's struct sock_fprog. It is static because the kernel gets its address as an integer.
var guestProgram struct {
	length uint16
	filter *guest.Instruction
}

// guestInstallFilter runs before the initialiser of every package but the runtime's.
func guestInstallFilter() {
	// Runaway recursion should say "stack overflow", not "out of memory".
	maxstacksize = min(maxstacksize, uintptr(guest.Config.HeapBytes/4))
	// Concurrent marking gains nothing on one thread, and its floating garbage
	// overshoots the heap goal by enough to exhaust a fixed arena.
	debug.gcstoptheworld = 1
	if guestMay.tick {
		guestStartTicks()
	}

	const setNoNewPrivs, setModeFilter = 38, 1
	if _, _, errno := linux.Syscall6(guestSysPrctl, setNoNewPrivs, 1, 0, 0, 0, 0); errno != 0 {
		guestDie("joulebox: cannot set no_new_privs\n")
	}
	guestProgram.length, guestProgram.filter = uint16(guest.Config.FilterLength), &guest.Config.Filter[0]
	program := uintptr(unsafe.Pointer(&guestProgram))
	if _, _, errno := linux.Syscall6(guestSysSeccomp, setModeFilter, 0, program, 0, 0, 0); errno != 0 {
		guestDie("joulebox: cannot install the seccomp filter\n")
	}
}

// guestDie ends the guest with the status for "Joulebox failed". It is safe in any state of the runtime:
// it allocates nothing and takes no lock.
//
//go:nosplit
func guestDie(message string) {
	writeErrStr(message)
	exit(125)
}
