package main

// compatCall makes an i386 call from 64-bit code. It faults where the kernel has no IA32 emulation.
//
//go:noescape
func compatCall(number uintptr, args *[6]uintptr) uintptr
