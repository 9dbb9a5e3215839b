package main

// compatCall is never asked for: AArch64 code cannot make an arm call.
//
//go:nosplit
func compatCall(uintptr, *[6]uintptr) uintptr {
	return 0
}
