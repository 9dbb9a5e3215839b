package main

import "syscall"

const (
	hostArch = "x86_64"

	sysSeccomp     = 317
	sysMemfdCreate = 319
	sysExecveat    = 322
)

func syscallNumber(r *syscall.PtraceRegs) int32 { return int32(r.Orig_rax) }
