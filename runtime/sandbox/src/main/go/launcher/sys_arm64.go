package main

import "syscall"

const (
	hostArch = "aarch64"

	sysSeccomp     = 277
	sysMemfdCreate = 279
	sysExecveat    = 281
)

// The kernel forgets NT_ARM_SYSTEM_CALL before it delivers a signal (forget_syscall), but x8 still holds the number.
func syscallNumber(r *syscall.PtraceRegs) int32 { return int32(r.Regs[8]) }
