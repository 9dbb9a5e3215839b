package main

import "syscall"

var (
	// forwardSignal is the address of a handler, in assembly, that writes the signal's number to signalPipe.
	forwardSignal uintptr
	signalPipe    int
)

type sigaction struct{ handler, flags, restorer, mask uintptr }

// catchSignals returns a function that waits for the next of these signals. One that is ignored, as under nohup, stays so.
// Package os/signal would start two threads and wait on one for each signal that it is asked to catch.
func catchSignals(signals ...syscall.Signal) (func() syscall.Signal, error) {
	const ignore = 1
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC|syscall.O_NONBLOCK); err != nil {
		return nil, err
	}
	signalPipe = ends[1]
	// Go's own action has the flags, the mask and the way back that suit its threads.
	ours, old := new(sigaction), new(sigaction)
	if _, err := call(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGSEGV), 0, pin(ours), sigsetSize); err != nil {
		return nil, err
	}
	ours.handler = forwardSignal
	for _, s := range signals {
		_, err := call(syscall.SYS_RT_SIGACTION, uintptr(s), 0, pin(old), sigsetSize)
		if err == nil && old.handler != ignore {
			_, err = call(syscall.SYS_RT_SIGACTION, uintptr(s), pin(ours), 0, sigsetSize)
		}
		if err != nil {
			return nil, err
		}
	}
	await := waiterFor(ends[0])
	return func() syscall.Signal {
		number := []byte{byte(syscall.SIGHUP)}
		await()
		readSome(ends[0], number)
		return syscall.Signal(number[0])
	}, nil
}
